"""What a fighter may say. An action or an answer is a list of words, such as "target 7" and "boost 1".

The buttons, the API, the autopilot and the validation all read the same form. A word is never taken apart:
the option that it names carries its meaning, and only a route is parsed, into a `Route`.
"""

import math
import re
from collections.abc import Container, Iterable, Mapping
from typing import Final, Literal, NamedTuple

from msgspec import Struct

from rules.core.looks import ANSWER, Style
from rules.core.refusal import Refusal, refuse

PASS: Final = "pass"
ROUTE_HEADS: Final = ("to", "by", "toward", "difficult")
_TYPED: Final = {"place": "at", "number": "amount"}


class Need(Struct, frozen=True):
    """One of these words, from an earlier field, must be said too."""

    words: tuple[str, ...]
    why: str


class Spend(NamedTuple):
    """What an option takes from a pool, and how much there is for all the options together."""

    pool: str  # Its name.
    amount: int
    of: int


class Area(Struct, frozen=True):
    shape: Literal["burst", "cone"]
    metres: int


class Option(Struct, frozen=True):
    """One word that may be said, with what it means and what it costs."""

    word: str
    label: str  # Empty when it stands for `fighter`, whom each viewer knows by their own name.
    barred: str = ""
    needs: tuple[Need, ...] = ()
    cost: int = 0  # Counted against the form's budget.
    note: str = ""
    rule: str = ""
    fighter: str = ""
    value: str = ""  # The key that it stands for, as "shield-2" in "with shield-2".
    number: int = 0  # Or the number, as 2 in "boost 2".
    spends: tuple[Spend, ...] = ()
    warning: str = ""  # It is legal, but likely a waste, so a screen says this first.

    def unmet(self, said: Container[str]) -> str:
        for need in self.needs:
            for word in need.words:
                if word in said:
                    break
            else:
                return need.why
        return ""


class Field(Struct, frozen=True):
    """One part of a form.

    `one` takes one option, by default the first that is legal; `maybe` one or none; `any` several.

    A `route` takes "to X" (on a map, "to X,Y"), "by METRES" or "toward FIGHTER", and "difficult METRES".
    A `place` may take "at X" (on a map, "at X,Y"), and a `number` "amount N", which is 1 by default.
    """

    name: str
    label: str
    options: tuple[Option, ...] = ()
    kind: Literal["one", "maybe", "any", "route", "place", "number"] = "one"
    default: str = ""
    empty: str = ""  # If set, the form cannot be used without an open option here, for this reason.
    metres: float = 0  # How far a route may go.
    needs: tuple[Need, ...] = ()  # A route's.
    style: Style = Style()
    most: int = 0  # The highest `number`. For `any`, it makes it take from one option up to this many.

    @property
    def open(self) -> list[Option]:
        return [option for option in self.options if not option.barred]


class Route(Struct, frozen=True):
    """Where a move is to go: towards a fighter, to a place, or so many metres along x."""

    toward: str = ""
    x: float | None = None
    y: float | None = None  # Only on a map. Without it, the mover keeps their own.
    by: float | None = None
    difficult: float | None = None  # How many of its metres are difficult, where no map says so.

    @classmethod
    def parse(cls, words: Iterable[str]) -> "Route":
        said = {head: rest for head, _, rest in (word.partition(" ") for word in words) if rest}
        x, comma, y = said.get("to", "").partition(",")
        return cls(
            said.get("toward", ""),
            metres(x) if "to" in said else None,
            metres(y) if comma else None,
            metres(said["by"]) if "by" in said else None,
            metres(said["difficult"]) if "difficult" in said else None,
        )


class Words(tuple[str, ...]):
    """What was said, as `Form.read` found it. Its meaning is asked for by the name of the field."""

    picked: Mapping[str, list[Option]] = {}
    route = Route()
    place: tuple[float, float | None] | None = None
    amount = 1

    @property
    def target(self) -> str:
        picked = self.picked.get("target")
        return picked[0].fighter if picked else ""

    def value(self, field: str) -> str:
        picked = self.picked.get(field)
        return picked[0].value if picked else ""

    def values(self, field: str) -> list[str]:
        return [option.value for option in self.picked.get(field, ())]

    def number(self, field: str) -> int:
        picked = self.picked.get(field)
        return picked[0].number if picked else 0


NO_WORDS: Final = Words()


