"""What takes real browsers: a click reaching another one, and the bytes of a first visit."""

import asyncio
import secrets
from contextlib import closing
from typing import Any, Final

from playwright.sync_api import Browser, Page, sync_playwright

from bench import tables
from bench.client import CSRF_TOKEN, PATIENCE, Failed, Line, Party, Room, Seat, screen
from bench.report import Row, Timings, against_floor, at_most
from scripts import chromium
from tests.server import Server

CLICKS: Final = 24
WARM_UP: Final = 2
PAUSE_MS: Final = 200  # So that each click meets an idle page.

# Both browsers read the machine's clock. An observer runs once the whole push has been applied.
_NOTE_CLICKS: Final = "() => addEventListener('click', () => { window.clicked = Date.now(); }, true)"
_WATCH: Final = """(patience) => {
  window.changed = new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => { resolve(Date.now()); observer.disconnect(); });
    observer.observe(document.getElementById('log').parentNode, { childList: true, subtree: true });
    setTimeout(() => reject(new Error('The page did not change.')), patience);
  });
}"""


def open_page(browser: Browser, server: Server, seat: Seat) -> Page:
    """With an empty cache: a phone for a player, a laptop for the Guide."""
    width, height = (360, 740) if seat.hero else (1366, 768)
    context = chromium.new_context(browser, base_url=server.url, viewport={"width": width, "height": height})
    cookies = {"sessionid": seat.session, "csrftoken": CSRF_TOKEN}
    context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in cookies.items()]
    )
    context.set_default_timeout(PATIENCE * 1000)
    return context.new_page()


def visit(page: Page, url: str) -> Page:
    reply = page.goto(url, wait_until="networkidle")
    if not (reply and reply.ok and page.locator("[data-live]").count()):
        raise Failed(f"{url} is not a live page.")
    return page


def _click(clicker: Page, watcher: Page) -> float:
    clicker.wait_for_timeout(PAUSE_MS)
    watcher.evaluate(_WATCH, PATIENCE * 1000)
    # Not `locator.click`, which goes on working in the page while the action is being timed.
    if not (box := clicker.locator("#end-turn:not([data-busy])").bounding_box()):
        raise Failed("There is no End turn button.")
    clicker.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return float(watcher.evaluate("() => window.changed") - clicker.evaluate("() => window.clicked"))


def _cpu_seconds(server: Server) -> float:
    with server.client() as client:
        return float(client.get("/probe/gauges/").json()["cpu_seconds"])


def clicks(server: Server) -> list[Row]:
    with tables.seeding(server):
        party = tables.party(30)
    (guide, player, *_), campaign = party.seats, party.campaign
    play, floor, cpu = Timings(), Timings(), []
    with (
        sync_playwright() as playwright,
        closing(chromium.launch(playwright)) as one,
        closing(chromium.launch(playwright)) as other,
    ):
        clicker, watcher = open_page(one, server, guide), open_page(other, server, player)
        bare = f"/floor/{campaign}/page/"
        for timings, urls in ((play, (guide.page(campaign), player.page(campaign))), (floor, (bare, bare))):
            visit(watcher, urls[1])
            visit(clicker, urls[0]).evaluate(_NOTE_CLICKS)
            start = _cpu_seconds(server)
            for _ in range(WARM_UP + CLICKS):
                if timings is floor:
                    fill = "(id) => { document.forms[0].command_id.value = id; }"
                    clicker.evaluate(fill, secrets.token_hex(10))
                timings.times.append(_click(clicker, watcher))
            cpu.append(1000 * (_cpu_seconds(server) - start) / (WARM_UP + CLICKS))
            del timings.times[:WARM_UP]
    return [against_floor("A click changes another browser’s page", play, floor, 2.5).taking(cpu[0])]


async def _first_pushes(port: int, party: Party) -> dict[Seat, int]:
    """Play until the log is full, then count what a page's socket is sent. Chromium hides its compression."""
    async with Room(port, party) as room:
        for _ in range(30):
            await room.step()
    sizes = {}
    for seat in party.seats[:2]:
        with closing(Line(port, seat.session)) as line:
            page = (await line.send(seat.page(party.campaign))).decode()
        has = page.partition('<meta name="regions" content="')[2].partition('"')[0]
        async with screen(port, seat, f"{seat.socket(party.campaign)}&has={has}") as opened:
            sizes[seat] = opened.socket.wire_bytes
    return sizes


def _transferred(page: Page, url: str) -> int:
    """Headers and bodies, as they crossed the wire, of everything but images."""
    kinds: dict[str, str] = {}
    sizes: dict[str, int] = {}

    def answered(event: dict[str, Any]) -> None:
        kinds[event["requestId"]] = (
            event["response"]["mimeType"] if event["response"]["status"] == 200 else ""
        )

    tools = page.context.new_cdp_session(page)
    tools.on("Network.responseReceived", answered)
    tools.on("Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]}))
    tools.send("Network.enable")
    visit(page, url).context.close()
    if not (sizes and all(kinds.values())):
        raise Failed(f"A part of {url} did not load.")
    return sum(size for key, size in sizes.items() if not kinds[key].startswith("image/"))


def weights(server: Server) -> list[Row]:
    with tables.seeding(server):
        parties = {"Story Mode": tables.party(31), "Tactical map": tables.party(32, mapped=True)}
    pushes = {scene: asyncio.run(_first_pushes(server.port, party)) for scene, party in parties.items()}
    rows = []
    with sync_playwright() as playwright, closing(chromium.launch(playwright)) as browser:
        for scene, party in parties.items():
            for seat, pushed in pushes[scene].items():
                size = pushed + _transferred(open_page(browser, server, seat), seat.page(party.campaign))
                what = "sheet" if seat.hero else "dashboard"
                rows.append(
                    at_most(f"A first visit, {scene}", what, size / 1000, 80 if seat.hero else 70, "KB")
                )
    return rows
