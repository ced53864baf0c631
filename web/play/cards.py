"""A card of the log as markup. It is built here and not in a template because a line has many small parts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby, takewhile
from typing import Final

from django.utils.safestring import SafeString, mark_safe

from encounters.visibility import Line, SeenPart
from encounters.visibility.cards import Card, has_dice, names, outcome
from encounters.visibility.lines import Named
from rules.core.events import Die, Outcome
from rules.reference import log_roles
from web.direction import isolate_html

_MARKS: Final = {"success": "pass", "struggle": "partial", "failure": "fail"}
_SHAPES: Final = (4, 6, 8, 10, 12, 20)


def _part(part: SeenPart) -> str:
    if isinstance(part, str):
        return escape(part)
    if isinstance(part, Die):
        state = "discarded" if part.discarded else part.score
        shape = part.sides if part.sides in _SHAPES else 20
        label = f"d{part.sides}: {part.face} {state}".strip()
        wide = " wide" if part.face >= 100 else ""
        return f'<span class="die d{shape}{wide} {state}" role="img" title="{label}">{part.face}</span>'
    if isinstance(part, Outcome):
        return f'<span class="mark {_MARKS[part.tone]}">{escape(part.word)}</span>'
    return f"<b>{escape(part.text)}</b>"


def markup(parts: Iterable[SeenPart]) -> SafeString:
    return mark_safe("".join(isolate_html(_part(part)) for part in parts))


def _lead(line: Line) -> list[SeenPart]:
    """Who did what to whom: all that comes before the dice or the outcome."""
    lead = list(takewhile(lambda part: isinstance(part, str | Named), line.parts))
    if len(lead) < len(line.parts) and lead and isinstance(last := lead[-1], str):
        lead[-1] = "" if last.startswith(". ") else last.rstrip(":. ")
    return lead


def _throws(line: Line) -> Iterator[tuple[Named | None, list[SeenPart]]]:
    """Each run of dice, and who threw it. Of a reroll, only the new dice count."""
    throws: dict[Named | None, list[SeenPart]] = {}
    who: Named | None = None
    between: list[SeenPart] = []
    for dice, run in groupby(line.parts, lambda part: isinstance(part, Die)):
        parts = list(run)
        if dice:
            summed = who in throws and between in ([" + "], [" − "])
            throws[who] = [*throws[who], *between, *parts] if summed else parts
        else:
            between = parts
            who = next((part for part in between if isinstance(part, Named)), who)
    return iter(throws.items())


def _tail(line: Line) -> Sequence[SeenPart]:
    """What follows the dice, which for a roll with no outcome is its result."""
    tail = line.parts[max(at for at, part in enumerate(line.parts) if isinstance(part, Die)) + 1 :]
    return [tail[0].lstrip(".,:"), *tail[1:]] if tail and isinstance(tail[0], str) else tail


def _brief(line: Line) -> str:
    """A line without its arithmetic."""
    if not ((result := outcome(line)) and has_dice(line)):
        return markup(line.parts)
    dice = [die for _, thrown in _throws(line) for die in thrown]
    return markup([*_lead(line), ": ", *dice, " ", result])


def roll_markup(line: Line) -> SafeString:
    """One fighter's part in a roll that several make: their name, their dice and how it went."""
    if not ((result := outcome(line)) and has_dice(line)):
        return markup(line.parts)
    who, dice = next(_throws(line))
    return mark_safe(
        f'{markup([who] if who else [])} <span class="dice">{markup(dice)}</span> {markup([result])}'
    )


def _hand(dice: Iterable[SeenPart], who: Named | None) -> str:
    label = f"<small>{markup([who])}</small>" if who else ""
    return f'<span class="hand"><span class="dice">{markup(dice)}</span>{label}</span>'


def _tray(lines: Iterable[Line], result: str) -> str:
    throws = dict(throw for line in lines for throw in _throws(line))
    hands = [_hand(dice, who if len(throws) > 1 else None) for who, dice in throws.items()]
    return f'<span class="tray">{"".join(hands)} <span class="verdict">{result}</span></span>'


