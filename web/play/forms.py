"""A rules form laid out as chips and buttons, and read back from a request."""

import json
from collections.abc import Iterable

from django.http import QueryDict
from msgspec import Struct

from encounters.visibility import TableView
from encounters.visibility.turn import Bearing
from rules.core.forms import ROUTE_HEADS, Field, Form, Need, Option
from rules.core.looks import Style
from rules.core.scene import span
from rules.maps import ground_of
from rules.maps.mapped import Mapped
from web.play.order import away


class Chip(Struct, frozen=True):
    word: str
    label: str
    note: str
    needs: str  # As JSON, so that the browser can hide what does not go with the choices so far.
    cost: int
    checked: bool
    fighter: str
    unlikely: bool  # On the wrong side for this, or out of the fight: never picked for the player.
    warning: str


class Group(Struct, frozen=True):
    name: str
    label: str
    kind: str
    chips: tuple[Chip, ...]
    folded: tuple[Chip, ...]
    barred: tuple[tuple[str, str], ...]  # What cannot be picked, and why: each reason once.
    style: Style
    required: bool
    reach: str  # A route's allowance, in words.
    metres: float
    threats: str  # Whom a route may provoke.
    needs: str  # A route's, as a chip's are.
    most: int
    side: int  # Of a map's cell, in metres, so that the browser can name a place.


class FormLayout(Struct, frozen=True):
    groups: tuple[Group, ...]
    buttons: tuple[Chip, ...]  # Each answers at once. With none, the form has one button that sends it.
    budget: int | None
    unit: str
    limit: int | None


def _needs(needs: tuple[Need, ...]) -> str:
    return json.dumps([need.words for need in needs], separators=(",", ":")) if needs else ""


def _is_buttons(form: Form, field: Field) -> bool:
    return field.kind == "one" and (field.style.buttons or len(form.fields) == 1)


def _is_typed(field: Field, view: TableView) -> bool:
    """Places count only in a fight."""
    return field.most > 1 if field.kind == "number" else field.kind == "place" and view.seen.fighting


def _by_reason(options: Iterable[Option]) -> tuple[tuple[str, str], ...]:
    labels: dict[str, list[str]] = {}
    for option in options:
        labels.setdefault(option.barred, []).append(option.label)
    return tuple((", ".join(named), reason) for reason, named in labels.items())


def _whereabouts(other: Bearing) -> str:
    who = "ally" if other.ally else other.condition.lower()
    return who if other.metres is None else f"{who} · {'Engaged' if other.engaged else away(other.metres)}"


def lay_out(form: Form, view: TableView, actor: str, *, asked: bool = False) -> FormLayout:
    """A question's one real field becomes buttons, so that most answers are one tap."""
    bearings, ground = view.bearings(actor, form), ground_of(view.seen.scene)

    def unlikely(option: Option, field: Field) -> bool:
        other = bearings.get(option.fighter)
        if field.style.preset == "ally":
            return option.fighter != actor and not (other and other.ally)
        return other is not None and (other.ally or not other.active)

    def apart(option: Option) -> bool:
        """Someone out of sight is listed only when Engaged."""
        return option.fighter in bearings and not bearings[option.fighter].engaged

    def chip(option: Option, field: Field, checked: bool = False) -> Chip:
        note = option.note
        if option.fighter in bearings and option.fighter != actor:
            note = _whereabouts(bearings[option.fighter])
        elif option.cost and field.style.priced:
            note = " · ".join(filter(None, (f"{option.cost} {form.unit}", note)))
        needs, odd = _needs(option.needs), unlikely(option, field)
        return Chip(
            option.word, option.label, note, needs, option.cost, checked, option.fighter, odd, option.warning
        )

    def first(field: Field) -> str:
        options, preset = field.open, field.style.preset
        likely = [option for option in options if not unlikely(option, field)]
        if preset == "opponent" and len(options) > 1 and options[0].fighter != actor:
            return min(likely, key=apart).word if likely else ""
        if field.kind == "route" or preset == "ally":
            return likely[0].word if likely else ""
        if preset == "cheapest" and options:
            return min(options, key=lambda option: option.cost).word
        if not (field.kind == "one" or field.most) or not options:
            return ""
        return options[0].word if preset == "first" else field.default or options[0].word

    def group(field: Field) -> Group:
        picked, route = first(field), field.kind == "route"
        chips = [chip(option, field, option.word == picked) for option in field.open]
        sided = field.style.preset in ("opponent", "ally")
        folding = sided and any(one.checked and not one.unlikely for one in chips)
        return Group(
            name=field.name,
            label=field.label,
            kind=field.kind,
            chips=tuple(one for one in chips if not (folding and one.unlikely)),
            folded=tuple(one for one in chips if folding and one.unlikely),
            barred=_by_reason(one for one in field.options if one.barred and not unlikely(one, field)),
            style=field.style,
            required=bool(field.empty) and field.kind != "any",
            reach=span(field.metres, view.seen.scene.mode) if route and not view.seen.exploring else "",
            metres=field.metres,
            threats=" or ".join(view.threats(actor)) if route else "",
            needs=_needs(field.needs),
            most=field.most,
            side=ground.side if isinstance(ground, Mapped) else 0,
        )

    groups, buttons = [], []
    for field in view.with_retreats(actor, form).fields:
        if asked and _is_buttons(form, field):
            buttons = [chip(option, field) for option in field.open]
        elif field.options or field.kind == "route" or _is_typed(field, view):
            groups.append(group(field))
    return FormLayout(tuple(groups), tuple(buttons), form.budget, form.unit, form.limit)


def words_in(data: QueryDict) -> tuple[str, ...]:
    """The words that a laid-out form sent. A typed distance wins over a chip."""
    words = [word for name in data if name.startswith("w-") for word in data.getlist(name) if word]
    if metres := data.get("metres", "").strip():
        words = [word for word in words if not word.startswith(("toward ", "by "))]
        words.append(f"by {'-' if data.get('way') == 'back' else ''}{metres}")
    for head in ("difficult", "at", "amount"):
        if typed := data.get(head, "").strip():
            words.append(f"{head} {typed}")
    return tuple(words)


def going_with(form: Form, button: str, words: tuple[str, ...]) -> tuple[str, ...]:
    """Drop the choices that belong to a button other than the one that was pressed."""
    pressed = next((field for field in form.fields if _is_buttons(form, field)), None)
    others = {option.word for option in pressed.options} - {button} if pressed else set()
    kept = [button]
    for field in form.fields:
        if any(others.issuperset(need.words) for need in field.needs):
            words = tuple(word for word in words if word.partition(" ")[0] not in ROUTE_HEADS)
        for option in field.options:
            if any(others.issuperset(need.words) for need in option.needs):
                words = tuple(word for word in words if word != option.word)
    return (*kept, *words)
