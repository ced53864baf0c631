"""The case format. Anything that it does not know is a failure, never ignored."""

from typing import Any, Final, Literal

from msgspec import Struct, field

from rules.core.ability import Difficulty
from rules.core.events import Tone

NAMES: Final = ("ana", "bo", "cy", "dax")
Name = Literal["ana", "bo", "cy", "dax"]


class Failure(Exception):
    """A case did not go as it says."""


class Start(Struct, forbid_unknown_fields=True):
    size: str = "medium"
    agility: int = 2
    strength: int = 2
    will: int = 2
    intellect: int = 2
    vigor: int = 2
    melee: int = 2
    ranged: int = 2
    evasion: int = 2
    athletics: int = 2
    unarmed: int = 2
    endurance: int = 2
    armor: int = 0
    protection: int = 0
    wields: list[str] = []
    guard: int | None = None
    stamina: int | None = None
    life: int | None = None
    used: int = 0
    wounded: int = 0
    ammo: int | None = None
    x: float = 0
    conditions: list[str] = []
    uses: dict[str, int] = {}
    holding: list[Name] = []
    restrained: Literal[0, 1, 2, 3] | None = None
    knows: list[str] = []
    carries: dict[str, int] = {}
    wears: list[str] = []
    coin: int = 0
    state: Literal["active", "down"] = "active"
    sheet: str = ""  # In a pack's case, the foe or build that they are.
    skills: dict[str, int] = {}
    counters: dict[str, int] = {}


Expected = dict[Name, dict[str, object]]


class CaseStep(Struct, forbid_unknown_fields=True):
    who: Literal["ana", "bo", "cy", "dax", "guide"] | None = None
    do: str = ""
    target: Name | None = None
    targets: list[Name] | None = None
    turn: Name | None = None
    armament: str = field(default="", name="with")
    amount: int | None = None
    against: str = ""
    difficulty: Difficulty | None = None
    outcome: Tone | None = None
    domain: Literal["physical", "mental"] = "physical"
    contact: bool = False
    penalty: int = 0
    dice: dict[Name, list[int]] = {}
    choose: dict[Name, list[str]] = {}
    denied: dict[Name, list[str]] = {}
    refused: bool = False
    expect: Expected = {}


class Case(Struct, forbid_unknown_fields=True):
    name: str
    rules: Literal["braces", "exchanges", "combined"]
    covers: list[str] = []
    control: bool = False
    house: dict[str, Any] = {}
    ability: list[dict[str, Any]] = []
    condition: list[dict[str, Any]] = []
    item: list[dict[str, Any]] = []
    ana: Start = field(default_factory=Start)
    bo: Start = field(default_factory=Start)
    cy: Start = field(default_factory=Start)
    dax: Start = field(default_factory=Start)
    steps: list[CaseStep] = []
    expect: Expected = {}