class Form(Struct, frozen=True):
    """The words that are legal for one action or answer."""

    fields: tuple[Field, ...] = ()
    budget: int | None = None
    unit: str = "AD"
    limit: int | None = None  # How many options with a cost may be taken.
    routine: bool = False  # Its default is as good as any other answer, so nobody is interrupted.
    intent: Literal["helps", "harms", ""] = ""  # What it means for its targets, if that is known.
    area: Area | None = None  # `rules.engine.taken` says whom it would take.

    @property
    def real(self) -> bool:
        """Whether there are two or more answers."""
        for field in self.fields:
            if len(field.open) > (field.kind == "one") or (field.kind == "route" and not field.needs):
                return True
        return False

    @property
    def barred(self) -> str:
        for field in self.fields:
            if field.empty and not field.open:
                reasons = {option.barred for option in field.options}
                return reasons.pop() if len(reasons) == 1 else field.empty
        return ""

    def read(self, words: Iterable[str]) -> Words:
        """Check what was said, and fill in the defaults."""
        if not (words or self.fields):
            return NO_WORDS
        left = dict.fromkeys(words)
        said: list[str] = []
        paid: list[Option] = []
        picked: dict[str, list[Option]] = {}
        route: list[str] = []
        typed: dict[str, str] = {}
        for field in self.fields:
            if field.kind == "route":
                route = _route(field, left, said)
            elif field.kind in _TYPED:
                typed |= _typed(field, left)
            elif options := _picked(field, left, said):
                picked[field.name] = picked[field.name] + options if field.name in picked else options
                for option in options:
                    left.pop(option.word, None)
                    said.append(option.word)
                    if option.cost or option.spends:
                        paid.append(option)
        for word in left:
            raise Refusal(f"“{word[:40]}” is not on offer here.")
        self._check_spending(paid)
        read = Words([*said, *route, *map(" ".join, typed.items())] if route or typed else said)
        if "at" in typed:
            x, comma, y = typed["at"].partition(",")
            read.place = metres(x), metres(y) if comma else None
        if "amount" in typed:
            read.amount = int(typed["amount"])
        read.picked = picked
        if route:
            read.route = Route.parse(route)
        return read

    def _check_spending(self, taken: list[Option]) -> None:
        cost = costly = 0
        for option in taken:
            cost, costly = cost + option.cost, costly + bool(option.cost)
        if self.budget is not None and cost > self.budget:
            raise Refusal(f"That costs {cost} {self.unit}, and you have {self.budget} to spend.")
        if self.limit is not None and costly > self.limit:
            raise Refusal(f"You may pick only {self.limit} of these.")
        spent: dict[str, int] = {}
        for option in taken:
            for pool, amount, of in option.spends:
                spent[pool] = spent.get(pool, 0) + amount
                if spent[pool] > of:
                    raise Refusal(f"{option.label} costs {amount} {pool} on top of what you are paying.")

    def accepts(self, words: Iterable[str]) -> bool:
        try:
            self.read(words)
        except Refusal:
            return False
        return True


NO_FORM: Final = Form()


def _picked(field: Field, asked: dict[str, None], said: list[str]) -> list[Option]:
    picked = [option for option in field.options if option.word in asked] if asked else []
    if picked:
        if len(picked) > 1 and field.kind != "any":
            raise Refusal(f"{field.label}: pick only one.")
        for option in picked:
            if reason := option.barred or (option.needs and option.unmet(said)):
                raise Refusal(reason)
        if field.most and len(picked) > field.most:
            raise Refusal(f"{field.label}: pick at most {field.most}.")
        return picked
    if not (field.kind == "one" or field.most):
        return picked
    first = None
    for option in field.options:
        if not option.barred and not (option.needs and option.unmet(said)):
            if option.word == field.default or not field.default:
                return [option]
            first = first or option
    if first is None:
        refuse(field.empty)
    return [first] if first else []


def _typed(field: Field, asked: dict[str, None]) -> dict[str, str]:
    """The word of a `place` or a `number`, if one is said, as its head and the rest."""
    head = _TYPED[field.kind]
    for word in asked:
        if word.startswith(f"{head} "):
            del asked[word]
            rest = word.removeprefix(f"{head} ")
            if field.kind == "number" and not (
                re.fullmatch("[0-9]{1,9}", rest) and 0 < int(rest) <= field.most
            ):
                raise Refusal(f"{field.label}: give a whole number from 1 to {field.most}.")
            return {head: rest}
    return {}


def _route(field: Field, asked: dict[str, None], said: list[str]) -> list[str]:
    route = [word for word in asked if word.partition(" ")[0] in ROUTE_HEADS]
    heads = [word.partition(" ")[0] == "difficult" for word in route]
    if len(heads) != len(set(heads)):
        raise Refusal("Give one place to move to.")
    for word in route:
        refuse(Option(word, "", needs=field.needs).unmet(said))
        del asked[word]
    return route


def whether(word: str, yes: str, no: str, barred: str = "") -> Field:
    """A yes or a no; no is the default."""
    return Field(
        "answer", "Your answer", (Option(word, yes, barred), Option(PASS, no)), default=PASS, style=ANSWER
    )


def metres(text: str) -> float:
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Refusal(f"“{text[:20]}” is not a number of metres.")
    return round(number, 2)
