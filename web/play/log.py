"""The log as markup. It is built here and not in a template because a line has many small parts."""

from collections.abc import Iterable
from html import escape
from itertools import islice
from typing import Final

from django.utils.safestring import SafeString, mark_safe

from encounters.visibility import Line, SeenEntry, SeenPart, TableView
from rules.core.events import Die, Outcome
from web.direction import isolate_html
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
    return mark_safe("".join(isolate_html(_part(part)) for part in parts))


def _line(line: Line, reference: str) -> str:
    rule = escape(line.rule)
    link = f' <a class="rule" href="{reference}#{rule}" tabindex="-1">{rule}</a>'
    linked = reference and line.rule and line.kind not in ("turn", "round")
    return f'<p class="{line.kind}">{markup(line.parts)}{link if linked else ""}</p>'


@cached_markup
def _entry(entry: SeenEntry, reference: str = "") -> str:
    """With the reference's address, each line links to its rule."""
    lines = "".join(_line(line, reference) for line in entry.lines)
    if entry.undone:
        return f'<li class="undone"><span class="tag">Undone</span><del>{lines}</del></li>'
    return f'<li data-entry="{entry.id}">{lines}</li>'


def log_markup(view: TableView, most: int) -> str:
    """The newest first, so that nobody has to scroll to follow."""
    reference = url("reference", view.campaign)
    entries = "".join(_entry(entry, reference) for entry in islice(view.log(), most))
    if not entries:
        return '<p class="muted">Nothing has happened yet. Each roll will show here with its arithmetic.</p>'
    return f'<ol class="log plain">{entries}</ol>'


def latest_markup(view: TableView, *, with_dice: bool = False) -> str:
    """The last thing that happened, other than a turn passing."""
    for entry in view.log():
        if not entry.undone and (entry.has_dice if with_dice else entry.eventful):
            return f'<ol class="log plain">{_entry(entry)}</ol>'
    return ""
