import os
import socket
import subprocess
import sys

import pytest

from config import cli
from tests.server import ROOT


@pytest.fixture
def install(make_server):
    """An install whose data folder does not exist yet."""
    return make_server(template=None)


def refusal(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_help_lists_our_commands_and_makes_no_folder(install):
    listed = install.command("--help").stdout
    assert all(f"\n  {name} " in listed for name in ("backup", "replay", "reset-password", "restore"))
    assert not install.data.exists()


def test_replay_needs_neither_django_nor_a_folder(install):
    script = (
        "import sys; from config import cli; from rules.replay import command;"
        "command.main = lambda args: print(args) or 7;"
        "print(cli.main(['replay', 'a.toml']), 'django' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=install.env, text=True)
    assert output == "['a.toml']\n7 False\n"
    assert not install.data.exists()


@pytest.mark.slow
def test_a_command_prepares_the_folder_that_the_flag_names(install, tmp_path):
    del install.env["STANDFAST_SECRET_KEY"]
    result = install.command("dumpdata", "sheets.campaign", "--data", tmp_path / "new")
    assert '"model": "sheets.campaign"' in result.stdout, result.stderr
    assert (tmp_path / "new" / "secret-key").stat().st_mode & 0o077 == 0
    assert not install.data.exists()


def test_a_taken_port_gets_one_line(install):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        install.env["STANDFAST_PORT"] = port = str(taken.getsockname()[1])
        assert f"Port {port} is already in use" in refusal(install.command())
    assert not install.data.exists()


def test_workers_are_refused_on_sqlite(install):
    assert "needs PostgreSQL" in refusal(install.command("--port", 0, "--workers", 2))


def test_a_folder_that_cannot_be_made_gets_one_line(install):
    install.data.write_text("a file")
    assert f"Cannot use {install.data}" in refusal(install.command("--port", 0))


@pytest.mark.parametrize("args", [["--port", "70000"], ["--port", "x"], ["--workers", "0"]])
def test_a_bad_flag_is_named(args, capsys, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    with pytest.raises(SystemExit):
        cli.main(args)
    assert f"argument {args[0]}" in capsys.readouterr().err


def test_an_unknown_command_is_named(capsys, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    assert cli.main(["back-up"]) == 1
    assert "no command 'back-up'" in capsys.readouterr().err


def test_the_public_set_up_passes_the_deployment_checks(install):
    install.env["STANDFAST_PUBLIC_URL"] = "https://table.test"
    result = install.command("check", "--deploy", "--fail-level", "WARNING")
    assert result.returncode == 0, result.stderr
