"""Comparing the totals of an Exchange, and what follows (X5, X7)."""

from typing import Final, NamedTuple

from msgspec.structs import replace

from rules.core.attacks import strays
from rules.core.dice import bonuses_shown
from rules.core.events import Outcome, Said, Secret, count
from rules.core.game import Game
from rules.core.harm import beyond_harm
from rules.core.module import Attack
from rules.core.steps import Step
from rules.exchanges.exchange import Exchange, Side
from rules.exchanges.moments import Afterwards
from rules.exchanges.pool import drawn, total_of
from rules.exchanges.techniques import TECHNIQUES
from rules.exchanges.wounds import Batch, protection, strike_rating, wounds_for

HIT: Final = Outcome("Hit", "success")
CONTACT: Final = Outcome("Contact", "success")
SLIGHT_CONTACT: Final = Outcome("Contact at −2", "struggle")
STOPPED: Final = Outcome("Stopped", "struggle")
TIE: Final = Outcome("A tie", "struggle")
MISS: Final = Outcome("Miss", "failure")
STRUCK_BACK: Final = Outcome("The Clash strikes back", "failure")
STRAY: Final = Outcome("Strays", "failure")


class Blow(NamedTuple):
    winner: Side
    attack: Attack
    margin: int


def total(game: Game, side: Side) -> int:
    points = total_of(game.house, side.faces)
    return max(0, points + sum(modifier.bonus for modifier in side.bonuses)) if side.bonuses else points


def _working(game: Game, side: Side) -> list[Said]:
    if not side.faces:
        return [game[side.fighter], " (no dice) = 0"]
    bonuses = bonuses_shown(side.bonuses)
    return [game[side.fighter], " ", *drawn(game.house, side.faces), *bonuses, f" = {total(game, side)}"]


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
        result, blow = verdict(game, self.exchange, attacking, defending)
        said: list[Said] = []
        if not game.quiet:
            said = [*_working(game, attacker), " against ", *_working(game, defender), ". "]
        if blow and result == STRAY:
            game.say("C5", *said, "An odd total strays to ", game[blow.attack.target], ": ", HIT)
        else:
            opened = (
                "A lost Clash counts as 0. " if result == HIT and defending and _open(game, defender) else ""
            )
            game.say("C4" if result in (CONTACT, SLIGHT_CONTACT) else "X5", *said, opened, result)
        if blow:
            _harm(game, *blow)
        elif result in (CONTACT, SLIGHT_CONTACT):
            for module in game.heeding["on_contact_made"]:
                module.on_contact_made(game, attack, 0 if result == CONTACT else 2)
        elif result != TIE and not attack.take_hold:
            for module in game.heeding["on_exchange_defended"]:
                module.on_exchange_defended(game, attack, attacking > 0 and defender.stance == "full-guard")


def verdict(game: Game, exchange: Exchange, attacking: int, defending: int) -> tuple[Outcome, Blow | None]:
    """What these two totals come to. It changes nothing, so the odds can ask it too."""
    attack, attacker, defender = exchange.attack, exchange.attacker, exchange.defender
    if struck := strays(game, attack, attacking):
        return STRAY, _stray(attacker, attack, struck, attacking)
    if attacking > defending:
        if attack.take_hold:
            return CONTACT, None
        return HIT, Blow(attacker, attack, attacking - (0 if _open(game, defender) else defending))
    if defender.attack and defending > attacking:
        if struck := strays(game, defender.attack, defending):
            return STRAY, _stray(defender, defender.attack, struck, defending)
        return STRUCK_BACK, Blow(defender, defender.attack, defending - attacking)
    if attack.take_hold and attacking == defending > 0:
        return SLIGHT_CONTACT, None
    return TIE if defender.attack else STOPPED if attacking else MISS, None


def _open(game: Game, defender: Side) -> bool:
    return defender.attack is not None and game.house.open_clash


def _stray(side: Side, attack: Attack, struck: str, margin: int) -> Blow:
    """A technique is declared against one target, and does not follow the shot to another (Q6)."""
    return Blow(replace(side, techniques=()), replace(attack, target=struck), margin)


def wound_margin_of(game: Game, winner: Side, attack: Attack, margin: int) -> int:
    rating = strike_rating(game[attack.attacker], attack.armament)
    for word in winner.techniques:
        rating += TECHNIQUES[word].strike_rating
    return rating + margin - protection(game, game[attack.target])


def _harm(game: Game, winner: Side, attack: Attack, margin: int) -> None:
    attacker, target = game[attack.attacker], game[attack.target]
    if beyond_harm(target):
        return
    wound_margin = wound_margin_of(game, winner, attack, margin)
    wounds = wounds_for(game.house, wound_margin)
    if not game.quiet:
        techniques = [TECHNIQUES[word] for word in winner.techniques]
        normal, armour = strike_rating(attacker, attack.armament), protection(game, target)
        extra = "".join(f" + {t.strike_rating} ({t.name})" for t in techniques if t.strike_rating)
        sum_ = f"Strike Rating {normal}{extra} + Hit Margin {margin} − Protection {armour} = {wound_margin}"
        told, owners = f"{sum_}: {count(wounds, 'Wound')}.", (attacker.id, target.id)
        game.say("X7", Secret(told, owners, f"Hit Margin {margin}."), "" if wounds else " It does not wound.")
    for module in game.heeding["on_exchange_won"]:
        module.on_exchange_won(game, attack)
    if wounds:
        game.then(Batch(target.id, wounds, attacker=attacker.id))
    if winner.techniques:
        game.then(Won(target.id, winner.techniques))


class Won(Step, frozen=True, tag="won"):
    target: str
    techniques: tuple[str, ...]

    def run(self, game: Game) -> None:
        for word in self.techniques:
            TECHNIQUES[word].won(game, game[self.target])
