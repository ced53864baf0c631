"""The Limits table in docs/hosting.md: each number is read from that page, then tried on a real server."""

import asyncio
import re
import socket
from contextlib import ExitStack
from io import BytesIO

import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed

from config import handler, ratelimit
from sheets.models import ApiToken
from tests.faults.table import PATIENCE, Table
from tests.server import ROOT, Server
from web.live.screen import BUSY

MB = 1024 * 1024


def stated(what):
    row = re.search(rf"^\| {what}[^|]*\|([^|]+)\|", (ROOT / "docs/hosting.md").read_text("utf-8"), re.M)
    return [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", row[1])]


@pytest.fixture(scope="module")
def table(data_template, tmp_path_factory, django_db_blocker):
    folder = tmp_path_factory.mktemp("limits") / "data"
    server = Server(folder, template=data_template).start()
    try:
        with django_db_blocker.unblock():
            yield Table(server)
    finally:
        server.kill()


@pytest.fixture
def guide(table):
    with table.server.client(table.party.guide.user) as client:
        yield client


def test_body_size(table, guide):
    plain, with_files = stated("A request's body")
    assert guide.post("/healthz", content=bytes(plain * MB)).status_code == 405
    for limit, kind in ((plain, "application/json"), (with_files, "multipart/form-data; boundary=x")):
        # Only the head is sent, so the refusal cannot have waited for the body.
        with socket.create_connection(("127.0.0.1", table.server.port), PATIENCE) as line:
            head = f"Host: localhost\r\nContent-Type: {kind}\r\nContent-Length: {limit * MB + 1}"
            line.sendall(f"POST / HTTP/1.1\r\nConnection: close\r\n{head}\r\n\r\n".encode())
            reply = line.makefile(encoding="utf-8").read()
        assert reply.startswith("HTTP/1.1 413") and f"the limit is {limit} MB" in reply


def test_fields(guide):
    (most,) = stated("Fields in a form")
    assert guide.post("/healthz", data={"a": [1] * most}).status_code == 405
    refused = guide.post("/healthz", data={"a": [1] * (most + 1)})
    assert (refused.status_code, "holds too much" in refused.text) == (413, True)


def test_json_depth(table, guide):
    (levels,) = stated("Nesting in JSON")
    for depth in (levels, levels + 1, 100_000):
        inner = "[" * (depth - 1) + "]" * (depth - 1)
        file = f'{{"standfast": "character", "version": 1, "character": {inner}}}'
        page = guide.post(table.url("import-character"), files={"file": ("hero.json", file)}).text
        assert (f"nested more than {levels} levels" in page) == (depth > levels)

    with table.server.database():
        guide.headers["Authorization"] = f"Bearer {ApiToken.issue(table.party.guide, 'Bot')[1]}"
    for depth, status, reason in ((2, 422, "words.0: Input should be"), (100_000, 400, "nested too deeply")):
        body = f'{{"command_id": "a", "ticket": 1, "words": {"[" * depth}{"]" * depth}}}'
        reply = guide.post(f"/api/v1/encounters/{table.fight}/answer", content=body)
        assert (reply.status_code, reason in reply.json()["detail"]) == (status, True)


def test_dice(table):
    dice, sides = stated("Dice in a free roll")

    def roll(notation):
        return table.send(table.url("guide-roll", table.fight), {"dice": notation, "advantage": 0})

    assert roll(f"{dice}d{sides}")[0] == 204
    for notation, most in ((f"{dice + 1}d6", dice), (f"{dice}d6+d4", dice), (f"d{sides + 1}", sides)):
        status, page = roll(notation)
        assert (status, f"to {most}" in page) == (422, True)


def test_fighters(table):
    (most,) = stated("Fighters in an encounter")
    form = {"do": "foes", "foe": table.party.raider, "secrecy": "rough"}
    status, page = table.send(
        table.url("change-roster", table.fight), {**form, "count": most + 1 - len(table.fighters)}
    )
    assert (status, f"at most {most} fighters" in page) == (422, True)
    with table.server.database():
        assert list(table.party.reread().load(table.fight).table.fighters) == table.fighters


@pytest.mark.parametrize("what", ["A portrait", "A map's or a handout's picture"])
def test_images(table, guide, what):
    megabytes, megapixels = stated(what)
    portrait = table.url("character-notes", table.party.warden)
    url = portrait if what == "A portrait" else table.url("change-scene", table.fight, "picture")
    vast = BytesIO()
    Image.new("1", (megapixels * 1000, 1001)).save(vast, "PNG", compress_level=1)
    for picture, reason in (
        (bytes(megabytes * MB + 1), f"over {megabytes} MB"),
        (vast.getvalue(), f"over {megapixels} megapixels"),
    ):
        assert reason in guide.post(url, data={"do": "upload"}, files={"picture": ("a.png", picture)}).text


def test_request_rate(settings):
    """tests/config/test_serving.py has a real server refuse, at a rate that is quicker to exceed."""
    rate, burst = stated("Requests from one address")
    now = 0
    limit = ratelimit.RateLimit(settings.RATE_LIMIT, lambda: now)
    assert sum(limit.allows("phone") for _ in range(2 * burst)) == burst
    now = 1
    assert sum(limit.allows("phone") for _ in range(2 * burst)) == rate


def test_screens_and_what_they_may_say(table):
    (most,), (kilobytes,) = stated("Screens open"), stated("A message from a screen")
    with ExitStack() as stack:
        screens = [stack.enter_context(table.screen()) for _ in range(most)]
        with pytest.raises(ConnectionClosed) as closed, table.screen():
            pass
        assert closed.value.rcvd.code == BUSY

        screens[0].socket.send("x" * kilobytes * 1024)
        screens[1].socket.send("x" * (kilobytes * 1024 + 1))
        with pytest.raises(ConnectionClosed) as closed:
            screens[1].shows("Heard")
        assert closed.value.rcvd.code == 1009  # "Too big"
        assert table.tag("Heard")[0] == 204
        screens[0].shows("Heard")


def test_a_body_that_stops_arriving(monkeypatch):
    assert stated("A pause while sending") == [handler.PATIENCE_SECONDS]
    monkeypatch.setattr(handler, "PATIENCE_SECONDS", 0.01)
    scope, sent = {"method": "POST", "path": "/", "headers": []}, asyncio.Queue()
    asyncio.run(handler.ThreadedHandler()(scope, asyncio.Queue().get, sent.put))
    assert sent.get_nowait()["status"] == 408
    assert b"did not arrive whole" in sent.get_nowait()["body"]
