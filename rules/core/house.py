"""House rules: the settings that a campaign may change, with their defaults and limits."""

import re
from functools import lru_cache
from operator import attrgetter
from typing import Any, Final, NamedTuple

from msgspec import Struct, json

from rules.core.ability import ConditionEntry, Counter, Skill
from rules.core.catalog import ATTRIBUTES
from rules.core.events import title
from rules.core.fighter import ACTION_DICE, Pairs


class House(Struct, frozen=True, kw_only=True, cache_hash=True):
    major_actions: int = 2
    band: int = 5
    rest_life: int = 1
    rest_wounds: int = 2
    fail_up_to: int = 2
    struggle_up_to: int = 4
    life_per_stamina: int = 1
    hit_from: int = 4
    critical_from: int = 6
    proactive_uses: int = 2
    wound_offset: int = 2
    wound_table: tuple[int, ...] = ()  # Wounds for Wound Margins 1, 2, 3...; the last holds beyond.
    resister_vigor: bool = False
    impact_divisor: int = 3
    extra_holder: int = 2
    effort_bonus: int = 2
    guard_per_protection: int = 3
    check_easy: int = 1
    check_standard: int = 2
    check_hard: int = 3
    check_heroic: int = 4
    exchange_die: int = 6
    order_dice: str = "2d6"
    contest_dice: str = "2d6"
    open_clash: bool = True
    continuation: bool = True
    pairs: Pairs = Pairs()

    def value(self, name: str) -> Any:
        """A setting by its key in `SETTINGS`, such as "pairs.guard"."""
        return attrgetter(name)(self)

    def changes(self) -> dict[str, Any]:
        """The fields that are not at their defaults, as plain values."""
        mine, usual = (json.decode(json.encode(house)) for house in (self, House()))
        return {name: mine[name] for name in usual if mine[name] != usual[name]}

    def pool(self, dice: int) -> tuple[int, ...]:
        """The sides of that many Exchange dice."""
        return (self.exchange_die,) * dice


class Rules(Struct, frozen=True):
    """What a campaign plays by. Combined has Control whatever the switch says."""

    name: str = "combined"
    control: bool = False
    house: House = House()
    conditions: tuple[ConditionEntry, ...] = ()
    skills: tuple[Skill, ...] = ()
    counters: tuple[Counter, ...] = ()

    def condition(self, slug: str) -> ConditionEntry | None:
        return next((entry for entry in self.conditions if entry.slug == slug), None)

    def counter(self, slug: str) -> Counter | None:
        return next((each for each in self.counters if each.slug == slug), None) if self.counters else None

    def name_of(self, slug: str) -> str:
        """The name of a score, pool, counter, condition or kind of roll."""
        own: tuple[Skill | Counter | ConditionEntry, ...] = (*self.skills, *self.counters, *self.conditions)
        return next((entry.name for entry in own if entry.slug == slug), title(slug))


class Setting(NamedTuple):
    rule: str
    label: str
    low: int = 0
    high: int = 0
    between_fights: bool = False  # T12: it cannot change while a fight is on.


