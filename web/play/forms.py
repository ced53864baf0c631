"""A rules form laid out as chips and buttons, and read back from a request."""

import json
from collections.abc import Iterable
from typing import Final

from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import replace

from encounters.visibility import SeenTable
from rules.core.forms import Field, Form, Need, Option, Route
from rules.core.game import Game
from rules.core.movement import threats
from rules.core.refusal import Refusal
from rules.core.scene import FARTHEST
from rules.core.table import Table
from rules.engine import game_of
from web.play.order import away, span

# The browser keeps the last choice in these fields, for each fighter and action.
_REMEMBERED: Final = ("target", "with", "boost", "response")


class Chip(Struct, frozen=True):
    word: str
    label: str
    note: str
    needs: str  # As JSON, so that the browser can hide what does not go with the choices so far.
    cost: int
    checked: bool
    fighter: str
    unlikely: bool  # An ally, or someone out of the fight: never picked for the player.


class Group(Struct, frozen=True):
    name: str
    label: str
    kind: str
    chips: tuple[Chip, ...]
    folded: tuple[Chip, ...]
    barred: tuple[tuple[str, str], ...]  # What cannot be picked, and why: each reason once.
    remembered: bool
    required: bool
    reach: str  # A route's allowance, in words.
    metres: float
    threats: str  # Whom a route may provoke.


class FormLayout(Struct, frozen=True):
    groups: tuple[Group, ...]
    buttons: tuple[Chip, ...]  # Each answers at once. With none, the form has one button that sends it.
    budget: int | None
    unit: str
    limit: int | None


def _needs(needs: tuple[Need, ...]) -> str:
    return json.dumps([need.words for need in needs], separators=(",", ":")) if needs else ""


def _is_buttons(form: Form, field: Field) -> bool:
    return field.kind == "one" and (field.name == "answer" or len(form.fields) == 1)


def _by_reason(options: Iterable[Option]) -> tuple[tuple[str, str], ...]:
    labels: dict[str, list[str]] = {}
    for option in options:
        labels.setdefault(option.barred, []).append(option.label)
    return tuple((", ".join(named), reason) for reason, named in labels.items())


def _with_retreat(field: Field, table: Table, seen: SeenTable, actor: str) -> Field:
    """On the line, a route can also lead straight away from the nearest opponent who is in sight."""
    if field.kind != "route" or table.scene.mode != "story" or not 0 < field.metres < FARTHEST:
        return field
    me = table.fighters[actor]
    gaps = [
        f.place[0] - me.place[0] for f in seen.fighters.values() if f.side != me.side and f.state == "active"
    ]
    if not gaps:
        return field
    word = f"by {field.metres if (min(gaps, key=abs) or sum(gaps)) < 0 else -field.metres:g}"
    try:
        game_of(table).ground.route(table, me, Route.parse([word]), field.metres)
    except Refusal:
        return field
    retreat = Option(word, "Back away", needs=field.needs, note=f"{field.metres:g} m")
    return replace(field, options=(*field.options, retreat))


def _threats(game: Game, seen: SeenTable, actor: str) -> str:
    return " or ".join(seen.sight.name(foe) for foe in threats(game, game[actor]) if seen.sight.sees(foe))


def lay_out(form: Form, table: Table, seen: SeenTable, actor: str, *, asked: bool = False) -> FormLayout:
    """A question's one real field becomes buttons, so that most answers are one tap."""
    game = game_of(table)
    me = table.fighters.get(actor)
    engaged = table.engaged(actor)

    def chip(option: Option, field: Field, checked: bool = False) -> Chip:
        note, other = option.note, seen.fighters.get(option.fighter)
        if other and me and other.id != actor:
            facts = ["ally" if other.side == me.side else other.condition.lower()]
            if table.fighting:
                facts.append("Engaged" if other.id in engaged else away(game.distance(me, game[other.id])))
            note = " · ".join(facts)
        elif option.cost and field.name != "boost" and field.name != "use":
            note = " · ".join(filter(None, (f"{option.cost} {form.unit}", note)))
        unlikely = bool(other and me and (other.side == me.side or other.state != "active"))
        needs = _needs(option.needs)
        return Chip(
            option.word,
            option.label,
            note,
            needs,
            option.cost,
            checked,
            option.fighter,
            unlikely,
        )

    def first(field: Field) -> str:
        if field.name == "target" and len(field.open) > 1 and field.open[0].fighter != actor:
            likely = [o for o in field.open if not chip(o, field).unlikely]
            return next(
                (o.word for o in sorted(likely, key=lambda o: bool(o.fighter) and o.fighter not in engaged)),
                "",
            )
        if field.kind == "route":
            return next((o.word for o in field.open if not chip(o, field).unlikely), "")
        if field.name == "effect" and field.open:  # So that confirming never throws a win away.
            return min(field.open, key=lambda option: option.cost).word
        if field.kind != "one" or not field.open:
            return ""
        return field.open[0].word if field.name == "response" else field.default or field.open[0].word

    groups, buttons = [], []
    for field in (_with_retreat(field, table, seen, actor) for field in form.fields):
        if asked and _is_buttons(form, field):
            buttons = [chip(option, field) for option in field.open]
        elif field.options or field.kind == "route":
            picked = first(field)
            chips = [chip(option, field, option.word == picked) for option in field.open]
            folding = field.name == "target" and any(one.checked and not one.unlikely for one in chips)
            groups.append(
                Group(
                    name=field.name,
                    label=field.label,
                    kind=field.kind,
                    chips=tuple(one for one in chips if not (folding and one.unlikely)),
                    folded=tuple(one for one in chips if folding and one.unlikely),
                    barred=_by_reason(o for o in field.options if o.barred and not chip(o, field).unlikely),
                    remembered=field.name in _REMEMBERED,
                    required=bool(field.empty),
                    reach=span(field.metres) if field.kind == "route" else "",
                    metres=field.metres,
                    threats=_threats(game, seen, actor) if field.kind == "route" else "",
                )
            )
    return FormLayout(tuple(groups), tuple(buttons), form.budget, form.unit, form.limit)


def words_in(data: QueryDict) -> tuple[str, ...]:
    """The words that a laid-out form sent. A typed distance wins over a chip."""
    words = [word for name in data if name.startswith("w-") for word in data.getlist(name) if word]
    if metres := data.get("metres", "").strip():
        words = [word for word in words if not word.startswith(("toward ", "by "))]
        words.append(f"by {'-' if data.get('way') == 'back' else ''}{metres}")
    if difficult := data.get("difficult", "").strip():
        words.append(f"difficult {difficult}")
    return tuple(words)


def going_with(form: Form, button: str, words: tuple[str, ...]) -> tuple[str, ...]:
    """Drop the choices that belong to a button other than the one that was pressed."""
    pressed = next((field for field in form.fields if _is_buttons(form, field)), None)
    others = {option.word for option in pressed.options} - {button} if pressed else set()
    kept = [button]
    for field in form.fields:
        if any(others.issuperset(need.words) for need in field.needs):
            words = tuple(
                word for word in words if word.partition(" ")[0] not in ("to", "by", "toward", "difficult")
            )
        for option in field.options:
            if any(others.issuperset(need.words) for need in option.needs):
                words = tuple(word for word in words if word != option.word)
    return (*kept, *words)
