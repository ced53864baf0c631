"""Comparing the totals of an Exchange, and what follows (X5, X7)."""

from msgspec.structs import replace

from rules.core.attacks import strays
from rules.core.events import Outcome, Said, Secret, count, signed
from rules.core.game import Game
from rules.core.harm import beyond_harm
from rules.core.module import Attack
from rules.core.steps import Step
from rules.exchanges.exchange import Exchange, Side
from rules.exchanges.moments import Afterwards
from rules.exchanges.pool import drawn, total_of
from rules.exchanges.techniques import TECHNIQUES
from rules.exchanges.wounds import Batch, protection, strike_rating, wounds_for


def total(game: Game, side: Side) -> int:
    return max(0, total_of(game.house, side.faces) + sum(modifier.bonus for modifier in side.bonuses))


def _working(game: Game, side: Side) -> list[Said]:
    if not side.faces:
        return [game[side.fighter], " 0"]
    bonuses = "".join(f" {signed(modifier.bonus)} ({modifier.label})" for modifier in side.bonuses)
    return [game[side.fighter], " ", *drawn(game.house, side.faces), f"{bonuses} = {total(game, side)}"]


class Compare(Step, frozen=True, tag="compare"):
    exchange: Exchange

    rule = "X5"

    def involves(self) -> set[str]:
        return {self.exchange.attacker.fighter, self.exchange.defender.fighter}

    def lapsed(self, game: Game) -> str:
        return "" if game[self.exchange.attacker.fighter].active else "The attack lapses."

    def run(self, game: Game) -> None:
        exchange = self.exchange
        self._resolve(game, exchange.attack, exchange.attacker, exchange.defender)
        for side in (exchange.attacker, exchange.defender):
            if side.boost:
                game.then(Afterwards(side.fighter, exchange))

    def _resolve(self, game: Game, attack: Attack, attacker: Side, defender: Side) -> None:
        attacking, defending = total(game, attacker), total(game, defender)
        said: list[Said] = []
        if not game.quiet:
            said = [*_working(game, attacker), " against ", *_working(game, defender), ". "]
        if struck := strays(game, attack, attacking):
            _stray(game, said, attacker, replace(attack, target=struck))
        elif attacking > defending and attack.take_hold:
            game.say("C4", *said, Outcome("Contact", "success"))
            for module in game.modules:
                module.contact_made(game, attack, 0)
        elif attacking > defending:
            opened = "A lost Clash counts as 0. " if defender.attack and defending else ""
            game.say("X5", *said, opened, Outcome("Hit", "success"))
            _harm(game, attacker, attack, attacking - (0 if defender.attack else defending))
        elif defender.attack and defending > attacking:
            if struck := strays(game, defender.attack, defending):
                _stray(game, said, defender, replace(defender.attack, target=struck))
            else:
                game.say("X5", *said, Outcome("The Clash strikes back", "failure"))
                _harm(game, defender, defender.attack, defending - attacking)
        elif attack.take_hold and attacking == defending > 0:
            game.say("C4", *said, Outcome("Contact at −2", "struggle"))
            for module in game.modules:
                module.contact_made(game, attack, 2)
        elif defender.attack:
            game.say("X5", *said, Outcome("A tie", "struggle"))
        else:
            game.say("X5", *said, Outcome("Stopped", "struggle") if attacking else Outcome("Miss", "failure"))
            for module in () if attack.take_hold else game.modules:
                module.fended(game, attack, attacking > 0 and defender.stance == "full-guard")


def _stray(game: Game, said: list[Said], side: Side, attack: Attack) -> None:
    game.say("C5", *said, "An odd total strays to ", game[attack.target], ": ", Outcome("Hit", "success"))
    _harm(game, side, attack, total(game, side))


def _harm(game: Game, winner: Side, attack: Attack, margin: int) -> None:
    attacker, target = game[attack.attacker], game[attack.target]
    if beyond_harm(target):
        return
    techniques = [TECHNIQUES[word] for word in winner.techniques]
    normal, armour = strike_rating(attacker, attack.armament), protection(game, target)
    wound_margin = normal + sum(t.strike_rating for t in techniques) + margin - armour
    wounds = wounds_for(game.house, wound_margin)
    extra = "".join(f" + {t.strike_rating} ({t.name})" for t in techniques if t.strike_rating)
    sum_ = f"Strike Rating {normal}{extra} + Hit Margin {margin} − Protection {armour} = {wound_margin}"
    working = Secret(f"{sum_}: {count(wounds, 'Wound')}.", (attacker.id, target.id), f"Hit Margin {margin}.")
    game.say("X7", working, "" if wounds else " It does not wound.")
    for module in game.modules:
        module.landed(game, attack)
    if wounds:
        game.then(Batch(target.id, wounds))
    if techniques:
        game.then(Won(target.id, winner.techniques))


class Won(Step, frozen=True, tag="won"):
    target: str
    techniques: tuple[str, ...]

    def run(self, game: Game) -> None:
        for word in self.techniques:
            TECHNIQUES[word].won(game, game[self.target])
