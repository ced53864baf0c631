"""Who may open a socket."""

import re
from collections.abc import Mapping
from importlib import import_module
from typing import Any, Final
from urllib.parse import parse_qs

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from sheets.models import Campaign, Member
from web.edition import edition
from web.live.screen import Credentials

SEAT: Final = re.compile(r"/ws/c/([0-9]{1,18})/")
TABLE_VIEW: Final = re.compile(r"/ws/tv/([A-Za-z0-9_-]{1,64})/")

Scope = Mapping[str, Any]


def _header(scope: Scope, name: bytes) -> str:
    return b"; ".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


def is_same_origin(scope: Scope) -> bool:
    """Browsers send cookies with a socket that any site opens, so its Origin must be ours."""
    origin, host = _header(scope, b"origin").lower(), _header(scope, b"host").lower()
    if origin and origin == settings.PUBLIC_URL.lower():
        return True
    known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known and origin in (f"http://{host}", f"https://{host}")


def requested_screen(scope: Scope) -> tuple[str, int, frozenset[str]] | None:
    """The first fields of a `Screen`, after its credentials. A page that is refused reloads."""
    query = parse_qs(scope["query_string"].decode("latin-1"))
    if _header(scope, b"user-agent").startswith("Mozilla/") and query.get("edition", [""])[0] != edition():
        return None
    usual = "table" if TABLE_VIEW.fullmatch(scope["path"]) else ""
    kind, subject = query.get("screen", [usual])[0], query.get("id", ["0"])[0]
    valid = re.fullmatch(r"[a-z_-]{0,40}", kind) and re.fullmatch(r"[0-9]{1,18}", subject)
    has = frozenset(re.findall(r"[0-9a-f]{8}", query.get("has", [""])[0]))
    return (kind, int(subject), has) if valid else None


def authenticate(scope: Scope) -> Credentials | None:
    if found := TABLE_VIEW.fullmatch(scope["path"]):
        campaign_id = Campaign.objects.filter(table_token=found[1]).values_list("pk", flat=True).first()
        return Credentials(campaign_id, table_token=found[1]) if campaign_id else None
    if found := SEAT.fullmatch(scope["path"]):
        session_key = parse_cookie(_header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME, "")
        user = _user_of(session_key)
        if user and Member.objects.filter(campaign=int(found[1]), user=user).exists():
            return Credentials(int(found[1]), user.pk, session_key, password_hash=user.password)
    return None


def is_signed_in(credentials: Credentials, user: User, *, check_session: bool) -> bool:
    """The user comes with the snapshot, so only `check_session` costs a query."""
    if not user.is_active or user.password != credentials.password_hash:
        return False
    return not check_session or _user_of(credentials.session_key) == user


def _user_of(session_key: str) -> User | None:
    if not session_key.isalnum():
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None
