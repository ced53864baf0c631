"""Conditions, and how long they last (T8)."""

from typing import Final

from msgspec.structs import replace

from rules.core.events import title
from rules.core.fighter import CONDITIONS, Condition, Fighter
from rules.core.game import Game
from rules.core.limits import MAX_CONDITIONS
from rules.core.passives import immune
from rules.core.refusal import Refusal

TEXTS: Final = {
    "slowed": "Movement is halved, and where there are AD, each base cost is doubled.",
    "encumbered": "Movement is halved.",
    "impaired-refresh": "Each Used die is rolled as a turn starts, and only Hits and Criticals return.",
    "prone": "No moving until standing up, a small action. Melee attacks on them have +1, or +1 Edge.",
    "no-reactions": "No Reactions can be taken. Responding to an attack is still allowed.",
}


def condition_name(word: str) -> str:
    return title(word) if word in CONDITIONS else word


def condition_word(text: str) -> str:
    """ "No Reactions", however it is typed, is that condition. Anything else is a tag."""
    word = "-".join(text.lower().split())
    return word if word in CONDITIONS else " ".join(text.split())


def condition_for(game: Game, slug: str) -> Condition | None:
    """One of T8's five, or one from the catalog (A7)."""
    if slug in CONDITIONS:
        return Condition(slug)
    entry = game.table.rules.condition(slug)
    return Condition(entry.name, entry=slug) if entry else None


def for_rounds(game: Game, fighter: Fighter, condition: Condition, rounds: int) -> Condition:
    """A round runs until the turn under way next starts. With none under way, the fighter's own count."""
    if not rounds:
        return condition
    turn = game.table.turn
    return replace(condition, until="start" if turn else "end", fighter=turn or fighter.id, count=rounds)


def has_room(fighter: Fighter) -> bool:
    return len(fighter.conditions) < MAX_CONDITIONS


def afflict(game: Game, fighter: Fighter, condition: Condition, rule: str) -> None:
    """The same condition may run on two clocks; it lasts until the later one ends."""
    listed, slug = condition.key
    if (listed or slug in CONDITIONS) and immune(game.table.rules, fighter, slug):
        game.say("A6", fighter, f" cannot be {condition_name(condition.word)}.")
        return
    if condition not in fighter.conditions:
        if not has_room(fighter):
            raise Refusal(f"A fighter can have at most {MAX_CONDITIONS} conditions.")
        fighter.conditions.append(condition)
    game.say(rule, fighter, f" is {condition_name(condition.word)}.")


def relieve(fighter: Fighter, word: str) -> None:
    fighter.conditions = [condition for condition in fighter.conditions if condition.key != (False, word)]


def lift(game: Game, fighter: Fighter, condition: Condition, rule: str, *, ruling: bool = False) -> None:
    """Take a condition off, whatever its clocks."""
    if any(mine.key == condition.key for mine in fighter.conditions):
        fighter.conditions = [mine for mine in fighter.conditions if mine.key != condition.key]
        said = f" is no longer {condition_name(condition.word)}."
        game.say(rule, fighter, said, kind="ruling" if ruling else "")


def expire(game: Game, moment: str, whose: str) -> None:
    """Count down the conditions timed by the start or the end of this fighter's turn."""
    for fighter in game.table.fighters.values():
        if not fighter.conditions:
            continue
        due = [c for c in fighter.conditions if c.until == moment and c.fighter == whose]
        if not due:
            continue
        fighter.conditions = [
            replace(c, count=c.count - 1) if c in due else c
            for c in fighter.conditions
            if c not in due or c.count > 1
        ]
        left = {c.key for c in fighter.conditions}
        for word in dict.fromkeys(c.word for c in due if c.key not in left):
            game.say("T8", fighter, f" is no longer {condition_name(word)}.")


def bars_reaction(fighter: Fighter) -> str:
    if not fighter.active:
        return f"You are {fighter.state}."
    return "You can take no Reactions." if fighter.has("no-reactions") else ""
