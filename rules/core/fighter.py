"""A hero or a foe (T1): their pools, and what they carry, know and bear."""

from collections.abc import Container
from typing import Final, Literal

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from rules.core.ability import Counter, Item
from rules.core.build import ACTION_DICE as ACTION_DICE
from rules.core.build import BUILD_FIELDS as BUILD_FIELDS
from rules.core.build import SIZES as SIZES
from rules.core.build import SKILLS as SKILLS
from rules.core.build import Build as Build
from rules.core.build import Pairs as Pairs
from rules.core.catalog import Armament, Technique
from rules.core.grants import RULED_OUT
from rules.core.marks import DENIED, Mark
from rules.core.passing import LastAttack as LastAttack
from rules.core.passing import Modifier as Modifier
from rules.core.passing import Passing as Passing
from rules.core.prices import Change

Side = Literal["heroes", "foes"]
State = Literal["active", "dying", "detached", "stable", "down", "subdued", "dead"]
Carry = Literal["wielded", "stowed", "dropped", "broken"]
Secrecy = Literal["hidden", "disguised", "rough", "full"]

CONDITIONS: Final = ("slowed", "encumbered", "impaired-refresh", "prone", "no-reactions")
TEMPERAMENTS: Final = ("brute", "skirmisher", "archer", "grappler")
HANDS: Final = 2
_USED: Final = {"ad": "ad_used", "md": "md_used"}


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
        name = _USED.get(pool, pool)
        setattr(self.spent, name, getattr(self.spent, name) + taken)
        return taken

    def regain(self, pool: str, amount: int) -> int:
        """Return up to `amount` to a pool, never past its maximum. Used dice become Ready."""
        name = _USED.get(pool, pool)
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
            skills=self.skills.copy(),
            counters=self.counters.copy(),
            conditions=self.conditions.copy(),
            orders=self.orders.copy(),
            request=self.request.copy(),
            passing=replace(
                passing,
                marks=passing.marks.copy(),
                next_turn=passing.next_turn.copy(),
                grants=passing.grants.copy(),
                modifiers=passing.modifiers.copy(),
                dropped=passing.dropped.copy(),
                stood=passing.stood.copy(),
                found=passing.found.copy(),
            ),
        )


def free_key(taken: Container[str], slug: str) -> str:
    key, number = slug, 1
    while key in taken:
        number += 1
        key = f"{slug}-{number}"
    return key
