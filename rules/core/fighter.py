"""A hero or a foe (T1), and the numbers derived from their sheet (K1)."""

from collections.abc import Container
from operator import attrgetter
from typing import Final, Literal

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from rules.core.ability import Counter, Item
from rules.core.catalog import Armament, Technique
from rules.core.grants import RULED_OUT
from rules.core.marks import DENIED, Mark
from rules.core.prices import Change

Side = Literal["heroes", "foes"]
State = Literal["active", "dying", "detached", "stable", "down", "subdued", "dead"]
Carry = Literal["wielded", "stowed", "dropped", "broken"]
Secrecy = Literal["hidden", "disguised", "rough", "full"]

SIZES: Final = ("tiny", "small", "medium", "large", "huge")
SKILLS: Final = ("melee", "ranged", "evasion", "athletics", "unarmed", "endurance")
CONDITIONS: Final = ("slowed", "encumbered", "impaired-refresh", "prone", "no-reactions")
ACTION_DICE: Final = ("attack", "brace", "compel", "maneuver")
TEMPERAMENTS: Final = ("brute", "skirmisher", "archer", "grappler")
HANDS: Final = 2


class Pairs(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The two attributes behind each defence, and behind the die that goes with it (K1, T12)."""

    guard: tuple[str, str] = ("agility", "strength")
    stamina: tuple[str, str] = ("strength", "will")
    spirit: tuple[str, str] = ("will", "intellect")
    awareness: tuple[str, str] = ("intellect", "agility")


_DEFENCE_OF: Final = dict(zip(ACTION_DICE, Pairs.__struct_fields__, strict=True))
_ADJUSTMENTS: Final = {name: attrgetter(f"{name}_override", f"{name}_bonus") for name in _DEFENCE_OF.values()}


class Build(Struct, frozen=True, kw_only=True):
    """What is written on the sheet. It serves every rule set, so a campaign can change its own."""

    size: str = "medium"
    agility: int = 2
    strength: int = 2
    will: int = 2
    intellect: int = 2
    vigor: int = 2
    base_movement: int = 14
    life: int = 5
    armor: int = 0
    ad: int = 8
    md: int = 0
    protection: int = 0
    effort: int = 3
    melee: int = 2
    ranged: int = 2
    evasion: int = 2
    athletics: int = 2
    unarmed: int = 2
    endurance: int = 2
    guard_bonus: int = 0
    stamina_bonus: int = 0
    spirit_bonus: int = 0
    awareness_bonus: int = 0
    # An override replaces the pair and its bonus. Armaments still add to an overridden Guard.
    guard_override: int | None = None
    stamina_override: int | None = None
    spirit_override: int | None = None
    awareness_override: int | None = None
    attack_die: int | None = None
    brace_die: int | None = None
    compel_die: int | None = None
    maneuver_die: int | None = None
    survives: bool = True  # B9: rolls to Survive instead of going down.
    pairs: Pairs = Pairs()  # Not written on the sheet: a table gives its own to whoever sits at it.

    def pair(self, name: str) -> int:
        """The sum behind a defence or an action die."""
        first, second = getattr(self.pairs, _DEFENCE_OF.get(name, name))
        total: int = getattr(self, first) + getattr(self, second)
        return total

    def defence(self, name: str) -> int:
        override: int | None
        override, bonus = _ADJUSTMENTS[name](self)
        return max(0, self.pair(name) + bonus) if override is None else override

    def die(self, name: str) -> int:
        override: int | None = getattr(self, f"{name}_die")
        return override or min(12, max(4, (self.pair(name) + 4) // 2 * 2))

    def score(self, name: str) -> int:
        """An attribute or a skill, by name."""
        score: int = getattr(self, name)
        return score


BUILD_FIELDS: Final = tuple(name for name in Build.__struct_fields__ if name != "pairs")


class Spent(Struct, kw_only=True):
    """What is gone from each pool. Storing the loss keeps it when a maximum changes (T1)."""

    guard: int = 0  # Below zero is Stand Fast's overflow.
    stamina: int = 0
    stamina_max: int = 0
    spirit: int = 0
    awareness: int = 0
    life: int = 0
    effort: int = 0
    ad_used: int = 0
    ad_wounded: int = 0
    md_used: int = 0
    md_wounded: int = 0


class Carried(Struct, kw_only=True):
    key: str  # The slug, numbered from the second of a kind: "shield", "shield-2".
    armament: Armament
    carry: Carry = "stowed"
    load_left: int = 0  # Loading steps still to take; zero is loaded.
    ammo: int = 0


class Known(Struct, kw_only=True):
    technique: Technique
    rank: int = 1
    spent: int = 0

    @property
    def uses(self) -> int:
        return max(0, self.rank - self.spent)


class Condition(Struct, frozen=True):
    """T8. With `until`, it ends the `count`-th time that `fighter`'s turn starts or ends."""

    word: str
    until: Literal["", "start", "end"] = ""
    fighter: str = ""
    count: int = 1
    entry: str | UnsetType = UNSET  # The slug of a catalog condition (A7), whose name is then its `word`.

    @property
    def key(self) -> tuple[bool, str]:
        """What two of the same condition share, and a tag never shares with a catalog entry."""
        return bool(self.entry), self.entry or self.word


class Owned(Struct, kw_only=True):
    item: Item
    quantity: int = 1
    worn: bool = False


class Gauge(Struct, frozen=True):
    """A fighter's share of one of the campaign's counters."""

    spent: int = 0
    maximum: int | None = None  # Without one, it is the campaign's.


class Modifier(Struct, frozen=True):
    """A labelled change to a roll. `owner` names the fighter whose sheet it would give away."""

    label: str
    bonus: int = 0
    edge: int = 0
    die: int = 0  # The sides of an advantage die; below zero, of a disadvantage die.
    roll: str = ""  # While it waits: the kind of roll that it is for, or empty for the next of any kind.
    owner: str = ""
    declared: bool = False  # It came with an action, and lapses with that action.


class LastAttack(Struct, frozen=True):
    """What it takes to offer an attack again."""

    action: str
    target: str
    words: tuple[str, ...]  # Those besides the target's.


class Passing(Struct, kw_only=True):
    """A fighter's state within one encounter. It is stored with the encounter, not the character."""

    x: float = 0
    y: float = 0
    initiative: int | None = None
    restrained: int = 0
    marks: dict[Mark, float] = {}  # What they have done or suffer in this turn.
    next_turn: dict[Mark, float] = {}  # Becomes the marks of their next turn to start.
    grants: dict[str, int] = {}  # The Guide's rulings that wait to be used.
    modifiers: list[Modifier] = []
    dropped: dict[str, tuple[float, float]] = {}  # Where each dropped armament lies.
    stood: dict[str, tuple[float, float]] = {}  # Their place in each mode, as of the last switch.
    unseen: bool = False  # Fog hides every Space that they take (M3).
    evading: bool = False  # K10.
    stood_fast: tuple[int, int] | None = None  # The round and the roll, until it is Bolstered (K12).
    found: dict[str, str] = {}  # Whose each armament was that they picked up from another.
    group: int = 0  # Those with the same number are one group (F1).
    ally: bool = False  # From the bestiary, and with the heroes (F2).
    turncoat: bool = False  # A hero who is with the foes until they leave the fight.
    kept: bool = False  # The Guide plays them while the other foes play on.
    last_attack: LastAttack | None = None
    on_loan: bool = False  # A player has them while they are an ally. It is a seat, so no table stores it.


class Fighter(Struct, kw_only=True):
    id: str
    name: str
    side: Side = "heroes"
    build: Build = Build()
    spent: Spent = field(default_factory=Spent)
    state: State = "active"
    armaments: dict[str, Carried] = {}
    techniques: dict[str, Known] = {}
    items: dict[str, Owned] = {}
    coin: int = 0
    skills: dict[str, int] = {}  # Scores in the campaign's own skills.
    counters: dict[str, Gauge] = {}
    conditions: list[Condition] = []
    orders: dict[str, str] = {}
    experience: int = 0  # All that was earned.
    experience_spent: int = 0
    request: list[Change] = []  # What waits for the Guide (T13).
    secrecy: Secrecy = "full"
    alias: str = ""
    temperament: str = ""
    breaks: bool = False  # F3.
    boss: bool = False
    surrendered: bool = False  # They cannot become active until the Guide lifts it (F3).
    passing: Passing = field(default_factory=Passing)

    @property
    def active(self) -> bool:
        return self.state == "active"

    @property
    def hidden(self) -> bool:
        """From the heroes: by the Guide's word, or by fog."""
        return self.secrecy == "hidden" or self.passing.unseen

    @property
    def from_bestiary(self) -> bool:
        """A foe or an ally."""
        return self.passing.ally if self.side == "heroes" else not self.passing.turncoat

    @property
    def lent(self) -> bool:
        return self.passing.on_loan and self.side == "heroes"

    @property
    def size(self) -> int:
        return SIZES.index(self.build.size)

    @property
    def wielded(self) -> list[Carried]:
        return [carried for carried in self.armaments.values() if carried.carry == "wielded"]

    @property
    def free_hands(self) -> int:
        return HANDS - sum(c.armament.hands for c in self.wielded if not c.armament.natural)

    @property
    def ready(self) -> int:
        return self.build.ad - self.spent.ad_used - self.spent.ad_wounded

    @property
    def place(self) -> tuple[float, float]:
        return self.passing.x, self.passing.y

    def marked(self, mark: Mark) -> float:
        return self.passing.marks.get(mark, 0)

    def mark(self, mark: Mark, amount: float = 1) -> None:
        self.passing.marks[mark] = self.marked(mark) + amount

    def denied(self, kind: str) -> bool:
        """Whether a hold rules out a type of action: for this turn (G6), or by the Guide's word (G3)."""
        passing = self.passing
        return DENIED[kind] in passing.marks or (passing.restrained > 0 and RULED_OUT[kind] in passing.grants)

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and any(c.word == condition and not c.entry for c in self.conditions)

    def counted(self, counter: Counter) -> tuple[int, int]:
        """What is left of a counter, and its maximum."""
        gauge = self.counters.get(counter.slug, Gauge())
        most = counter.maximum if gauge.maximum is None else gauge.maximum
        return max(0, most - gauge.spent), most

    def set_counter(self, counter: Counter, value: int) -> None:
        gauge = self.counters.get(counter.slug, Gauge())
        if gauge.spent != (spent := self.counted(counter)[1] - value):
            self.counters[counter.slug] = replace(gauge, spent=spent)

    def wields(self, trait: str) -> bool:
        return any(trait in carried.armament.traits for carried in self.wielded)

    def maximum(self, pool: str) -> int:
        if pool == "guard":
            guard = self.build.defence("guard")
            for carried in self.armaments.values():
                if carried.carry == "wielded":
                    guard += carried.armament.guard_bonus
            return guard
        if pool == "stamina":
            return max(0, self.build.defence("stamina") - self.spent.stamina_max)
        if pool in ("spirit", "awareness"):
            return self.build.defence(pool)
        return self.build.score(pool)

    def current(self, pool: str) -> int:
        """What is left of a pool; for AD and MD, the Ready dice."""
        if pool == "ad":
            return self.ready
        if pool == "md":
            return self.build.md - self.spent.md_used - self.spent.md_wounded
        lost: int = getattr(self.spent, pool)
        return max(0, self.maximum(pool) - lost)

    def lose(self, pool: str, amount: int) -> int:
        """Take up to `amount` from a pool, and return what was taken. Dice become Used."""
        taken = min(amount, self.current(pool))
        name = _spent_name(pool)
        setattr(self.spent, name, getattr(self.spent, name) + taken)
        return taken

    def regain(self, pool: str, amount: int) -> int:
        """Return up to `amount` to a pool, never past its maximum. Used dice become Ready."""
        name = _spent_name(pool)
        lost: int = getattr(self.spent, name)
        gained = max(0, min(amount, lost))
        setattr(self.spent, name, lost - gained)
        return gained

    def fit(self) -> None:
        """After a maximum has changed, keep each loss as far as it fits (T1)."""
        spent, build = self.spent, self.build
        spent.stamina_max = min(spent.stamina_max, build.defence("stamina"))
        for pool in ("guard", "stamina", "spirit", "awareness", "life", "effort"):
            setattr(spent, pool, min(getattr(spent, pool), self.maximum(pool)))
        spent.ad_wounded = min(spent.ad_wounded, build.ad)
        spent.ad_used = min(spent.ad_used, build.ad - spent.ad_wounded)
        spent.md_wounded = min(spent.md_wounded, build.md)
        spent.md_used = min(spent.md_used, build.md - spent.md_wounded)
        for known in self.techniques.values():
            known.spent = min(known.spent, known.rank)
        for carried in self.armaments.values():
            carried.load_left = min(carried.load_left, len(carried.armament.loading))

    def give(self, armament: Armament, carry: Carry = "stowed") -> Carried:
        """Add an armament, loaded and with its ammunition."""
        key = free_key(self.armaments, armament.slug)
        ammo = armament.shots if armament.ranged else 0
        carry = "wielded" if armament.natural else carry
        self.armaments[key] = Carried(key=key, armament=armament, carry=carry, ammo=ammo)
        return self.armaments[key]

    def with_pairs(self, pairs: Pairs) -> "Fighter":
        return self if self.build.pairs == pairs else replace(self, build=replace(self.build, pairs=pairs))

    def copy(self) -> "Fighter":
        """Everything mutable is copied; the frozen parts are shared."""
        passing = self.passing
        return replace(
            self,
            spent=replace(self.spent),
            armaments={key: replace(carried) for key, carried in self.armaments.items()},
            techniques={slug: replace(known) for slug, known in self.techniques.items()},
            items={slug: replace(owned) for slug, owned in self.items.items()},
            skills=dict(self.skills),
            counters=dict(self.counters),
            conditions=list(self.conditions),
            orders=dict(self.orders),
            request=list(self.request),
            passing=replace(
                passing,
                marks=dict(passing.marks),
                next_turn=dict(passing.next_turn),
                grants=dict(passing.grants),
                modifiers=list(passing.modifiers),
                dropped=dict(passing.dropped),
                stood=dict(passing.stood),
                found=dict(passing.found),
            ),
        )


def free_key(taken: Container[str], slug: str) -> str:
    key, number = slug, 1
    while key in taken:
        number += 1
        key = f"{slug}-{number}"
    return key


def _spent_name(pool: str) -> str:
    return f"{pool}_used" if pool in ("ad", "md") else pool
