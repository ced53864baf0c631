"""The table as one sight has it."""

from collections.abc import Collection, Iterator
from math import isqrt
from typing import Final, Literal

from msgspec import Struct

from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility.fog import SeenFog, seen_ground
from encounters.visibility.namesakes import hero_names
from encounters.visibility.sight import Sight, Viewer, sight_of
from rules.abilities.telling import sentence
from rules.commands.rulings import GRANTS
from rules.control.impact import FORBIDS, LEVELS
from rules.core import marks
from rules.core.conditions import TEXTS, condition_name
from rules.core.events import count, title
from rules.core.fighter import Condition, Fighter
from rules.core.game import Game
from rules.core.groups import members
from rules.core.looks import PLIGHTS, POOLS, PoolLook
from rules.core.scene import Place, Scene
from rules.core.strands import answerer, open_steps
from rules.core.turns import coming, stalled
from rules.engine import game_of
from rules.reference.links import CONDITION_RULES

_STATE_RULES: Final = {"dying": "B9", "detached": "B12", "stable": "B11", "subdued": "G12"}
_NEXT_TURN: Final = {
    marks.COVERED: ("Half movement", "Q6"),
    marks.DENIED["attack"]: ("Denied attacks", "G6"),
    marks.DENIED["shove"]: ("Denied Shoves", "G6"),
    marks.DENIED["technique"]: ("Denied techniques", "G6"),
}
_YIELDED: Final = "Surrendered: out until the Guide lifts it."
Health = Literal["unhurt", "hurt", "badly"]
_HEALTH: Final = {"unhurt": "Unhurt", "hurt": "Hurt", "badly": "Badly hurt"}


class Pool(Struct, frozen=True):
    """For AD and MD, `left` is the Ready dice."""

    key: str
    label: str
    look: PoolLook
    left: int
    most: int
    used: int = 0
    wounded: int = 0


class Tag(Struct, frozen=True):
    text: str
    rule: str
    tone: str = ""
    # The rest are a condition's.
    name: str = ""
    lasts: str = ""
    about: str = ""


class SeenFighter(Struct, frozen=True, kw_only=True, cache_hash=True):
    id: str
    name: str
    side: str
    state: str
    acting: bool
    condition: str  # A rough word, which is all that is shown when `pools` is empty.
    health: Health
    hidden: bool
    prone: bool
    plight: str  # What their state means for them, if they are not active.
    forbids: str  # What being Restrained rules out.
    pools: tuple[Pool, ...]
    tags: tuple[Tag, ...]
    wields: tuple[str, ...]
    place: Place  # The top left of their Spaces.
    span: int  # How many Spaces across they are.
    where: str
    holding: tuple[str, ...]
    engaged: tuple[str, ...]
    restrained: int
    player: str
    portrait: str  # Changes when the picture does; empty if there is none to show.
    group: str = ""  # The id of its first member, if this sight knows of two or more (F1).
    boss: bool = False
    ally: bool = False
    surrendered: bool = False
    kept: bool = False  # Only a Guide is told.


class SeenTable(Struct, frozen=True, kw_only=True):
    encounter: int
    name: str
    status: str
    fighting: bool
    busy: bool  # Something waits for an answer.
    round: int
    turn: str  # Empty on a hidden foe's turn.
    following: str  # Who, of those in sight, has the next turn.
    serial: int
    fighters: dict[str, SeenFighter]  # In the order of play.
    dropped: tuple[tuple[str, Place], ...]  # Each armament on the ground, and where it lies.
    waiting: str  # Whom the table waits for, in words.
    stalled: bool
    verdict: str  # Says so once a side has nobody left standing, as far as this sight knows.
    exploring: bool
    scene: Scene  # For players, only what they have seen of it.
    fog: SeenFog | None
    sight: Sight


def _health(game: Game, fighter: Fighter) -> Health:
    left, most = game.combat.life(fighter)
    return "unhurt" if left == most else "hurt" if left * 2 > most else "badly"


def _pools(game: Game, fighter: Fighter) -> Iterator[Pool]:
    for key in game.rule_set.pools:
        dice = (
            [getattr(fighter.spent, f"{key}_{part}") for part in ("used", "wounded")]
            if POOLS[key].dice
            else []
        )
        if key != "md" or fighter.build.md:
            yield Pool(key, title(key), POOLS[key], fighter.current(key), fighter.maximum(key), *dice)


def _lasting(sight: Sight, fighter: Fighter, condition: Condition) -> str:
    if not condition.until or not sight.sees(condition.fighter):
        return ""
    if condition.count > 1:
        return f", {count(condition.count, 'round')}"
    whose = "own" if condition.fighter == fighter.id else f"{sight.name(condition.fighter)}’s"
    return f" until {whose} turn{' ends' if condition.until == 'end' else ''}"


