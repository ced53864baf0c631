"""The campaigns that a new install starts with, one for each rule set. Each forecast here is "fair"."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from django.db import transaction
from msgspec.structs import replace

from encounters.packs.games import add_fields
from encounters.store import create, foes
from encounters.store.records import untimed
from encounters.store.transaction import system_change
from rules.commands.base import Command
from rules.commands.encounter import Join
from rules.commands.rulings import Put
from rules.commands.scene import Paint, Resize, SetMode
from rules.core.fighter import Known, Owned, Passing
from rules.core.names import numbered
from rules.core.scene import SPACE, Place, Terrain
from rules.starter import STARTER
from sheets.models import Campaign, Character, Technique
from sheets.starter.bestiary import FOES
from sheets.starter.builds import BUILDS


class Fight(NamedTuple):
    name: str
    notes: str
    # Each foe, and in Story Mode how many metres off they start. A second wave makes a fight last.
    foes: tuple[tuple[str, int], ...]
    # A Tactical map. Letters are the heroes in order, and digits the foes. Without one it is Story Mode.
    plan: tuple[str, ...] = ()


class Demo(NamedTuple):
    name: str
    rule_set: str
    heroes: dict[str, str]  # Each starter build's new name.
    fights: tuple[Fight, ...]
    wear: dict[str, str]  # The armour that each build has picked up on the road.


_TERRAIN: Final[dict[str, Terrain]] = {"~": "difficult", "#": "blocked", "=": "railing", "!": "dangerous"}
_JACK, _PLATES = "quilted-jack", "coat-of-plates"
_CLOSE: Final = 2  # Some foes start so, and whoever acts first has someone to attack.


def _wave(slugs: str, metres: int = _CLOSE) -> tuple[tuple[str, int], ...]:
    return tuple((slug, metres) for slug in slugs.split())


DEMOS: Final = (
    Demo(
        "Demo: The Salt Road",
        "combined",
        {"warden": "Oswin Thale", "breaker": "Brunna Cask", "archer": "Isaude Wren"},
        (
            Fight(
                "Ambush at Heron Ford",
                "The salt cart is stuck in midstream, and the reeds stand up. The catchers have a paper with "
                "Brunna’s name on it, and want her alive. The raiders running in from the moor want the "
                "load, and a poacher and his hound are behind them.",
                _wave("debt-catcher " * 4) + _wave("raider " * 3, 75) + _wave("moor-hound poacher", 120),
            ),
            Fight(
                "The Toll on Gannet Ledge",
                "The road narrows between a rockfall and a long drop to the sea, and the toll has trebled. "
                "The railing has rotted away behind two of them: Take hold of one, then Shove. "
                "Their captain is coming down the scree.",
                _wave("silk-glove-duellist toll-guard tavern-tough oathless-knight toll-guard"),
                (
                    "###...~~..#~~~~#4.",
                    "#....~~~..#~##~#5.",
                    "..c..~~...#~##~#~~",
                    "......~.#.#~##~~~~",
                    "....a3..#.~~######",
                    ".....b....~~######",
                    "=====12=====######",
                    "!!!!!!!!!!!!!!!!!!",
                ),
            ),
            Fight(
                "The Hill That Walks",
                "Somebody took a stone from the cairn to chock a wheel, and the rats have left it first. "
                "Its limbs break what blocks them, and it is too large to hold. Wear it down as it comes.",
                _wave("bilge-rat " * 2) + _wave("cairn-colossus", 56),
            ),
            Fight(
                "Eight Bells on the Mudflats",
                "The ebb has uncovered a wreck, and its bell is ringing. The Bosun rouses his crew as "
                "fast as they are cut down, and they drop when he does. Somebody has to get through to him.",
                _wave("drowned-deckhand " * 5) + _wave("the-drowned-bosun" + " drowned-deckhand" * 3, 30),
            ),
        ),
        {"warden": _JACK, "breaker": _PLATES, "archer": _PLATES},
    ),
    Demo(
        "Demo: Shields at Low Tide",
        "braces",
        {"warden": "Hale Marrowby", "wrestler": "Sefa Quill", "breaker": "Dorrit Anvers"},
        (
            Fight(
                "Holding the Causeway",
                "An hour until the sea covers the road, and four who would rather you stayed on it. Their "
                "mauls beat Guard down fast: Stand Fast to win it back, or Grapple them and spoil the swing.",
                _wave("wrecker tavern-tough") + _wave("wrecker wrecker", 16),
            ),
        ),
        dict.fromkeys(("warden", "wrestler", "breaker"), _JACK),
    ),
    Demo(
        "Demo: The Lantern Company",
        "exchanges",
        {"duellist": "Tamsin Vey", "captain": "Corvane Ash", "breaker": "Ulric Fenn"},
        (
            Fight(
                "Knives in the Orchard",
                "The buyer has brought friends instead of money, and more are coming through the trees. "
                "Every die spent on a blow is one fewer to guard with, so choose your Boosts with care.",
                _wave("tavern-tough " * 3) + _wave("raider " * 4, 80) + _wave("moor-hound", 130),
            ),
        ),
        dict.fromkeys(("duellist", "captain", "breaker"), _PLATES),
    ),
)


@transaction.atomic
def install() -> None:
    """The starter catalog must be there already. Nobody is a member until the owner is set up."""
    for demo in DEMOS:
        campaign = Campaign.objects.create(name=demo.name, rule_set=demo.rule_set)
        add_fields(campaign)
        heroes = [_add_hero(campaign, demo, build) for build in demo.heroes]
        for fight in demo.fights:
            _prepare(campaign, fight, heroes)


def _add_hero(campaign: Campaign, demo: Demo, build: str) -> str:
    hero = replace(BUILDS[build].fighter.copy(), name=demo.heroes[build])
    if armour := demo.wear.get(build):
        hero.items[armour] = Owned(item=STARTER.items[armour], worn=True)
    if build == "warden" and campaign.rule_set == "combined":
        rally = Technique.objects.create(
            campaign=campaign,
            name="Close Ranks",
            text="A word and a shoulder at the right moment: you or an ally regain 2 Guard.",
            pool="guard",
            amount=2,
            on_target=True,
        )
        hero.techniques[rally.slug] = Known(technique=rally.to_rules())
    writings = {"notes": BUILDS[build].pitch} | BUILDS[build].writings
    with system_change(campaign.pk) as draft:
        return str(create.new_character(draft, hero, Character.Kind.HERO, writings))


def _prepare(campaign: Campaign, fight: Fight, heroes: list[str]) -> None:
    with system_change(campaign.pk) as draft:
        encounter = create.new_encounter(draft, fight.name, fight.notes)
    bestiary = {row.name: row for row in Character.objects.bestiary_for(None).with_gear()}
    entries = [(bestiary.get(FOES[slug].fighter.name), metres) for slug, metres in fight.foes]
    models, gaps = [row for row, _ in entries if row], [metres for row, metres in entries if row]
    counts = Counter(row.name for row in models)
    names = {name: iter(numbered(name, count, ())) for name, count in counts.items()}
    with system_change(campaign.pk) as draft:
        draft.snapshot.load(encounter)
        enemies = foes.create_foes(
            draft, [replace(r.to_fighter(), name=next(names[r.name])) for r in models], models
        )
        draft.run(encounter, Join((*(untimed(draft.fighter(key), Passing()) for key in heroes), *enemies)))
        staging: list[Command] = [Put(foe.id, metres) for foe, metres in zip(enemies, gaps, strict=True)]
        if fight.plan:
            staging = list(_map(fight.plan, heroes, [foe.id for foe in enemies]))
        for command in staging:
            draft.run(encounter, command)
        draft.events.clear()


def _map(plan: tuple[str, ...], heroes: list[str], enemies: list[str]) -> Iterator[Command]:
    cells = [((x, y), letter) for y, row in enumerate(plan) for x, letter in enumerate(row)]
    places: dict[str, Place] = {letter: (x * SPACE, y * SPACE) for (x, y), letter in cells}
    cast = dict(zip("abcdef", heroes, strict=False)) | dict(zip("123456789", enemies, strict=False))
    yield SetMode("tactical")
    yield Resize(len(plan[0]), len(plan))
    for mark, terrain in _TERRAIN.items():
        yield Paint(tuple(cell for cell, letter in cells if letter == mark), terrain)
    # Twice, because a Space may be taken at first by someone who has yet to be moved.
    for letter, key in 2 * list(cast.items()):
        yield Put(key, *places[letter])
