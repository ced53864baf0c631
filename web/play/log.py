"""The log as markup. It is built here and not in a template because a line has many small parts."""

from collections.abc import Iterable
from html import escape
from typing import Final

from django.utils.safestring import SafeString, mark_safe

from encounters.read import Logged
from encounters.visibility import Line, SeenPart, Sight, seen_lines, seen_log
from rules.core.events import Die, Event, Outcome
from web.render_cache import cached_markup, url

_MARKS: Final = {"success": "pass", "struggle": "partial", "failure": "fail"}
_SHAPES: Final = (4, 6, 8, 10, 12, 20)


def _part(part: SeenPart) -> str:
    if isinstance(part, str):
        return escape(part)
    if isinstance(part, Die):
        state = "discarded" if part.discarded else part.score
        shape = part.sides if part.sides in _SHAPES else 20
        label = f"d{part.sides}: {part.face} {state}".strip()
        return f'<span class="die d{shape} {state}" role="img" title="{label}">{part.face}</span>'
    if isinstance(part, Outcome):
        return f'<span class="mark {_MARKS[part.tone]}">{escape(part.word)}</span>'
    return f"<b>{escape(part.text)}</b>"


def markup(parts: Iterable[SeenPart]) -> SafeString:
    return mark_safe("".join(map(_part, parts)))


def _line(line: Line, reference: str) -> str:
    rule = escape(line.rule)
    link = f' <a class="rule" href="{reference}#{rule}" tabindex="-1">{rule}</a>'
    linked = reference and line.rule and line.kind not in ("turn", "round")
    return f'<p class="{line.kind}">{markup(line.parts)}{link if linked else ""}</p>'


@cached_markup
def _lines(sight: Sight, events: tuple[Event, ...], reference: str) -> str:
    return "".join(_line(line, reference) for line in seen_lines(sight, events))


def entry_markup(sight: Sight, entry: Logged, campaign: int = 0) -> SafeString:
    """With a campaign, each line links to its rule. It is empty if the viewer may see none of it."""
    lines = _lines(sight, tuple(entry.events), url("reference", campaign) if campaign else "")
    if not lines:
        return mark_safe("")
    if entry.undone:
        return mark_safe(f'<li class="undone"><span class="tag">Undone</span><del>{lines}</del></li>')
    return mark_safe(f'<li data-entry="{entry.id}">{lines}</li>')


def log_markup(sight: Sight, log: list[Logged], campaign: int, most: int) -> str:
    """The newest first, so that nobody has to scroll to follow."""
    entries: list[str] = []
    for entry in reversed(seen_log(sight, log)):
        if len(entries) < most and (shown := entry_markup(sight, entry, campaign)):
            entries.append(shown)
    if not entries:
        return '<p class="muted">Nothing has happened yet. Each roll will show here with its arithmetic.</p>'
    return f'<ol class="log plain">{"".join(entries)}</ol>'


def latest_markup(sight: Sight, log: list[Logged], *, with_dice: bool = False) -> str:
    """The last thing that happened, other than a turn passing."""
    for entry in reversed(seen_log(sight, log)):
        shown = "" if entry.undone else entry_markup(sight, entry)
        if (
            ('class="die ' in shown)
            if with_dice
            else ('<p class="">' in shown or '<p class="ruling">' in shown)
        ):
            return f'<ol class="log plain">{shown}</ol>'
    return ""