def _condition(game: Game, sight: Sight, fighter: Fighter, condition: Condition) -> Tag:
    rules, name, lasts = game.table.rules, condition_name(condition.word), _lasting(sight, fighter, condition)
    rule, about = CONDITION_RULES.get(condition.word.lower(), "T8"), TEXTS.get(condition.word, "")
    if entry := rules.condition(condition.entry) if condition.entry else None:
        rule, name = "A7", entry.name
        about = (
            "" if entry.guide_only and not sight.guide else f"{entry.text} {sentence(entry, rules)}".strip()
        )
    return Tag(name + lasts, rule, "warn", name, lasts.lstrip(", "), about)


def _tags(game: Game, sight: Sight, fighter: Fighter) -> Iterator[Tag]:
    table, passing = game.table, fighter.passing
    if not (fighter.active or (fighter.surrendered and fighter.state == "subdued")):
        yield Tag(fighter.state.title(), _STATE_RULES.get(fighter.state, "T1"), "bad")
    if fighter.surrendered:
        yield Tag("Surrendered", "F3", "bad")
    if passing.ally:
        yield Tag("Ally", "F2", "good")
    if holders := table.holders(fighter.id):
        level = f"{LEVELS[passing.restrained]} ({passing.restrained})" if passing.restrained else "Held"
        yield Tag(
            f"{level} by {', '.join(map(sight.name, holders))}", "G3" if passing.restrained else "B4", "bad"
        )
    if held := table.holding(fighter.id):
        yield Tag(
            f"Holds {', '.join(map(sight.name, held))}",
            next((module.hold_rule for module in game.modules if module.hold_rule), "G4"),
            "good",
        )
    yield from (_condition(game, sight, fighter, condition) for condition in fighter.conditions)
    for marked, when in ((passing.marks, "this"), (passing.next_turn, "next")):
        yield from (
            Tag(f"{_NEXT_TURN[m][0]} {when} turn", _NEXT_TURN[m][1], "warn")
            for m in marked
            if m in _NEXT_TURN
        )
    if passing.evading and fighter.active:
        yield Tag("Evading", "K10", "good")
    if passing.next_turn.get(marks.ACTIONS):
        yield Tag("Bolstered: an action fewer", "B10", "warn")
    if sight.knows(fighter.id):
        yield from (Tag(GRANTS[grant], "T11", "mind") for grant in passing.grants if grant in GRANTS)
        yield from (Tag(f"Next roll: {m.label}", "T11", "mind") for m in passing.modifiers if not m.declared)
    if sight.guide and fighter.side == "foes" and fighter.secrecy != "rough":
        shown = {"hidden": "Hidden", "full": "Shown in full"}.get(
            fighter.secrecy, f"Shown as {fighter.alias}"
        )
        yield Tag(shown, "", "mind")
    if sight.guide and passing.unseen:
        yield Tag("Out of sight", "M3", "mind")


def _group(game: Game, sight: Sight, fighter: Fighter) -> str:
    """A disguise would be no use if it were shown among its like."""
    known = [each.id for each in members(game.table, fighter) if sight.recognises(each.id)]
    return known[0] if len(known) > 1 and fighter.id in known else ""


def seen_fighter(snapshot: Snapshot, game: Game, sight: Sight, fighter: Fighter) -> SeenFighter:
    """One fighter whom the viewer is already known to be allowed, present or not."""
    table, key = game.table, fighter.id
    ties = table.holds, table.engaged(key), fighter.passing.group and _group(game, sight, fighter)
    given = fighter, sight, table.turn == key, ties, table.phase, table.scene
    return snapshot.lasting.get(
        key, ("seen", sight.guide), given, lambda: _fighter(snapshot, game, sight, fighter)
    )


def _fighter(snapshot: Snapshot, game: Game, sight: Sight, fighter: Fighter) -> SeenFighter:
    table, row = game.table, snapshot.characters.get(fighter.id)
    unmasked = sight.guide or fighter.secrecy != "disguised"
    player = snapshot.members.get((row.lent_to_id or row.player_id or 0) if row else 0)
    passing = fighter.passing
    health = _health(game, fighter) if fighter.active else "badly"
    return SeenFighter(
        id=fighter.id,
        name=sight.name(fighter.id),
        side=fighter.side,
        state=fighter.state,
        acting=table.turn == fighter.id,
        condition=_HEALTH[health] if fighter.active else fighter.state.title(),
        health=health,
        hidden=fighter.side == "foes" and fighter.hidden,
        prone=fighter.has("prone"),
        plight=_YIELDED
        if fighter.surrendered and fighter.state == "subdued"
        else PLIGHTS.get(fighter.state, ""),
        forbids=FORBIDS[fighter.passing.restrained],
        pools=tuple(_pools(game, fighter)) if sight.knows(fighter.id) else (),
        tags=tuple(_tags(game, sight, fighter)),
        wields=tuple(carried.armament.name for carried in fighter.wielded) if unmasked else (),
        place=fighter.place,
        span=isqrt(len(game.ground.body(fighter))),
        where="" if table.phase == "outside" else game.ground.describe(fighter.place),
        holding=tuple(filter(sight.sees, table.holding(fighter.id))),
        engaged=tuple(filter(sight.sees, table.engaged(fighter.id))),
        restrained=fighter.passing.restrained,
        player=player.name if player and (fighter.lent or not passing.on_loan) else "",
        group=_group(game, sight, fighter),
        boss=fighter.boss and unmasked,
        ally=passing.ally,
        surrendered=fighter.surrendered,
        kept=passing.kept and sight.guide,
        portrait=(row.portrait.name or "").rpartition("/")[2][:8] if row and unmasked else "",
    )


