"""A pack as plain data, its limits, and what can be wrong with one."""

from typing import Annotated, Any, Final, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.ability import ConditionEntry, Counter, Item, Part, Skill
from rules.core.catalog import Armament, Technique
from rules.core.fighter import Fighter
from rules.core.house import House, Rules
from rules.core.limits import MAX_COUNTER

MAX_BYTES: Final = 4_000_000
MAX_DEPTH: Final = 12
MAX_ENTRIES: Final = 2000  # Of each kind.
MAX_FIELDS: Final = 200
MAX_CASES: Final = 500
MAX_VERSION: Final = 20  # Characters.

# The heading of each kind of entry in a file, and where a `Pack` keeps it. Each may name those before it.
KINDS: Final = {
    "field": "fields",
    "armament": "armaments",
    "condition": "conditions",
    "ability": "abilities",
    "item": "items",
    "build": "builds",
    "foe": "foes",
}


class Fault(NamedTuple):
    entry: str  # Such as: ability “Mend”. It is empty at the top of the file.
    key: str
    cause: str

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.entry, self.key and f"key {self.key}")))
        return f"{where}: {self.cause}" if where else self.cause


class BadPack(ValueError):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class SheetField(Part, frozen=True, kw_only=True):
    name: str
    slug: str = ""
    kind: Literal["text", "skill", "counter"] = "text"
    maximum: Annotated[int, Meta(ge=0, le=MAX_COUNTER)] = 3
    refill: Literal["rest", "downtime", "never"] = "rest"


class Sheet(NamedTuple):
    """A starter build or a foe. The fighter's id is its slug."""

    fighter: Fighter  # Shared: copy it before changing it.
    writings: dict[str, Any]  # Notes, a calling and so on, by the names of a character's columns.
    pitch: str = ""

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def slug(self) -> str:
        return self.fighter.id


Entry = SheetField | Armament | ConditionEntry | Technique | Item | Sheet


class Pack(Struct, kw_only=True):
    name: str
    version: str = "1"
    credit: str = ""
    about: str = ""
    rules: str = ""  # Empty leaves a campaign's rule set alone, as None does its Control switch.
    control: bool | None = None
    house: dict[str, Any] = {}  # Only the settings that it gives, as JSON.
    prices: dict[str, int] = {}
    fields: dict[str, SheetField] = {}
    armaments: dict[str, Armament] = {}
    conditions: dict[str, ConditionEntry] = {}
    abilities: dict[str, Technique] = {}
    items: dict[str, Item] = {}
    builds: dict[str, Sheet] = {}
    foes: dict[str, Sheet] = {}
    cases: list[Any] = []

    def entries(self, kind: str) -> dict[str, Any]:
        entries: dict[str, Any] = getattr(self, KINDS[kind])
        return entries

    @property
    def contents(self) -> str:
        """Such as "1 ability, 2 foes"."""
        counts = [(kind, name, len(self.entries(kind))) for kind, name in KINDS.items()]
        counts[:0] = [("setting", "settings", len(self.house)), ("price", "prices", len(self.prices))]
        parts = [f"{number} {one if number == 1 else many}" for one, many, number in counts if number]
        return ", ".join([f"the {self.rules} rule set"] * bool(self.rules) + parts) or "nothing yet"

    def over(self, base: "Pack") -> "Pack":
        """This pack with the entries of another beneath its own."""
        return replace(
            self, **{name: base.entries(kind) | self.entries(kind) for kind, name in KINDS.items()}
        )

    def as_rules(self, name: str = "combined", control: bool = False, house: House = House()) -> Rules:  # noqa: B008
        """Rules with this pack's conditions, skills and counters."""
        fields = self.fields.values()
        return Rules(
            name,
            control,
            house,
            tuple(self.conditions.values()),
            tuple(Skill(slug=each.slug, name=each.name) for each in fields if each.kind == "skill"),
            tuple(
                Counter(slug=each.slug, name=each.name, maximum=each.maximum, refill=each.refill)
                for each in fields
                if each.kind == "counter"
            ),
        )
