"""The odds beside a choice or a roll, as one viewer may know them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Final, NamedTuple

from django.utils.safestring import SafeString
from msgspec.structs import replace

from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility import SeenQuestion, Viewer
from encounters.visibility.sight import Sight, sight_of
from rules.commands.play import Act, Answer
from rules.core.forms import Form
from rules.engine import game_of
from rules.odds.ahead import Next, odds, own_spread
from rules.odds.data import Odds, Spread
from web.play.forms import FormLayout, going_with
from web.render_cache import draw, url

_KEPT: Final = 500  # For one revision of a campaign.
_UNKNOWN: Final[Any] = object()
_MARKS: Final = {"success": "pass", "struggle": "partial", "failure": "fail"}


class Shown(NamedTuple):
    """One line of odds: the chances, or else the spread of the viewer's own total."""

    chances: tuple[tuple[str, str, str], ...] = ()  # Label, mark and percentage.
    notes: tuple[str, ...] = ()
    spread: tuple[tuple[str, str, int], ...] = ()  # Total, percentage and height in hundredths.
    title: str = ""
    brief: str = ""


def percent(chance: Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    return "<1%" if chance and not rounded else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def shown(
    snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, fighter: str, command: Next
) -> Shown | None:
    """For a command that `fighter` might give, or without one for the roll that they are asked for."""
    if not snapshot.campaign.show_odds or not viewer.controls(fighter):
        return None
    kept: dict[object, Any] = snapshot.once("odds", dict)
    if len(kept) > _KEPT:
        kept.clear()
    line_key, odds_key = (
        (loaded.encounter.pk, viewer.guide, fighter, command),
        (loaded.encounter.pk, command),
    )
    line: Shown | None = kept.get(line_key, _UNKNOWN)
    if line is not _UNKNOWN:
        return line
    # The Guide's screen and the player's need the same odds, though they may not be shown the same.
    if (found := kept.get(odds_key, _UNKNOWN)) is _UNKNOWN:
        found = kept[odds_key] = odds(loaded.table, command)
    sight = sight_of(loaded, viewer)
    if found and all(map(sight.knows, found.owners)):
        line = _chances(found, sight, fighter)
    else:
        spread = own_spread(loaded.table, fighter, command)
        line = _spread(spread) if spread else None
    kept[line_key] = line
    return line


def _chances(found: Odds, sight: Sight, fighter: str) -> Shown:
    def mark(tone: str) -> str:
        # What stops an attack is good news for the one who is attacked.
        return _MARKS[tone] if found.actor == fighter else "fail" if tone == "success" else "pass"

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
    return Shown(chances, tuple(notes), title=found.title, brief=briefs[0] if briefs else "")


def _spread(spread: Spread) -> Shown:
    tallest, mean = max(chance for _, chance in spread), sum(total * chance for total, chance in spread)
    bars = tuple((_minus(total), percent(p), max(2, int(100 * p / tallest))) for total, p in spread)
    note = f"Your total: {_minus(f'{float(mean):.1f}')} on average."
    return Shown(notes=(note,), spread=bars, brief=f"rolls {bars[0][0]} to {bars[-1][0]}")


def _minus(number: int | str) -> str:
    return str(number).replace("-", "−")


def _markup(lines: Iterable[tuple[str, Shown | None]]) -> SafeString:
    return draw("play/odds", lines=tuple((label, line) for label, line in lines if line))


def for_action(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, command: Act) -> SafeString:
    return _markup([("", shown(snapshot, loaded, viewer, command.fighter, command))])


def for_question(
    snapshot: Snapshot,
    loaded: LoadedEncounter,
    viewer: Viewer,
    asked: SeenQuestion,
    layout: FormLayout | None,
    words: tuple[str, ...],
) -> SafeString:
    """Where each button is an answer, each has its own line."""
    fighter = asked.fighter or loaded.table.stack[-1].fighter

    def line(said: tuple[str, ...] | None) -> Shown | None:
        return shown(snapshot, loaded, viewer, fighter, None if said is None else Answer(asked.fighter, said))

    if asked.form is None or layout is None:
        return _markup([("", line(None))])
    if not layout.buttons:
        return _markup([("", line(words))])
    return _markup((b.label, line(going_with(asked.form, b.word, words))) for b in layout.buttons)


def _preset(form: Form, layout: FormLayout | None) -> tuple[str, ...]:
    """The chips that start checked, less those that the browser will put away."""
    said = {button.word for button in layout.buttons} if layout else set()
    options = {option.word: option for field in form.fields for option in field.options}
    words = []
    groups = [
        group for group in (layout.groups if layout else ()) if group.kind != "route"
    ]  # It rolls nothing.
    for chip in (chip for group in groups for chip in group.chips):
        if chip.checked and not options[chip.word].unmet(said):
            said.add(chip.word)
            words.append(chip.word)
    return tuple(words)


def _box(address: str, viewer: Viewer, words: tuple[str, ...], inside: SafeString) -> SafeString:
    """The browser asks `address` again whenever the choices differ from `words`."""
    address += "?" if viewer.guide else "?as=player&"
    return draw("play/odds_box", address=address, said=",".join(sorted(words)), inside=inside)


def action_box(
    snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, command: Act, form: Form, layout: FormLayout
) -> str:
    rolls = game_of(loaded.table).rule_set.actions[command.action].rolls
    if not (snapshot.campaign.show_odds and rolls):
        return ""
    words = _preset(form, layout)
    inside = for_action(snapshot, loaded, viewer, replace(command, words=words))
    return _box(
        url("action-odds", snapshot.campaign.pk, command.fighter, command.action), viewer, words, inside
    )


def question_box(
    snapshot: Snapshot,
    loaded: LoadedEncounter,
    viewer: Viewer,
    asked: SeenQuestion,
    layout: FormLayout | None,
) -> str:
    if not snapshot.campaign.show_odds:
        return ""
    words = _preset(asked.form or Form(), layout)
    inside = for_question(snapshot, loaded, viewer, asked, layout, words)
    return _box(url("question-odds", snapshot.campaign.pk, loaded.encounter.pk), viewer, words, inside)


def in_brief(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, fighter: str, action: str) -> str:
    """For an action that is taken in one tap, and so has no form to show its odds in."""
    if not game_of(loaded.table).rule_set.actions[action].rolls:
        return ""
    line = shown(snapshot, loaded, viewer, fighter, Act(fighter, action))
    return line.brief if line else ""