def _dropped(game: Game, sight: Sight) -> Iterator[tuple[str, Place]]:
    """What lies in sight is seen, wherever its owner has gone."""
    for owner in game.table.fighters.values():
        if owner.secrecy == "hidden" and not sight.sees(owner.id):
            continue
        unmasked = sight.guide or owner.secrecy != "disguised"
        for key, at in owner.passing.dropped.items():
            shown = sight.guide or owner.side == "heroes" or game.ground.shows(game.table, (at,))
            if shown and key in owner.armaments:
                yield owner.armaments[key].armament.name if unmasked else "Armament", at


def present(snapshot: Snapshot, loaded: LoadedEncounter, fighter: str) -> bool:
    """The table between fights also keeps bestiary entries and archived heroes, who are not really there."""
    row = snapshot.characters.get(fighter)
    return loaded.table.phase != "outside" or (row is not None and row.kind == "hero" and not row.archived)


def _waiting(game: Game, sight: Sight) -> str:
    def name(key: str) -> str:
        known = key and (sight.guide or game[key].side == "heroes") and sight.sees(key)
        return sight.name(key) if known else "the Guide"

    # The Guide comes last, or their place in the list would tell of a hidden foe's.
    names = dict.fromkeys(name(answerer(step)) for step in open_steps(game.table.stack))
    *others, last = sorted(names, key=lambda each: each == "the Guide") or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _following(game: Game, order: list[str]) -> str:
    """The turn passes over those who can neither act nor owe a roll."""
    if game.table.turn not in order:
        return ""
    for key in coming(game.table):
        able = game[key].active or any(module.owes_roll(game[key]) for module in game.modules)
        if able and key in order and key != game.table.turn:
            return key
    return ""


def _verdict(game: Game, sight: Sight, seen: Collection[str]) -> str:
    """Someone out of sight counts once they are Engaged, because they are then known to be there."""
    fighters = [game[key] for one in seen for key in (one, *game.table.engaged(one))]
    gone: set[str] = {
        each.side
        for each in game.table.departed
        if sight.guide or (sight.sees(each.fighter) and not each.unseen)
    }
    beaten = (gone | {f.side for f in fighters}) - {f.side for f in fighters if f.active}
    if len(beaten) != 1:
        return "Nobody is left standing" if beaten else ""
    return f"No {'foe' if 'foes' in beaten else 'hero'} is left standing"


def see(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer) -> SeenTable:
    """It is worked out once for each sight of a snapshot, however many screens there are."""
    key = ("seen", loaded.encounter.pk, viewer.guide)
    return snapshot.once(key, lambda: _see(snapshot, loaded, sight_of(loaded, viewer, hero_names(snapshot))))


def _see(snapshot: Snapshot, loaded: LoadedEncounter, sight: Sight) -> SeenTable:
    table, encounter = loaded.table, loaded.encounter
    game = game_of(table)
    listed = [key for key in dict.fromkeys([*table.order, *table.fighters]) if sight.sees(key)]
    fighters = {
        key: seen_fighter(snapshot, game, sight, game[key])
        for key in listed
        if present(snapshot, loaded, key)
    }
    playing = table.fighting and not (table.busy or table.exploring)
    scene, fog = seen_ground(game, guide=sight.guide)
    return SeenTable(
        encounter=encounter.pk,
        name=encounter.name,
        status=encounter.status,
        fighting=table.fighting,
        busy=table.busy,
        round=table.round,
        turn=table.turn if sight.sees(table.turn) else "",
        following=_following(game, list(fighters)),
        serial=table.serial,
        fighters=fighters,
        dropped=tuple(_dropped(game, sight)),
        waiting=_waiting(game, sight),
        stalled=playing and stalled(game),
        verdict=_verdict(game, sight, fighters) if playing else "",
        exploring=table.exploring,
        scene=scene,
        fog=fog,
        sight=sight,
    )
