"""Whom an ability or an item would take, and its odds on each, as one seat may know them."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from encounters.visibility.odds import MARKS, percent, shows_odds
from encounters.visibility.view import TableView
from rules.abilities.actions import Usable, UseAbility
from rules.abilities.targets import covers, taken_by
from rules.abilities.telling import sentence
from rules.commands.play import Act
from rules.core import actions
from rules.core.ability import Ability
from rules.core.fighter import Fighter
from rules.core.forms import Words
from rules.core.game import Game
from rules.core.refusal import refuse
from rules.core.scene import Cell
from rules.engine import game_of
from rules.items.actions import UseItem
from rules.maps import ground_of
from rules.maps.mapped import Mapped
from rules.odds.abilities import full_harm, target_odds


class Taken(NamedTuple):
    id: str
    name: str
    ally: bool
    resists: tuple[tuple[str, str, str], ...]  # Label, mark and percentage.
    harm: str  # On average.


class SeenAim(NamedTuple):
    area: bool
    where: str  # The place that it is aimed at, if it is not aimed at a fighter.
    taken: tuple[Taken, ...]  # Those out of sight are left out.
    cells: tuple[Cell, ...]
    warning: str
    note: str


def is_aimed(view: TableView, fighter: str, action: str) -> bool:
    game = view._playing(fighter)
    return isinstance(actions.find_action(game, game[fighter], action), Usable)


def workings(view: TableView, fighter: str, action: str) -> str:
    """What an ability or item does, in words. A player is not told it of one for the Guide alone (A8)."""
    game = view._playing(fighter)
    found = actions.find_action(game, game[fighter], action)
    if not isinstance(found, UseAbility | UseItem):
        return ""
    entry = found.item if isinstance(found, UseItem) else found.known.technique
    return "" if entry.guide_only and not view.viewer.guide else sentence(entry, game.table.rules)


def seen_aim(view: TableView, command: Act) -> SeenAim | None:
    """None for an action that is neither an ability nor an item. Words that are not legal are refused."""
    game = view._playing(command.fighter)
    game.forced = command.forced and view.viewer.guide
    user = game[command.fighter]
    if not isinstance(action := actions.find_action(game, user, command.action), Usable):
        return None
    offer = view.offer(user.id, command.action, forced=command.forced)
    refuse(offer.barred)
    ability, words = action.ability, offer.form.read(command.words)
    known = {user.id, *view.seen.fighters, *game.table.engaged(user.id)}
    keys = [key for key in taken_by(game, user, ability.targets, words) if key in known]
    taken = tuple(_taken(view, user, ability, game[key]) for key in keys)
    place = game.ground.aimed_at(user, *words.place) if words.place else None
    return SeenAim(
        ability.targets.area,
        game.ground.describe(place) if place else "",
        taken,
        _cells(view, game, user, ability, words),
        _warning(ability, [each for each in taken if each.id != user.id]),
        _note(view, ability, keys),
    )


def _average(mean: Fraction) -> str:
    return f"{float(mean):.1f}"


def _taken(view: TableView, user: Fighter, ability: Ability, target: Fighter) -> Taken:
    taken = Taken(target.id, view.sight.name(target.id), target.side == user.side, (), "")
    if not shows_odds(view) or not view.sight.knows(target.id):
        return taken
    found = target_odds(game_of(view._loaded.table), user, ability, target)
    return taken._replace(
        resists=tuple((each.label, MARKS[each.tone], percent(each.chance)) for each in found.resists),
        harm="" if found.harm is None else _average(found.harm),
    )


def _warning(ability: Ability, others: list[Taken]) -> str:
    if ability.intent == "harms" and (allies := [each.name for each in others if each.ally]):
        return f"It will harm {'allies' if allies[1:] else 'an ally'}: {', '.join(allies)}."
    if ability.intent == "helps" and (enemies := [each.name for each in others if not each.ally]):
        return f"It will help {'enemies' if enemies[1:] else 'an enemy'}: {', '.join(enemies)}."
    return ""


def _note(view: TableView, ability: Ability, keys: list[str]) -> str:
    said = []
    if (resist := ability.resist) and keys:
        said.append(f"Resisted with {view._loaded.table.rules.name_of(resist.check)} ({resist.difficulty}).")
    if shows_odds(view) and not all(map(view.sight.knows, keys)) and (harm := full_harm(ability)):
        said.append(f"{_average(harm)} harm on average, before any resisting or armor.")
    return " ".join(said)


def _cells(view: TableView, game: Game, user: Fighter, ability: Ability, words: Words) -> tuple[Cell, ...]:
    ground, targets = game.ground, ability.targets
    if not (isinstance(ground, Mapped) and targets.area and game.table.fighting):
        return ()
    if not words.place and not view.sight.sees(words.target):
        return ()  # Its outline would show where they stand.
    aim = ground.aimed_at(user, *words.place) if words.place else game[words.target]
    # Unseen walls must not shape it.
    known, fog = Game(game.table, game.rule_set, ground_of(view.seen.scene)), view.seen.fog
    cells = product(range(ground.grid.columns), range(ground.grid.rows))
    shown = (cell for cell in cells if not fog or view.viewer.guide or fog.knows(cell))
    return tuple(cell for cell in shown if covers(known, user, targets, aim, ground.centre(cell)))
