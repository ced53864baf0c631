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
from rules.core.fighter import Known, Passing
from rules.core.names import numbered
from rules.core.scene import SPACE, Place, Terrain
from sheets.models import Campaign, Character, Technique
from sheets.starter.bestiary import FOES
from sheets.starter.builds import BUILDS


class Fight(NamedTuple):
    name: str
    notes: str
    foes: tuple[str, ...]
    # A Tactical map. Letters are the heroes in order, and digits the foes. Without one it is Story Mode.
    plan: tuple[str, ...] = ()
    # In Story Mode, how many of the last foes start far off. A second wave makes a fight last.
    late: int = 0


class Demo(NamedTuple):
    name: str
    rule_set: str
    heroes: dict[str, str]  # Each starter build's new name.
    fights: tuple[Fight, ...]


_TERRAIN: Final[dict[str, Terrain]] = {"~": "difficult", "#": "blocked", "=": "railing", "!": "dangerous"}
# In Story Mode, how far off the foes start. Whoever acts first has someone to attack.
_CLOSE, _BOWSHOT, _FAR_OFF = 2, 12, 60

DEMOS: Final = (
    Demo(
        "Demo: The Salt Road",
        "combined",
        {"warden": "Oswin Thale", "breaker": "Brunna Cask", "archer": "Isaude Wren"},
        (
            Fight(
                "Ambush at Heron Ford",
                "The salt cart is stuck in midstream, and the reeds stand up. The raiders want the load. "
                "The catcher has a paper with Brunna’s name on it, and wants her alive. "
                "A poacher and two hounds are running in from the moor.",
                ("raider", "raider", "debt-catcher", "moor-hound", "moor-hound", "poacher"),
                late=3,
            ),
            Fight(
                "The Toll on Gannet Ledge",
                "The road narrows between a rockfall and a long drop to the sea, and the toll has trebled. "
                "The railing is rotten: Take hold of a guard, then Shove.",
                ("toll-guard", "toll-guard", "silk-glove-duellist", "wall-arbalist"),
                (
                    "###...~~..####",
                    "#....~~~....##",
                    "..c..~~.....4.",
                    "......~.#.....",
                    "....a3..#.....",
                    ".....b2.......",
                    ".....1........",
                    "==============",
                    "!!!!!!!!!!!!!!",
                ),
            ),
            Fight(
                "The Hill That Walks",
                "Somebody took a stone from the cairn to chock a wheel. Its limbs break what blocks them, "
                "and it is too large to hold. Wear its dice down, then hit hard.",
                ("cairn-colossus",),
            ),
            Fight(
                "Eight Bells on the Mudflats",
                "The ebb has uncovered a wreck, and its bell is ringing. The Bosun rouses his crew as "
                "fast as they are cut down, and they drop when he does. Somebody has to get through to him.",
                ("the-drowned-bosun", *4 * ("drowned-deckhand",)),
            ),
        ),
    ),
    Demo(
        "Demo: Shields at Low Tide",
        "braces",
        {"warden": "Hale Marrowby", "duellist": "Sefa Quill", "breaker": "Dorrit Anvers"},
        (
            Fight(
                "Holding the Causeway",
                "An hour until the sea covers the road, and three who would rather you stayed on it. "
                "Stand Fast, hook their shields away, or break them.",
                ("raider", "raider", "toll-guard"),
            ),
        ),
    ),
    Demo(
        "Demo: The Lantern Company",
        "exchanges",
        {"duellist": "Tamsin Vey", "captain": "Corvane Ash", "breaker": "Ulric Fenn"},
        (
            Fight(
                "Knives in the Orchard",
                "The buyer has brought friends instead of money. Every die spent on a blow is one fewer "
                "to guard with, so choose your Boosts with care.",
                ("raider", "raider", "poacher", "moor-hound"),
            ),
        ),
    ),
)


@transaction.atomic
def install() -> None:
    """The starter catalog must be there already. Nobody is a member until the owner is set up."""
    for demo in DEMOS:
        campaign = Campaign.objects.create(name=demo.name, rule_set=demo.rule_set)
        add_fields(campaign)
        heroes = [_add_hero(campaign, build, name) for build, name in demo.heroes.items()]
        for fight in demo.fights:
            _prepare(campaign, fight, heroes)


def _add_hero(campaign: Campaign, build: str, name: str) -> str:
    hero = replace(BUILDS[build].fighter.copy(), name=name)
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
    entries = [bestiary.get(FOES[slug].fighter.name) for slug in fight.foes]
    models = [entry for entry in entries if entry]
    counts = Counter(row.name for row in models)
    names = {name: iter(numbered(name, count, ())) for name, count in counts.items()}
    with system_change(campaign.pk) as draft:
        draft.snapshot.load(encounter)
        enemies = foes.create_foes(
            draft, [replace(r.to_fighter(), name=next(names[r.name])) for r in models], models
        )
        draft.run(encounter, Join((*(untimed(draft.fighter(key), Passing()) for key in heroes), *enemies)))
        early = len(enemies) - fight.late
        staging: list[Command] = [
            *(Put(foe.id, _BOWSHOT if foe.temperament == "archer" else _CLOSE) for foe in enemies[:early]),
            *(Put(foe.id, _FAR_OFF) for foe in enemies[early:]),
        ]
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
