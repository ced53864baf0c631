"""A table's six screens, without browsers. The HTTP client is bare, so that its own time hides nothing."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, Final, NamedTuple
from urllib.parse import urlencode

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

CSRF_TOKEN: Final = "b" * 32
PATIENCE: Final = 10  # Seconds, for any one reply or push.
_GRACE: Final = 0.25  # Seconds, before asking whether a silent screen is owed anything.


class Failed(Exception):
    """The server gave a wrong answer."""


class Seat(NamedTuple):
    hero: str  # Empty for the Guide.
    session: str

    def page(self, campaign: int) -> str:
        return f"/c/{campaign}/sheet/{self.hero}/" if self.hero else f"/c/{campaign}/dashboard/"

    def socket(self, campaign: int) -> str:
        kind = "sheet" if self.hero else "dashboard"
        return f"/ws/c/{campaign}/?screen={kind}&id={self.hero or 0}"


class Party(NamedTuple):
    campaign: int
    encounter: int
    seats: list[Seat]  # The Guide's comes first.


class Move(msgspec.Struct):
    fighter: str
    kind: str
    url: str
    form: dict[str, Any]
    opens_form: bool = False


class Gauges(msgspec.Struct):
    queries: int
    cpu_seconds: float
    peak_bytes: int
    resident_bytes: int
    choosing_seconds: float  # The part of `cpu_seconds` in which it chose moves for the benchmark.


def digest(regions: Mapping[str, str]) -> dict[str, str]:
    """Of each, because a screen is not told to drop the cards that have left the recent log."""
    return {key: hashlib.sha256(html.encode()).hexdigest()[:16] for key, html in regions.items()}


class Line:
    """One kept-alive HTTP connection."""

    def __init__(self, port: int, session: str = "") -> None:
        self.port = port
        self.cookie = f"sessionid={session}; csrftoken={CSRF_TOKEN}"
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def open(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if not self.streams or self.streams[0].at_eof():
            self.close()
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        return self.streams

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def send(self, url: str, form: Mapping[str, Any] | None = None) -> bytes:
        """A GET, or with a form a POST."""
        body = "" if form is None else urlencode({**form, "command_id": secrets.token_hex(10)}, doseq=True)
        request = (
            f"{'GET' if form is None else 'POST'} {url} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Cookie: {self.cookie}\r\nX-CSRFToken: {CSRF_TOKEN}\r\nHX-Request: true\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        )
        async with asyncio.timeout(PATIENCE):
            reader, writer = await self.open()
            writer.write(request.encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = head.partition(b"\r\ncontent-length:")[2].partition(b"\r\n")[0]
            content = await reader.readexactly(int(length or 0))
        if (status := int(head.split()[1])) not in (200, 204) or b"hx-redirect" in head:
            raise Failed(f"{url} gave {status}: {content[:100].decode(errors='replace')}")
        return content

    async def gauges(self) -> Gauges:
        return msgspec.json.decode(await self.send("/probe/gauges/"), type=Gauges)


class Socket(ClientConnection):
    """It compresses, as a browser's does."""

    wire_bytes = 0

    def data_received(self, data: bytes) -> None:
        self.wire_bytes += len(data)
        super().data_received(data)


class Screen:
    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self.regions: dict[str, str] = {}
        self.pushed = asyncio.Event()
        self.pushed_at = 0.0

    async def listen(self) -> None:
        with suppress(ConnectionClosed):  # The next action finds that this screen has fallen behind.
            first = True  # It counts even if it is empty.
            async for message in self.socket:
                regions = msgspec.json.decode(message)
                self.regions.update(regions)
                if regions or first:
                    self.pushed_at = time.perf_counter()
                    self.pushed.set()
                first = False


@asynccontextmanager
async def screen(port: int, seat: Seat, url: str) -> AsyncIterator[Screen]:
    """A socket that has had its first message."""
    async with connect(
        f"ws://127.0.0.1:{port}{url}",
        origin=Origin(f"http://127.0.0.1:{port}"),
        additional_headers={"Cookie": f"sessionid={seat.session}"},
        create_connection=Socket,
        proxy=None,
        ping_interval=None,
        max_size=None,
        close_timeout=1,
    ) as socket:
        assert isinstance(socket, Socket)
        opened = Screen(socket)
        listening = asyncio.create_task(opened.listen())
        try:
            await asyncio.wait_for(opened.pushed.wait(), PATIENCE)
            yield opened
        finally:
            listening.cancel()


class Room:
    """A party at play, or with `floor` the same six seats at the bare view."""

    def __init__(self, port: int, party: Party, *, floor: bool = False) -> None:
        self.port, self.party, self.floor = port, party, floor
        self.lines = {seat.hero: Line(port, seat.session) for seat in party.seats}
        self.guide = self.lines[""]
        self.screens: dict[str, Screen] = {}
        self.moves = 0
        self._open = AsyncExitStack()

    async def __aenter__(self) -> "Room":
        campaign = self.party.campaign
        async with AsyncExitStack() as stack:
            for seat in self.party.seats:
                url = f"/floor/{campaign}/" if self.floor else seat.socket(campaign)
                self.screens[seat.hero] = await stack.enter_async_context(screen(self.port, seat, url))
                await self.lines[seat.hero].open()
                stack.callback(self.lines[seat.hero].close)
            await self.check()
            self._open = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._open.aclose()

    @property
    def wire_bytes(self) -> int:
        return sum(each.socket.wire_bytes for each in self.screens.values())

    async def next_move(self, seed: int = 0) -> Move | None:
        """None when the fight is decided. An action's form is fetched first, as its button does."""
        if self.floor:
            return Move("", "floor", f"/floor/{self.party.campaign}/", {})
        self.moves += 1
        reply = await self.guide.send(f"/probe/{self.party.campaign}/next/?seed={seed}.{self.moves}")
        move: Move | None = msgspec.json.decode(reply, type=Move | None)
        if move and move.opens_form:
            await self.lines.get(move.fighter, self.guide).send(move.url)
        return move

    async def play(self, move: Move) -> float:
        """Milliseconds from sending it until the last screen that it changes has its push."""
        screens = self.screens.values()
        for each in screens:
            each.pushed.clear()
        start = time.perf_counter()
        await self.lines.get(move.fighter, self.guide).send(move.url, move.form)
        try:
            async with asyncio.timeout(PATIENCE if self.floor else _GRACE):
                for each in screens:
                    await each.pushed.wait()
        except TimeoutError:
            if self.floor:
                raise
            await self.check()
        if not any(each.pushed.is_set() for each in screens):
            raise Failed(f"{move.url} changed no screen.")
        return 1000 * (max(each.pushed_at for each in screens) - start)

    async def step(self, seed: int = 0) -> float:
        if (move := await self.next_move(seed)) is None:
            raise Failed("The fight ended too soon.")
        return await self.play(move)

    async def check(self, *, from_disk: bool = False) -> None:
        """Wait until every screen shows just what a fresh render does, if need be from a new snapshot."""
        if self.floor:
            return
        url = f"/probe/{self.party.campaign}/digests/{'?disk' if from_disk else ''}"
        wanted = msgspec.json.decode(await self.guide.send(url))
        deadline = time.monotonic() + PATIENCE
        while any(wanted[hero].items() - digest(each.regions).items() for hero, each in self.screens.items()):
            if time.monotonic() > deadline:
                raise Failed("A screen was left behind.")
            await asyncio.sleep(0.01)
