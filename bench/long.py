"""A long campaign: its pages beside a fresh one's, and what moving it does to another table."""

import asyncio
import csv
import io
import re
import time
from collections.abc import Callable
from typing import Final

import httpx
from django.contrib.auth.models import User
from django.urls import reverse
from PIL import Image

from bench import history, tables
from bench.client import Failed, Line, Move, Party, Room
from bench.largest_pack import largest_pack
from bench.report import Row, Timings, at_most
from encounters import lifecycle, write
from rules.commands.scene import SetMode
from sheets.models import BestiaryEntry
from tests.server import Server

WORK: Final = "A long campaign"
ARMAMENTS: Final = 10_000
HEROES: Final = 60
EXPORTS: Final = 10
REPEATS: Final = 9
CAMPAIGN_PAGES: Final = (
    "dashboard",
    "party",
    "people",
    "encounters",
    "bestiary",
    "campaign-settings",
    "choose-hero",
    "new-hero",
)
HERO_PAGES: Final = ("sheet", "edit-character", "character-changes")


def pages(party: Party, camp: int) -> dict[str, str]:
    campaign, hero = party.campaign, party.seats[1].hero
    return {
        **{name: reverse(name, args=[campaign]) for name in CAMPAIGN_PAGES},
        **{name: reverse(name, args=[campaign, hero]) for name in HERO_PAGES},
        "prepare": reverse("prepare", args=[campaign, party.encounter]),
        "fight's log": reverse("encounter-log", args=[campaign, party.encounter]),
        "log between fights": reverse("encounter-log", args=[campaign, camp]),
    }


def measure(server: Server) -> list[Row]:
    with tables.seeding(server):
        fresh, long, other = tables.party(40, enemies=4), tables.party(41, enemies=4), tables.party(42)
        for party in (fresh, long):
            history.play_once(party)
        history.lengthen(long, encounters=200, heroes=HEROES, steps=100, between=2000)
        guides = [
            User.objects.get(memberships__campaign=p.campaign, memberships__role="guide")
            for p in (fresh, long)
        ]
        camps = [guide.memberships.get().campaign.encounters.get(status="camp").pk for guide in guides]
        urls = [pages(party, camp) for party, camp in zip((fresh, long), camps, strict=True)]
        prepared = lifecycle.create_encounter(guides[1].memberships.get(), "The next fight").pk
        write.submit(guides[1].memberships.get(), prepared, SetMode("tactical"))
        owner = User.objects.create_superuser("owner-of-the-long-campaign", password="a long password")
        foe = reverse(
            "admin:sheets_bestiaryentry_change", args=[BestiaryEntry.objects.filter(campaign=None)[0].pk]
        )
    with server.client(guides[0]) as young, server.client(guides[1]) as old, server.client(owner) as admin:
        old.timeout = admin.timeout = httpx.Timeout(180)
        rows = _compare_pages(young, old, *urls)
        before = _times(admin, foe)
        rows += asyncio.run(_disturb(server, other, long, prepared, camps[1], old, admin))
        return [*rows, _against_fresh("the admin's bestiary form", _times(admin, foe), before)]


def _timed(client: httpx.Client, url: str) -> float:
    start = time.perf_counter()
    client.get(url).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def _times(client: httpx.Client, url: str) -> Timings:
    return Timings([_timed(client, url) for _ in range(REPEATS)])


def _against_fresh(name: str, long: Timings, fresh: Timings) -> Row:
    row = at_most(WORK, name, long.median / fresh.median, 3, "×", None)
    return row._replace(measured=f"{row.measured} ({long.median:.0f} ms)")


def _compare_pages(
    young: httpx.Client, old: httpx.Client, fresh: dict[str, str], long: dict[str, str]
) -> list[Row]:
    rows = {}
    for name in fresh:
        quick, slow = Timings(), Timings()
        for _ in range(REPEATS):
            quick.times.append(_timed(young, fresh[name]))
            slow.times.append(_timed(old, long[name]))
        rows[slow.median / quick.median] = _against_fresh(f"slowest page, {name},", slow, quick)
        print(f"  {name}: {slow.median:.0f} ms against {quick.median:.0f}.")
    return [rows[max(rows)]]


