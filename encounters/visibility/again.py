"""A fighter's last attack, ready to be made again."""

from collections.abc import Iterable

from msgspec import Struct

from encounters.visibility.turn import SeenAction
from encounters.visibility.view import TableView
from rules.core.forms import Form


class Again(Struct, frozen=True):
    action: str
    words: tuple[str, ...]
    label: str
    target: str
    same: bool  # The target is the last one.
    how: str


def _target(view: TableView, fighter: str, form: Form, last: str) -> str:
    """The last target while they are a fit one, and then the nearest opponent."""
    bearings = view.bearings(fighter, form)
    aims = [option.fighter for field in form.fields for option in field.open if option.fighter in bearings]
    fit = [key for key in aims if bearings[key].active and not bearings[key].ally]
    return min(fit, key=lambda k: (k != last, not bearings[k].engaged, bearings[k].metres), default="")


def again(view: TableView, fighter: str, actions: Iterable[SeenAction]) -> Again | None:
    """It keeps the choices that a form remembers, where they are still legal, and so spends no Use."""
    last = view._loaded.table.fighters[fighter].passing.last_attack
    action = next((each for each in actions if last and each.useful and each.offer.word == last.action), None)
    if not (last and action and (target := _target(view, fighter, form := action.offer.form, last.target))):
        return None
    words = [option.word for field in form.fields for option in field.open if option.fighter == target]
    kept = [field for field in form.fields if field.style.remembered]
    for word in (option.word for field in kept for option in field.open if option.word in last.words):
        words += [word] if form.accepts([*words, word]) else []
    if not form.accepts(words):
        return None
    read = form.read(words)
    how = [
        f"{field.label} {option.label}" if option.number else option.label
        for field in kept
        for option in read.picked.get(field.name, ())
        if option.number or option.value
    ]
    offer = action.offer
    name, notes = view.sight.name(target), " · ".join([*how, offer.cost])
    return Again(offer.word, tuple(read), offer.label, name, target == last.target, notes)