def _roll_call(title: str, lines: Sequence[Line]) -> str:
    """Each one's dice, and their total if the reader may know it. The bonus is in the working."""
    hands = []
    for line in filter(has_dice, lines):
        (who, dice), last = next(_throws(line)), line.parts[-1]
        total = last.replace("=", "→") if isinstance(last, str) and last.startswith(" = ") else ""
        hands.append(_hand([*dice, total], who))
    after = "".join(f'<span class="then">{_brief(line)}</span> ' for line in lines if not has_dice(line))
    return f'<span class="deed">{title}</span> <span class="tray">{" ".join(hands)}</span> {after}'


def _face(card: Card) -> str:
    head, *rest = card.lines
    if head.rule in log_roles.ROLL_CALLS and has_dice(head) and any(map(has_dice, rest)):
        return _roll_call(log_roles.ROLL_CALLS[head.rule], card.lines)
    verdict, tray, title = card.verdict, "", _lead(head)
    if verdict and (result := outcome(verdict)):
        at = card.lines.index(verdict)
        rolls = [line for line in card.lines[:at] if not outcome(line)]
        tray = _tray([*rolls, verdict], markup([result]))
        rest = [
            line for index, line in enumerate(rest, 1) if line is not verdict and _shown(line, index > at)
        ]
    elif has_dice(head) and not any(map(has_dice, rest)):
        tray = _tray([head], f"<small>{markup(_tail(head))}</small>")
    elif has_dice(head) and outcome(head):
        return "".join(f'<span class="then">{_brief(line)}</span> ' for line in card.lines)
    else:
        title = list(head.parts)
    # A call has said what everyone rolls, and what for.
    brief = roll_markup if head.kind == "ruling" and head.rule in log_roles.GROUPS else _brief
    after = "".join(f'<span class="then">{brief(line)}</span> ' for line in rest)
    return f'<span class="deed">{markup(title)}</span> {tray} {after}'


def _shown(line: Line, after_verdict: bool) -> bool:
    """What leads up to the verdict is working, and so is a sum that names nobody."""
    return bool(outcome(line) or (after_verdict and names(line)))


def _working(card: Card, reference: str) -> str:
    def link(line: Line) -> str:
        linked = reference and line.rule
        return f' <a class="rule" href="{reference}#{escape(line.rule)}">Rule</a>' if linked else ""

    if len(card.lines) == 1 and not has_dice(line := card.lines[0]) and not outcome(line):
        return f"<p>{link(line)}</p>"
    return "".join(f"<p>{markup(line.parts)}{link(line)}</p>" for line in card.lines)


def named_in(lines: Iterable[Line]) -> str:
    """Their ids, by which a sheet tells what concerns it."""
    named = (part.fighter for line in lines for part in line.parts if isinstance(part, Named))
    return " ".join(filter(None, dict.fromkeys(named)))


def card_id(card: Card) -> str:
    return "card-{}-{}".format(*card.key)


def _classes(card: Card) -> str:
    result = card.verdict and outcome(card.verdict)
    tone = "undone" if card.undone else f"ends-{_MARKS[result.tone]}" if result else ""
    slight = len(card.lines) == 1 and not (result or has_dice(card.lines[0]))
    shape = "" if card.divider else "event slight" if slight else "event"
    return " ".join(filter(None, (shape, card.lines[0].kind, tone)))


@lru_cache(maxsize=2048)
def card_markup(card: Card, reference: str) -> SafeString:
    """With the reference's address, a tap opens the arithmetic and a link to each line's rule."""
    name, inside = card_id(card), markup(card.lines[0].parts) if card.divider else _face(card)
    if card.undone:
        inside = f'<span class="tag">Undone</span> <del>{inside}</del>'
    if not card.divider:
        working = f'<div class="working">{_working(card, reference)}</div>'
        inside = f'<details id="{name}-more"><summary class="face">{inside}</summary>{working}</details>'
    return mark_safe(
        f'<li id="{name}" class="{_classes(card)}" data-names="{named_in(card.lines)}">{inside}</li>'
    )


@lru_cache(maxsize=512)
def face_markup(card: Card) -> str:
    """A card's face alone, to show outside the log."""
    return f'<p class="face {_classes(card)}" data-card="{card_id(card)}">{_face(card)}</p>'
