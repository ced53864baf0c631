"""A fighter's attributes, skills and defences, as a sheet groups them."""

from collections.abc import Iterable, Iterator
from typing import Final

from msgspec import Struct

from encounters.visibility.view import TableView
from rules.core.catalog import ATTRIBUTES
from rules.core.checks import score_of
from rules.core.events import title
from rules.core.fighter import ACTION_DICE, SKILLS, Fighter
from rules.core.game import Game
from rules.core.limits import DEFENCES

_DEFENSIVE: Final = ("evasion", "endurance")


class Score(Struct, frozen=True):
    slug: str  # What a check on it is rolled with.
    label: str
    value: int
    die: int = 0  # The sides of a defence's action die.


class SeenScores(Struct, frozen=True):
    attributes: tuple[Score, ...] = ()
    skills: tuple[Score, ...] = ()
    defences: tuple[Score, ...] = ()


def _dice(game: Game, fighter: Fighter) -> Iterator[Score]:
    """Each action die, with the defence that comes from the same two attributes."""
    used = {name for module in game.modules for name in module.dice}
    for defence, die in zip(DEFENCES, ACTION_DICE, strict=True):
        if die in used:
            yield Score(die, title(defence), fighter.maximum(defence), fighter.build.die(die))


def scores_of(view: TableView, key: str) -> SeenScores:
    """It is empty for a fighter whose numbers are secret."""
    if not (view.sight.knows(key) or view.viewer.controls(key)):
        return SeenScores()
    game = view._game
    fighter, rules = game[key], game.table.rules
    used = {name for module in game.modules for name in module.scores}

    def listed(slugs: Iterable[str]) -> tuple[Score, ...]:
        return tuple(Score(slug, rules.name_of(slug), score_of(fighter, slug)) for slug in slugs)

    skills = [slug for slug in SKILLS if slug in used and slug not in _DEFENSIVE]
    return SeenScores(
        listed(slug for slug in (*ATTRIBUTES, "vigor") if slug in used),
        listed((*skills, *(skill.slug for skill in rules.skills))),
        (*_dice(game, fighter), *listed(slug for slug in _DEFENSIVE if slug in used)),
    )