async def _disturb(
    server: Server,
    other: Party,
    long: Party,
    prepared: int,
    camp: int,
    guide: httpx.Client,
    admin: httpx.Client,
) -> list[Row]:
    export = reverse("export-campaign", args=[long.campaign])
    files: list[bytes] = []

    def exports() -> None:
        for _ in range(EXPORTS):
            files[:] = [guide.get(export).raise_for_status().content]
        print(f"  The file is {len(files[0]) / 2**20:.1f} MB.")

    def import_campaign() -> None:
        if admin.post(reverse("import-campaign"), files={"file": files[0]}).status_code != 302:
            raise Failed("The campaign was not imported.")

    def upload_map() -> None:
        url = reverse("change-scene", args=[long.campaign, prepared, "picture"])
        guide.post(url, files={"picture": picture.getvalue()}).raise_for_status()

    def download_log() -> None:
        guide.get(reverse("download-log", args=[long.campaign, camp])).raise_for_status()

    def back_up() -> None:
        if server.command("backup", server.data.with_name("backup.zip")).returncode:
            raise Failed("The backup failed.")

    Image.effect_noise((1500, 1000), 40).resize((6000, 4000)).save(picture := io.BytesIO(), "JPEG")
    async with Room(server.port, other) as room:
        start = await _resident(room.guide)
        rows = [await _delay(room, "ten exports", exports)]
        rows.append(
            at_most(WORK, "memory kept by ten exports", await _resident(room.guide) - start, 150, "MB")
        )
        return [
            *rows,
            await _delay(room, "its import", import_campaign),
            await _delay(room, "its log’s download", download_log),
            await _delay(room, "a backup", back_up),
            await _delay(room, "a map upload", upload_map),
            await _delay(room, "the largest pack", lambda: _add_pack(guide, long.campaign, 1)),
            await _delay(room, "its next version", lambda: _add_pack(guide, long.campaign, 2)),
            await _delay(room, "10,000 new armaments", lambda: _import_catalog(admin, 1)),
            await _delay(room, "10,000 changed armaments", lambda: _import_catalog(admin, 2)),
        ]


async def _resident(line: Line) -> float:
    return (await line.gauges()).resident_bytes / 2**20


def _import_catalog(admin: httpx.Client, damage: int) -> None:
    csv.writer(text := io.StringIO()).writerows(
        [("name", "damage"), *((f"Pike {n}", damage) for n in range(ARMAMENTS))]
    )
    url = reverse("admin:sheets_armament_import")
    page = admin.post(url, files={"file": ("pikes.csv", text.getvalue().encode())}).text
    token = re.search(r'name="preview" value="([^"]+)"', page)
    if not token or admin.post(url, data={"preview": token[1]}).status_code != 302:
        raise Failed("The catalog was not imported.")


def _add_pack(guide: httpx.Client, campaign: int, version: int) -> None:
    page = guide.post(reverse("packs", args=[campaign]), files={"file": largest_pack(version, HEROES)}).text
    form = dict(re.findall(r'name="(token|fingerprint|settings)"(?: value="([^"]+)")?', page))
    if "token" not in form or guide.post(reverse("add-pack", args=[campaign]), data=form).status_code != 302:
        raise Failed("The pack was not added.")


async def _delay(room: Room, name: str, work: Callable[[], None]) -> Row:
    """The other table's slowest action while the work goes on, less its usual one."""
    campaign, encounter, _ = room.party
    usual, during = Timings(), Timings()

    async def act(timings: Timings) -> None:
        timings.times.append(
            await room.play(
                Move(
                    "",
                    "roll",
                    reverse("guide-roll", args=[campaign, encounter]),
                    {"dice": "1d6", "advantage": 0},
                )
            )
        )
        await asyncio.sleep(0.05)

    for _ in range(REPEATS):
        await act(usual)
    start, job = time.perf_counter(), asyncio.create_task(asyncio.to_thread(work))
    await act(during)
    while not job.done():
        await act(during)
    await job
    print(f"  {name.capitalize()}: {time.perf_counter() - start:.1f} s, beside {len(during.times)} actions.")
    return at_most(WORK, f"delay by {name}", max(during.times) - usual.median, 250, "ms")
