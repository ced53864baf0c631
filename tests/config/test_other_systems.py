"""Windows, macOS and small computers, by stand-ins for what differs there."""

import asyncio
import errno
import socket
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from django.core.management import CommandError
from packaging.requirements import Requirement

from config import serve
from encounters.forecast import job
from rules.forecast import Tally
from tests.server import ROOT


def test_windows_gets_the_loop_that_survives_an_aborted_accept(monkeypatch):
    server = MagicMock()
    monkeypatch.setattr(serve.uvicorn, "Server", server)
    monkeypatch.setattr(serve, "sys", SimpleNamespace(platform="win32"))
    serve.run(None, 1)
    assert server.call_args.args[0].get_loop_factory() is asyncio.SelectorEventLoop


def test_lan_refuses_a_port_that_is_busy_only_on_loopback(monkeypatch):
    def bind_as_macos_does(address):
        if address == ("127.0.0.1", 8000):
            raise OSError(errno.EADDRINUSE, "Address already in use")

    monkeypatch.setattr(socket, "socket", lambda *_: MagicMock(bind=bind_as_macos_does))
    with pytest.raises(CommandError, match="Port 8000 is already in use"):
        serve.listen(8000, lan=True)


def test_a_forecasts_last_write_waits_for_a_reader(monkeypatch, tmp_path):
    file, replace, refusals = tmp_path / "1-1.json", Path.replace, [PermissionError] * 3

    def replace_as_windows_does(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    job.write(file, job.Progress("digest", 1))
    monkeypatch.setattr(job, "tallies", lambda *_: (each for each in [Tally(fights=1)]))
    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    job.run(file, None)
    assert job.read(file).state == "done"


@pytest.mark.parametrize(
    ("system", "machine", "wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("linux", "armv7l", False),
        ("linux", "armv6l", False),
    ],
)
def test_the_compiled_postgresql_driver_is_asked_for_only_where_it_exists(system, machine, wheel):
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    host = {"sys_platform": system, "platform_machine": machine}
    asked = [need for need in needs if not need.marker or need.marker.evaluate(host)]
    assert any(need.name == "psycopg" and "binary" in need.extras for need in asked) == wheel


@pytest.mark.slow
def test_sqlite_needs_no_postgresql_driver(make_server):
    code = "import sys; sys.modules['psycopg'] = None; import config.asgi"
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=make_server().env, capture_output=True
    )
    assert result.returncode == 0, result.stderr
