"""A full disk, played by a limit on the size of files, and a read-only one, played by permissions."""

import os
import resource
import stat
import subprocess
import sys
from contextlib import contextmanager
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from config.refusals import CANNOT_SAVE
from sheets.models import Character
from tests.faults.table import PATIENCE, Table
from tests.server import COMMAND, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and setpriv")

# Root writes to read-only files, unless its process gives up the power to.
UNPRIVILEGED = (
    ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
)


@pytest.fixture
def server(make_server):
    # Under a limit on size, some versions of Python cache half a module, and can never import it again.
    server = make_server(env={"PYTHONDONTWRITEBYTECODE": "1"})
    server.program = [*UNPRIVILEGED, *COMMAND]
    return server.start()


@contextmanager
def full(server, size=0):
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, room[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)


@contextmanager
def read_only(server):
    for path in [server.data, *server.data.rglob("*")]:
        path.chmod(path.stat().st_mode & ~0o222)
    try:
        yield
    finally:
        for path in [server.data, *server.data.rglob("*")]:
            path.chmod(path.stat().st_mode | stat.S_IWUSR)


def run(server, *args, under):
    command = [*under, *COMMAND, *map(str, args)]
    return subprocess.run(command, cwd=ROOT, env=server.env, capture_output=True, text=True, timeout=PATIENCE)


def upload_pictures(table, client, side=200):
    """A portrait and a map, of noise so that they stay large."""
    picture = BytesIO()
    Image.frombytes("RGB", (side, side), Random(0).randbytes(3 * side * side)).save(picture, "PNG")
    urls = table.url("character-notes", table.party.warden), table.url("change-scene", table.fight, "picture")
    files = {"picture": ("noise.png", picture.getvalue())}
    return [client.post(url, data={"do": "upload"}, files=files) for url in urls]


def pictures(server):
    return [path for path in (server.data / "media").rglob("*") if path.is_file()]


@pytest.mark.slow
def test_a_disk_that_fills_part_way_through_a_write_loses_nothing(server):
    table, client = Table(server), server.client()
    client.headers["Cookie"] = table.cookies[table.party.guide]
    assert table.tag("First")[0] == 204
    with table.screen() as screen:
        # The write-ahead log is cut short at each of these distances into the command.
        for room in (0, 10, 2000, 4120, 9000, 17000):
            with full(server, (server.data / "standfast.sqlite3-wal").stat().st_size + room):
                assert table.tag(f"Room{room}") == (503, CANNOT_SAVE)
                page = client.get(table.url("dashboard")).raise_for_status().text
                assert table.last_tag[0] in page and f"Room{room}" not in page
            assert table.tag(f"Room{room}")[0] == 204  # The same id: a refusal leaves no receipt.
            screen.shows(f"Room{room}")

    with full(server, 1000):
        for side in (200, 700):  # The larger is held in a file while it arrives.
            for reply in upload_pictures(table, client, side):
                assert (reply.status_code, "disk is full" in reply.text) == (503, True)
    assert pictures(server) == []
    assert len(table.landed()) == 7
    table.audit()


@pytest.mark.slow
def test_a_kill_on_a_full_disk_keeps_what_was_acknowledged_and_no_more(server, tmp_path):
    table, backup = Table(server), tmp_path / "backup.zip"
    assert table.tag("Kept")[0] == 204
    assert server.command("backup", backup).returncode == 0
    saved = backup.read_bytes()
    size = (server.data / "standfast.sqlite3-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 9000, size + 9000))
    assert table.tag("Torn") == (503, CANNOT_SAVE)
    server.kill()

    for args in (["--port", 0], ["backup", backup]):
        refused = run(server, *args, under=["prlimit", "--fsize=0"])
        assert refused.returncode == 1
        assert "disk is full or read-only" in refused.stderr and refused.stderr.count("\n") == 1
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [saved]

    server.start()
    assert table.landed() == table.tags() == {"Kept"}
    table.audit()


@pytest.mark.slow
def test_a_disk_that_turns_read_only_refuses_clearly_until_it_is_mended(server):
    table, client = Table(server), server.client()
    client.headers["Cookie"] = table.cookies[table.party.guide]
    with read_only(server):
        # A file that is already open can still be written, so it takes a crowd to make the server open more.
        commands = table.tagging(30, "During")
        replies = table.at_once(commands)
        assert (503, CANNOT_SAVE) in replies and set(replies) <= {(503, CANNOT_SAVE), (204, "")}
        for reply in upload_pictures(table, client):
            assert (reply.status_code, "read-only" in reply.text) == (503, True)
        assert {client.get(table.url("dashboard")).status_code for _ in range(20)} == {200}
    saved = {
        form["tag"] for (_, form, _), (status, _) in zip(commands, replies, strict=True) if status == 204
    }
    assert table.landed() == table.tags() == saved
    with server.database():
        assert not Character.objects.get(pk=table.party.warden).portrait

    assert set(table.at_once(commands)) == {(204, "")}
    assert len(table.landed()) == 30
    table.audit()


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_start_on_a_read_only_disk_says_so_and_does_no_harm(server, ending):
    table = Table(server)
    assert table.tag("Kept")[0] == 204
    getattr(server, ending)()
    with read_only(server):
        refused = run(server, "--port", 0, under=UNPRIVILEGED)
    assert refused.returncode == 1
    assert "disk is full or read-only" in refused.stderr and refused.stderr.count("\n") == 1
    server.start()
    assert table.tag("After")[0] == 204
    assert table.landed() == {"Kept", "After"}
    table.audit()
