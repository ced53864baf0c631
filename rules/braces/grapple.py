"""Grapple, and what being in one does (B2 to B5)."""

from rules.core import custom
from rules.core.actions import Action, targets
from rules.core.dice import OUTCOMES, DieRoll, against
from rules.core.events import Said
from rules.core.fighter import Fighter, Modifier
from rules.core.forms import Field, Form, Words, whether
from rules.core.game import Game
from rules.core.harm import lose_guard
from rules.core.holds import bars_hold, begin_hold, draw_close
from rules.core.looks import Look
from rules.core.module import Attack
from rules.core.steps import Choice


def too_large(holder: Fighter, held: Fighter) -> str:
    return "They are larger than you." if held.size > holder.size else ""


def hampered(game: Game, fighter: Fighter) -> bool:
    """B4 affects both of one size, and otherwise only the smaller."""
    table = game.table
    return bool(table.holds) and any(fighter.size <= game[other].size for other in table.partners(fighter.id))


def friendly_fire(game: Game, attack: Attack, total: int) -> str:
    if not attack.armament.ranged or total % 2 == 0:
        return ""
    partners, target = game.table.partners(attack.target), game[attack.target]
    if attack.attacker in partners:
        return ""
    return next((other for other in partners if game[other].size <= target.size), "")


def bars_contact(game: Game, fighter: str, target: str, forced: bool = False) -> str:
    able = game[fighter].active and (forced or game.close(game[fighter], game[target]))
    return "" if able else "The contact is lost."


class Opposed(DieRoll, frozen=True):
    """A Brace roll against a foe in contact (B1)."""

    target: str
    penalty: int = 0  # From a blocked Take hold.
    forced: bool = False
    by_hold: bool = False  # A hold between the two is their only contact.

    def lapsed(self, game: Game) -> str:
        if self.by_hold and self.target not in game.table.partners(self.fighter):
            return "The contact is lost."
        return bars_contact(game, self.fighter, self.target, self.forced)

    def own_modifiers(self, game: Game) -> list[Modifier]:
        return [Modifier("blocked hold", -self.penalty)] if self.penalty else []


class GrappleRoll(Opposed, frozen=True, tag="grapple"):
    rule = "B2"

    def lapsed(self, game: Game) -> str:
        barred = bars_hold(game, game[self.fighter], game[self.target])
        return "The Grapple lapses." if barred else super().lapsed(game)

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Brace to Grapple ", game[self.target], "."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        fighter, target = game[self.fighter], game[self.target]
        tone, working = against(total, target, "stamina", "strength")
        game.say("B2", fighter, " Grapples ", target, ". Brace: ", *shown, ". ", working, OUTCOMES[tone])
        if tone == "success":
            _seize(game, fighter, target)
        elif tone == "struggle":
            game.then(Resist(target.id, fighter.id, self.forced))


def _seize(game: Game, holder: Fighter, held: Fighter) -> None:
    lose_guard(game, held, 1, "B2")
    draw_close(game, "B2", holder, held)
    begin_hold(game, holder, held, "B2")


class Resist(Choice, frozen=True, tag="resist-grapple"):
    target: str  # Whoever is grappling.
    forced: bool = False

    rule = "B2"
    order = "resist"

    def lapsed(self, game: Game) -> str:
        return GrappleRoll(self.target, self.fighter, forced=self.forced).lapsed(game)

    def prompt(self, game: Game) -> list[Said]:
        return [game[self.target], " is about to hold you. Pay 1 Stamina to resist?"]

    def form(self, game: Game) -> Form:
        barred = "" if game[self.fighter].current("stamina") else "You have no Stamina."
        return Form((whether("resist", "Resist (1 Stamina)", "Be held", barred),))

    def chosen(self, game: Game, words: Words) -> None:
        fighter = game[self.fighter]
        if "resist" in words:
            fighter.lose("stamina", 1)
            game.say("B2", fighter, " pays 1 Stamina and resists.")
        else:
            _seize(game, game[self.target], fighter)


def free_grapple(game: Game, fighter: Fighter, target: str, penalty: int, forced: bool) -> None:
    custom.before_roll(game, fighter, "brace", target)
    game.then(GrappleRoll(fighter.id, target, penalty, forced))


class Grapple(Action):
    word, label, rule, group = "grapple", "Grapple", "B2", "hold"
    look = Look("Roll Brace to turn the hold on your grappler.", icon="biceps-flexed")
    rolls = ("brace",)

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        holders = [game[holder] for holder in game.table.holders(fighter.id)]
        empty = "Take hold first, or Grapple someone who is grappling you."
        return [targets(holders, lambda holder: bars_hold(game, fighter, holder), empty)]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        game.then(GrappleRoll(fighter.id, words.target, by_hold=True))