SETTINGS: Final = {
    "order_dice": Setting("T2", "Dice for the order", between_fights=True),
    "major_actions": Setting("T3", "Major Actions in a turn", 1, 6),
    "band": Setting("T5", "Metres in one band of forced movement", 1, 30),
    "rest_life": Setting("T9", "Life healed by a Rest", 0, 99),
    "rest_wounds": Setting("T9", "Wounds healed by a Rest", 0, 30),
    **{
        f"pairs.{defence}": Setting(
            "K1", f"Attributes behind {title(defence)} and the {title(die)} die", between_fights=True
        )
        for defence, die in zip(Pairs.__struct_fields__, ACTION_DICE, strict=True)
    },
    "fail_up_to": Setting("K8", "An unopposed roll fails up to", 0, 11),
    "struggle_up_to": Setting("K8", "An unopposed roll struggles up to", 0, 11),
    "life_per_stamina": Setting("B11", "Life for each point of maximum Stamina", 1, 20),
    "exchange_die": Setting("X2", "Sides of an Exchange die", 4, 12, between_fights=True),
    "hit_from": Setting("X2", "Lowest face that is a Hit", 2, 11),
    "critical_from": Setting("X2", "Lowest face that is a Critical", 3, 12),
    "proactive_uses": Setting("X3", "Proactive uses of each skill in a turn", 1, 6),
    "open_clash": Setting("X5", "A lost Clash counts as 0", between_fights=True),
    "wound_offset": Setting("X7", "Wounds are the Wound Margin less", 0, 10),
    "wound_table": Setting("X7", "Or a table: Wounds for Wound Margins 1, 2, 3 and so on", 0, 30),
    "continuation": Setting("X9", "Continuation Checks are rolled", between_fights=True),
    "contest_dice": Setting("G1", "Dice for a contest", between_fights=True),
    "resister_vigor": Setting("G1", "The resister in a contest adds Vigor too"),
    "impact_divisor": Setting("G5", "Margin for each point of Impact", 1, 12),
    "extra_holder": Setting("G7", "Bonus for each holder beyond the first", 0, 10),
    "effort_bonus": Setting("G9", "Bonus for each Effort spent to break free", 0, 10),
    "guard_per_protection": Setting("C2", "Guard for each point of Protection", 1, 20),
    "check_easy": Setting("R1", "The total that an easy check needs", 1, 20),
    "check_standard": Setting("R1", "The total that a standard check needs", 1, 20),
    "check_hard": Setting("R1", "The total that a hard check needs", 1, 20),
    "check_heroic": Setting("R1", "The total that a heroic check needs", 1, 20),
}
MAX_TABLE: Final = 40
MAX_DICE: Final = 4
MAX_THROWS: Final = 10_000  # Exact odds go through every throw.


@lru_cache(maxsize=64)
def dice_of(text: str) -> tuple[int, ...]:
    """The sides of each die in a setting such as "2d6". It is empty if that is not a legal one."""
    found = re.fullmatch(rf"([1-{MAX_DICE}]?)[dD]([2-9]|[1-9][0-9]|100)", text)
    number, sides = (int(found[1] or 1), int(found[2])) if found else (0, 0)
    return (sides,) * number if sides**number <= MAX_THROWS else ()


def _fault(setting: Setting, value: Any, default: Any) -> str:
    if isinstance(default, bool):
        return ""
    if isinstance(default, str):
        return (
            ""
            if dice_of(value)
            else "Write dice of one kind, such as 2d6 or d20: at most 4d10, 3d20 or 2d100."
        )
    if isinstance(default, tuple) and default:
        return "" if set(value) <= set(ATTRIBUTES) else f"Pick two of {', '.join(ATTRIBUTES)}."
    numbers = value if isinstance(value, tuple) else (value,)
    fits = all(setting.low <= number <= setting.high for number in numbers)
    return "" if fits else f"Use numbers from {setting.low} to {setting.high}."


def house_faults(house: House) -> dict[str, str]:
    """What is wrong with a set of house rules, by setting."""
    faults = {}
    for name, setting in SETTINGS.items():
        if fault := _fault(setting, house.value(name), House().value(name)):
            faults[name] = fault
    for name in ("hit_from", "critical_from"):
        if house.value(name) > house.exchange_die:
            faults.setdefault(name, f"A d{house.exchange_die} has no such face.")
    if house.struggle_up_to < house.fail_up_to:
        faults.setdefault("struggle_up_to", "A Struggle cannot end below a Failure.")
    if house.critical_from <= house.hit_from:
        faults.setdefault("critical_from", "A Critical must start above the lowest Hit.")
    if len(house.wound_table) > MAX_TABLE:
        faults.setdefault("wound_table", f"Give at most {MAX_TABLE} numbers.")
    if list(house.wound_table) != sorted(house.wound_table):
        faults.setdefault("wound_table", "A higher Wound Margin cannot give fewer Wounds.")
    return faults


def usual_faces(sides: int) -> tuple[int, int]:
    """The lowest Hit and Critical that come closest, on such an Exchange die, to the default odds."""
    usual = House()
    shares = (1 - (face - 1) / usual.exchange_die for face in (usual.hit_from, usual.critical_from))
    hit, critical = (sides + 1 - round(share * sides) for share in shares)
    return hit, critical
