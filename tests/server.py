"""A real Standfast server on a free loopback port, with a data folder of its own."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import environ
import httpx
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import Client, override_settings

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "config"]
CSRF_TOKEN = "t" * 32


class QuickHasher(PBKDF2PasswordHasher):
    """Hashes that the server can check, made without the wait."""

    iterations = 1


class Server:
    program = (sys.executable, "-m", "tests.seeded")

    def __init__(self, data, *args, template=None, database_url=None, env=None):
        self.data = Path(data)
        self.args = args
        self.database_url = database_url
        self.port = 0
        self.process = None
        self.log_file = self.data.with_suffix(".log")
        self.env = {
            **{
                k: v
                for k, v in os.environ.items()
                if not k.startswith(("STANDFAST_", "DJANGO_", "DATABASE_"))
            },
            "PYTHONDONTWRITEBYTECODE": "",  # Some images set it, and every start would compile Django anew.
            "STANDFAST_DATA": str(self.data),
            "STANDFAST_SECRET_KEY": settings.SECRET_KEY,
            "STANDFAST_RATE_LIMIT": "0",
            **({"DATABASE_URL": database_url} if database_url else {}),
            **(env or {}),
        }
        if template:
            unwanted = shutil.ignore_patterns("*.sqlite3*") if database_url else None
            shutil.copytree(template, self.data, ignore=unwanted)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self):
        return f"ws://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that the server has printed since it last started."""
        return self.log_file.read_text()

    def start(self):
        """Start, on the same port as before if there was one, and wait until it answers."""
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(
                [*self.program, "--port", str(self.port), *self.args],
                cwd=ROOT,
                env=self.env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            deadline = time.monotonic() + 120
            while not (found := re.search(r"running at http://127\.0\.0\.1:(\d+)/", self.output)):
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("It never said that it was running.")
                time.sleep(0.02)
            self.port = int(found[1])
            with self.client() as client:
                client.get("/healthz", timeout=120).raise_for_status()
        except Exception as error:
            self.kill()
            raise RuntimeError(f"The server did not start:\n{self.output}") from error
        return self

    def stop(self):
        """Press Ctrl-C, and return the exit code."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(timeout=30)

    def kill(self):
        """Pull the plug, on its workers too."""
        if self.process and self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def command(self, *args):
        """Run `standfast ARGS` on this server's data."""
        command = [*COMMAND, *map(str, args)]
        return subprocess.run(command, cwd=ROOT, env=self.env, capture_output=True, text=True, timeout=120)

    @contextmanager
    def database(self):
        """Point this thread's ORM at the server's database. On SQLite, open screens hear nothing of it."""
        from django.contrib.contenttypes.models import ContentType

        if self.database_url:
            options = environ.Env.db_url_config(self.database_url)
        else:
            options = environ.Env.db_url_config(f"sqlite:///{self.data / 'standfast.sqlite3'}")
            options["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20}
        ours, theirs = connections["default"], ConnectionHandler({"default": options})["default"]
        connections["default"] = theirs
        ContentType.objects.clear_cache()
        try:
            with override_settings(
                MEDIA_ROOT=self.data / "media", PASSWORD_HASHERS=["tests.server.QuickHasher"]
            ):
                yield
        finally:
            theirs.close()
            connections["default"] = ours
            ContentType.objects.clear_cache()

    def cookies(self, user):
        """Cookies that sign `user` in."""
        with self.database():
            client = Client()
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        session = client.cookies[settings.SESSION_COOKIE_NAME].value
        return {settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: CSRF_TOKEN}

    def client(self, user=None):
        """An HTTP client whose posts pass the CSRF check, signed in if given a user."""
        return httpx.Client(
            base_url=self.url,
            cookies=self.cookies(user) if user else {settings.CSRF_COOKIE_NAME: CSRF_TOKEN},
            headers={"X-CSRFToken": CSRF_TOKEN},
            timeout=30,
            trust_env=False,
            verify=False,  # Plain HTTP: loading certificates would only cost time.
        )
