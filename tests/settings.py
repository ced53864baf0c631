"""The real settings, pointed at a throw-away data folder and made quick."""

import atexit
import os
import shutil
import tempfile

# The suite must never touch an install that the developer's shell is set up for.
for name in [name for name in os.environ if name.startswith("STANDFAST_") or name == "DATABASE_URL"]:
    del os.environ[name]
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]
os.environ["STANDFAST_DATA"] = tempfile.mkdtemp(prefix="standfast-test-")
atexit.register(shutil.rmtree, os.environ["STANDFAST_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

if "DATABASE_URL" not in os.environ:
    # A file, not memory, so that threads lock each other as they do on a real server.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
