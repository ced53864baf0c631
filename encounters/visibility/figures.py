"""A fighter's numbers, laid out for a card, the editor's preview and the printed sheet."""

from typing import NamedTuple

from encounters.visibility.kit import technique_text
from rules import sheet
from rules.core import advancement
from rules.core.catalog import ATTRIBUTES
from rules.core.events import title
from rules.core.fighter import ACTION_DICE, SKILLS, Carried, Fighter, Known
from rules.core.house import Rules
from rules.core.limits import DEFENCES
from sheets.catalog.describe import armament_facts


class Pool(NamedTuple):
    label: str
    key: str
    current: int
    maximum: int


class Arm(NamedTuple):
    carried: Carried
    facts: list[str]
    strike_rating: int | None


class Trick(NamedTuple):
    known: Known
    text: str
    works: bool


class Figures:
    """Only for a fighter whose numbers the viewer may see."""

    def __init__(self, rules: Rules, fighter: Fighter) -> None:
        self.rules = rules
        self.fighter = fighter.with_pairs(rules.house.pairs)
        self._used = sheet.fields_used(rules)

    def pools(self) -> list[Pool]:
        fighter = self.fighter
        return [
            Pool(title(pool), pool, fighter.current(pool), fighter.maximum(pool))
            for pool in sheet.pools_used(self.rules, fighter)
        ]

    def defences(self) -> list[tuple[str, str, int, str, int]]:
        """Each defence with its key, and the die that comes from the same two attributes."""
        fighter = self.fighter
        return [
            (title(name), name, fighter.maximum(name), title(die), fighter.build.die(die))
            for name, die in zip(DEFENCES, ACTION_DICE, strict=True)
            if f"{die}_die" in self._used
        ]

    def attributes(self) -> list[tuple[str, int]]:
        return self._scores(*ATTRIBUTES, "vigor")

    def skills(self) -> list[tuple[str, int]]:
        return self._scores(*SKILLS)

    def campaign_skills(self) -> list[tuple[str, int]]:
        return [(skill.name, self.fighter.skills.get(skill.slug, 0)) for skill in self.rules.skills]

    def counters(self) -> list[Pool]:
        every = (Pool(each.name, "counter", *self.fighter.counted(each)) for each in self.rules.counters)
        return [counter for counter in every if counter.maximum]

    def unspent(self) -> int:
        return advancement.unspent(self.fighter)

    def body(self) -> list[tuple[str, int | str]]:
        scores: list[tuple[str, int | str]] = [*self._scores("armor")]
        if "protection" in self._used:
            own, guarded = self.fighter.build.protection, sheet.protection(self.rules, self.fighter)
            scores.append(("Protection", own))
            if guarded != own:
                scores.append(("At full Guard", guarded))
        return [*scores, ("Movement", f"{self.fighter.build.base_movement} m")]

    def armaments(self) -> list[Arm]:
        exchanges = sheet.has_exchanges(self.rules)
        return [
            Arm(
                c,
                armament_facts(c.armament, exchanges=exchanges),
                sheet.strike_rating(self.rules, self.fighter, c.armament),
            )
            for c in self.fighter.armaments.values()
        ]

    def techniques(self, *, guide: bool = False) -> list[Trick]:
        return [
            Trick(
                known,
                technique_text(self.rules, known.technique, guide=guide),
                sheet.works(self.rules, known.technique),
            )
            for known in self.fighter.techniques.values()
        ]

    def _scores(self, *names: str) -> list[tuple[str, int]]:
        return [(title(name), self.fighter.build.score(name)) for name in names if name in self._used]
