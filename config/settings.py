"""Settings. Everything a host may change comes from the environment: see docs/hosting.md."""

import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from config import datafolder, network

# Lets annotations such as ModelAdmin[Armament] be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()


def _whole_number(name: str, default: int) -> int:
    text = env.str(name, "") or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {text!r}.")
    return int(text)


# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = datafolder.location()

SECRET_KEY = env.str("STANDFAST_SECRET_KEY", "") or datafolder.secret_key(DATA_DIR)
DEBUG = False

# Addresses

PORT = _whole_number("STANDFAST_PORT", 8000)
LAN = env.bool("STANDFAST_LAN", False)
PUBLIC_URL: str = network.public_origin(env.str("STANDFAST_PUBLIC_URL", ""))
LAN_URLS: list[str] = [f"http://{address}:{PORT}" for address in network.lan_addresses()] if LAN else []

# On a LAN the machine goes by names we cannot list, and its address may change during the evening.
ALLOWED_HOSTS = ["*"] if LAN else ["localhost", ".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# These hold for HTTPS requests. config.middleware.match_scheme tells them from the LAN's plain ones, and
# sets the key below, which no client can send.
SECURE_PROXY_SSL_HEADER = ("standfast.scheme", "https")
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SILENCED_SYSTEM_CHECKS = [
        "security.W005",  # HSTS for subdomains, and
        "security.W021",  # HSTS preloading, are for the domain's owner to choose.
        "security.W008",  # match_scheme redirects the public address to HTTPS, and leaves the LAN alone.
        "security.W019",  # Only our own pages may frame ours.
    ]
X_FRAME_OPTIONS = "SAMEORIGIN"

# Limits

RATE_LIMIT = _whole_number("STANDFAST_RATE_LIMIT", 100)
MAX_UPLOAD_SIZE = _whole_number("STANDFAST_MAX_UPLOAD_MB", 32) * 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

# Application

INSTALLED_APPS = [
    "sheets",
    "encounters",
    "web",
    "config",
    "django_htmx",
    "template_partials",
    "axes",
    "config.admin_site.Config",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "config.middleware.match_scheme",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.middleware.GuardStorage",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "config.middleware.renew_session",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "web.zones.use_viewers_zone",
    "web.direction.isolate_names",
    "web.access.SignInMiddleware",
]

ROOT_URLCONF = "config.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "web.navigation.navigation",
            ],
        },
    }
]

FORM_RENDERER = "config.forms.Renderer"

USE_I18N = False
TIME_ZONE = "UTC"

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_database: dict[str, Any] = (
    env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / datafolder.DATABASE)}
)
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # A deferred transaction that turns into a write fails at once if another write got in first.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        **_database.get("OPTIONS", {}),
        # Lets `restore` tell its own connections from a running server's.
        "application_name": f"standfast {secrets.token_hex(4)}",
        # A page waits 10 s, so it hears why. Left to itself, the pool would retry ever less often.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 4},
    }
else:
    raise ImproperlyConfigured("DATABASE_URL must be like postgres://user:password@host/name.")
DATABASES = {"default": _database}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
MEDIA_ROOT = DATA_DIR / datafolder.MEDIA
STORAGES = {
    "default": {"BACKEND": "config.storage.WholeFiles"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"},
}
SERVESTATIC_MINIFY = True

# Signing in

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "config.accounts.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "config.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

# A whole table shares one address behind a router, so a lock-out is for one name at one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "lockout.html"
AXES_VERBOSE = False

# Without DEBUG, Django's own logging would send errors only to an e-mail address.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},
    },
}
