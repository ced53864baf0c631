"""The taps that one round takes, counted as real browsers make them."""

from collections import Counter
from contextlib import closing
from itertools import cycle
from random import Random
from typing import Final
from unittest.mock import patch

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from bench import tables
from bench.browsers import open_page, visit
from bench.client import Failed, Party
from bench.report import Row
from encounters import lifecycle, read, write
from rules.commands.rulings import Put
from rules.commands.sheet import SetOrders
from scripts import chromium
from sheets.models import Character, Member
from tests.server import Server

SEED: Final = 50
BAND: Final = {"Raider": 3, "Toll guard": 3}
SWARM: Final = {"Bilge rat": 10, "The Drowned Bosun": 1}
USUAL: Final = {"melee-response": "full-guard", "ranged-response": "evade", "end-turn": "always"}
IDLE_MS: Final = 50

# What someone who accepts every default taps next: the first of these that their screen shows.
_QUESTION: Final = "#ask [data-question] > form [data-first]"
_GUIDE: Final = (_QUESTION, "#play-on.primary")
_PLAYER: Final = (
    _QUESTION,
    "#composer form [data-first]",
    "#again",
    "#now .tile.primary",
    "#end-turn",
)


def fight(seed: int, foes: dict[str, int]) -> Party:
    """Four starter heroes, and foes added as the preparation page adds them. Nobody needs to move."""
    party, dice = tables.party(seed, heroes=4, enemies=0, begun=False), Random(seed)
    guide = Member.objects.get(campaign=party.campaign, role="guide")
    for name, count in foes.items():
        lifecycle.add_foes(
            guide, party.encounter, Character.objects.bestiary_for(None).get(name=name).pk, count
        )
    fighters = read.snapshot(party.campaign).load(party.encounter).table.fighters.values()
    write.submit(guide, party.encounter, [Put(each.id, 2 * (each.side == "foes")) for each in fighters])
    with patch("encounters.store.draft.throw", lambda sides: dice.randint(1, sides)):
        lifecycle.begin(guide, party.encounter)
    return party


def _say_always(party: Party) -> None:
    guide = Member.objects.get(campaign=party.campaign, role="guide")
    write.submit(guide, party.encounter, [SetOrders(seat.hero, USUAL) for seat in party.seats if seat.hero])


def _next(page: Page, wanted: tuple[str, ...]) -> Locator | None:
    shown = page.evaluate("(all) => all.find((one) => document.querySelector(one)?.offsetParent)", wanted)
    return page.locator(shown).first if shown else None


def _tap(page: Page, control: Locator) -> None:
    control.click()
    page.wait_for_timeout(IDLE_MS)
    page.wait_for_selector("[data-busy], .htmx-request", state="detached")


def first_round(browser: Browser, server: Server, party: Party) -> Counter[str]:
    guide, *players = pages = [
        visit(open_page(browser, server, seat), seat.page(party.campaign)) for seat in party.seats
    ]
    for page in pages:
        page.emulate_media(reduced_motion="reduce")  # A click waits for an animation to end.
    guide.request.get(f"/probe/{party.campaign}/next/?seed={SEED}")  # It seeds the server's dice.
    seats = [("Guide", guide, _GUIDE), *(("player", page, _PLAYER) for page in players)]
    taps = Counter[str]()
    for who, page, wanted in cycle(seats):
        if not _next(page, wanted):
            page.wait_for_timeout(IDLE_MS / len(seats))
            continue
        guide.wait_for_timeout(4 * IDLE_MS)  # Every screen has the same push by now.
        if guide.locator("#decided").count():
            raise Failed("The fight was over before its first round was.")
        if "Round 2" in guide.inner_text("#bar"):
            break
        if control := _next(page, wanted):
            _tap(page, control)
            taps[who] += 1
    for page in pages:
        page.context.close()
    return taps


def _row(work: str, what: str, taps: int, limit: int) -> Row:
    return Row(work, f"{what} ≤ {limit}", str(taps), "", taps <= limit)


def measure(server: Server) -> list[Row]:
    with tables.seeding(server):
        plain, settled, swarm = fight(SEED, BAND), fight(SEED, BAND), fight(SEED, SWARM)
        _say_always(settled)
    with sync_playwright() as playwright, closing(chromium.launch(playwright)) as browser:
        first, said, horde = (first_round(browser, server, party) for party in (plain, settled, swarm))
    work = "A round of 4 heroes against 6 foes"
    return [
        _row(work, "the Guide’s taps", first["Guide"], 4),
        _row(work, "all taps", first.total(), 30),
        _row(work, "after “always”", said.total(), 18),
        _row("A round against ten minions and a boss", "the Guide’s taps", horde["Guide"], 5),
    ]
