"""The taps that one round takes, counted as real browsers make them."""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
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
from scripts import chromium
from sheets.models import Character, Member
from tests.server import Server

SEED: Final = 50
BAND: Final = {"Raider": 3, "Toll guard": 3}
SWARM: Final = {"Bilge rat": 10, "The Drowned Bosun": 1}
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


def _next(page: Page, wanted: tuple[str, ...], *, always: bool) -> Locator | None:
    if always:
        wanted = ("#ask [name=always]:not(:checked)", "#always-end", *wanted)
    shown = page.evaluate("(all) => all.find((one) => document.querySelector(one)?.offsetParent)", wanted)
    return page.locator(shown).first if shown else None


def _tap(page: Page, control: Locator) -> None:
    control.click()
    page.wait_for_timeout(IDLE_MS)
    page.wait_for_selector("[data-busy], .htmx-request", state="detached")


def _rounds(
    browser: Browser, server: Server, party: Party, *, always: bool = False
) -> Generator[Counter[str], None, None]:
    """The taps of each round. With `always`, players say so wherever they can, and those taps count too."""
    guide, *players = pages = [
        visit(open_page(browser, server, seat), seat.page(party.campaign)) for seat in party.seats
    ]
    guide.request.get(f"/probe/{party.campaign}/next/?seed={SEED}")  # It seeds the server's dice.
    seats = [("Guide", guide, _GUIDE), *(("player", page, _PLAYER) for page in players)]
    for page in pages:
        page.emulate_media(reduced_motion="reduce")  # A click waits for an animation to end.
    number, taps = 1, Counter[str]()
    try:
        while True:
            guide.wait_for_timeout(IDLE_MS)
            for who, page, wanted in seats:
                if not (control := _next(page, wanted, always=always and who == "player")):
                    continue
                guide.wait_for_timeout(4 * IDLE_MS)  # Every screen has the same push by now.
                if guide.locator("#decided").count():
                    raise Failed(f"The fight was over in round {number}.")
                if f"Round {number + 1}" in guide.inner_text("#bar"):
                    yield taps
                    number, taps = number + 1, Counter()
                if control := _next(page, wanted, always=always and who == "player"):
                    _tap(page, control)
                    taps[who] += 1
    finally:
        for page in pages:
            page.context.close()


def _row(work: str, what: str, taps: int, limit: int) -> Row:
    return Row(work, f"{what} ≤ {limit}", str(taps), "", taps <= limit)


def measure(server: Server) -> list[Row]:
    with tables.seeding(server):
        plain, settled, swarm = fight(SEED, BAND), fight(SEED, BAND), fight(SEED, SWARM)
    with sync_playwright() as playwright, closing(chromium.launch(playwright)) as browser:
        first = next(_rounds(browser, server, plain))
        rounds = _rounds(browser, server, settled, always=True)
        saying, said = next(rounds), next(rounds)
        rounds.close()
        horde = next(_rounds(browser, server, swarm))
    print(f"  The round in which the players say “always” took {saying.total()} taps.")
    work = "A round of 4 heroes against 6 foes"
    return [
        _row(work, "the Guide’s taps", first["Guide"], 4),
        _row(work, "all taps", first.total(), 30),
        _row(work, "after “always”", said.total(), 18),
        _row("A round against ten minions and a boss", "the Guide’s taps", horde["Guide"], 5),
    ]
