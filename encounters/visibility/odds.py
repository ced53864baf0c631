"""The odds of a choice or a roll, as one seat may know them."""

from fractions import Fraction
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from encounters.visibility.forms import SeenQuestion
from encounters.visibility.sight import Sight
from encounters.visibility.view import TableView
from rules.commands.play import Act, Answer
from rules.core.actions import Action
from rules.core.steps import Step
from rules.core.strands import open_step
from rules.engine import game_of
from rules.odds.ahead import Next, odds, own_spread
from rules.odds.data import Odds, Spread

_KEPT: Final = 500  # For one revision of a campaign.
_UNKNOWN: Final[Any] = object()
MARKS: Final = {"success": "pass", "struggle": "partial", "failure": "fail"}


class SeenOdds(NamedTuple):
    """One line of odds: the chances, or else the spread of the viewer's own total."""

    chances: tuple[tuple[str, str, str], ...] = ()  # Label, mark and percentage.
    notes: tuple[str, ...] = ()
    spread: tuple[tuple[str, str, int], ...] = ()  # Total, percentage and height in hundredths.
    then: str = ""  # The roll that they are for, if it comes after the choice.
    brief: str = ""


def percent(chance: Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    return "<1%" if chance and not rounded else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def shows_odds(view: TableView) -> bool:
    return view._snapshot.campaign.show_odds


def has_odds(view: TableView, action: str) -> bool:
    return shows_odds(view) and bool(game_of(view._loaded.table).rule_set.actions.get(action, Action).rolls)


def action_odds(view: TableView, command: Act) -> SeenOdds | None:
    return _odds(view, command.fighter, command)


def answer_odds(view: TableView, asked: SeenQuestion, words: tuple[str, ...] | None) -> SeenOdds | None:
    """Without words, they are for the roll that is asked for."""
    step = open_step(view._loaded.table.stack, asked.ticket)
    return _odds(view, step.fighter, None if words is None else Answer(asked.fighter, words), step)


def _odds(view: TableView, fighter: str, command: Next, step: Step | None = None) -> SeenOdds | None:
    snapshot, loaded, viewer, sight = view._snapshot, view._loaded, view.viewer, view.sight
    if not snapshot.campaign.show_odds or not viewer.controls(fighter):
        return None
    kept: dict[object, Any] = snapshot.once("odds", dict)
    if len(kept) > _KEPT:
        kept.clear()
    line_key, odds_key = (
        (loaded.encounter.pk, viewer.guide, fighter, command, step and step.ticket),
        (loaded.encounter.pk, command, step and step.ticket),
    )
    line: SeenOdds | None = kept.get(line_key, _UNKNOWN)
    if line is not _UNKNOWN:
        return line
    table = replace(loaded.table, stack=[step]) if step else loaded.table
    # The Guide's screen and the player's need the same odds, though they may not be shown the same.
    if (found := kept.get(odds_key, _UNKNOWN)) is _UNKNOWN:
        found = kept[odds_key] = odds(table, command)
    if found and all(map(sight.knows, found.owners)):
        line = seen_chances(found, sight, fighter)
    else:
        spread = own_spread(table, fighter, command)
        line = seen_spread(spread) if spread else None
    kept[line_key] = line
    return line


def seen_chances(found: Odds, sight: Sight, fighter: str) -> SeenOdds:
    def mark(tone: str) -> str:
        # What stops an attack is good news for the one who is attacked.
        return MARKS[tone] if found.actor == fighter else "fail" if tone == "success" else "pass"

    notes = [
        f"{sight.name(each.fighter)}: {float(each.mean):.1f} {each.label} on average."
        for each in found.expected
    ]
    for each in found.if_blocked.chances if found.if_blocked else ():
        if each.tone == "success":
            notes.append(f"If blocked: {each.label} {percent(each.chance)}.")
    if found.assumed:
        notes.append(f"Assumes {'; '.join(found.assumed)}.")
    chances = tuple((each.label, mark(each.tone), percent(each.chance)) for each in found.chances)
    briefs = [f"{label} {chance}" for label, _, chance in chances]
    briefs += [f"≈ {float(each.mean):.1f} {each.label}" for each in found.expected]
    return SeenOdds(
        chances, tuple(notes), then=found.title if found.follows else "", brief=briefs[0] if briefs else ""
    )


def seen_spread(spread: Spread) -> SeenOdds:
    tallest, mean = max(chance for _, chance in spread), sum(total * chance for total, chance in spread)
    bars = tuple((_minus(total), percent(p), max(2, int(100 * p / tallest))) for total, p in spread)
    note = f"Your total: {_minus(f'{float(mean):.1f}')} on average."
    span = f"{bars[0][0]} to {bars[-1][0]}"
    if len(bars) > 1 and all(chance == tallest for _, chance in spread):  # A flat chart says nothing.
        note, bars = f"Your total: {span}, each as likely.", ()
    return SeenOdds(notes=(note,), spread=bars, brief=f"rolls {span}")


def _minus(number: int | str) -> str:
    return str(number).replace("-", "−")
