"""An Exchange up to the dice: the attack, the response and the last declarations (X4, X5)."""

from typing import Final

from rules.core import custom
from rules.core.attacks import announce, armament_field, arms_of, attack_with, bars_attack
from rules.core.events import Said, outward, secret
from rules.core.fighter import Fighter
from rules.core.forms import NO_FORM, Field, Form, Need, Option, Words
from rules.core.game import Game
from rules.core.looks import Style
from rules.core.module import Attack
from rules.core.orders import order_of
from rules.exchanges.commit import Way, base_cost, commit, commitments, committed_orders, with_usual_boost
from rules.exchanges.exchange import Exchange, Side, Stance
from rules.exchanges.moments import ExchangeChoice, Moment
from rules.exchanges.rolling import Throw

STANCES: Final[dict[Stance, tuple[str, str]]] = {
    "full-guard": ("Full Guard", "Stops it on a tie; cannot wound"),
    "evade": ("Evade", "Stops it on a tie"),
    "clash": ("Clash", "The winner wounds"),
    "no-response": ("No response", "Your total is 0"),
}
_CLASHING: Final = (Need(("clash",), "An armament is picked only for a Clash."),)


def _stances(defence: Stance, cost: int, no_clash: str, open_clash: bool) -> Field:
    def option(stance: Stance, ad: int, barred: str = "", more: str = "") -> Option:
        label, note = STANCES[stance]
        return Option(stance, label, barred, cost=ad, note=note + more, rule="X5")

    clash = option("clash", cost, no_clash, "; a loss counts as 0" if open_clash else "")
    options = option(defence, cost), clash, option("no-response", 0)
    style = Style("rows", "first", remembered=True)
    return Field("response", "Response", options, default="no-response", style=style)


def begin(game: Game, attack: Attack, words: Words) -> None:
    side = commit(game, Side(attack.attacker, "attack", attack), words, "X4", *announce(game, attack))
    exchange = Exchange(attack, side, Side(attack.target, "no-response"), game.acting(game[attack.attacker]))
    game.then(Respond(attack.target, exchange))


def _lapsed(game: Game, exchange: Exchange) -> str:
    reason = bars_attack(game, exchange.attack)
    return reason and f"The attack lapses: {reason}."


class Respond(ExchangeChoice, frozen=True, tag="respond"):
    rule = "X5"

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.exchange)

    def prompt(self, game: Game) -> list[Said]:
        side = self.exchange.attacker
        boost = f", Boost {side.boost}" if side.boost else ""
        known = game[side.fighter].techniques
        names = "".join(f", {known[word].technique.name}" for word in side.techniques if word in known)
        return [*announce(game, self.exchange.attack), f"{boost}{names}. How do you respond?"]

    def form(self, game: Game) -> Form:
        fighter, attack = game[self.fighter], self.exchange.attack
        cost, ranged = base_cost(game, fighter), attack.armament.ranged
        if not fighter.active or fighter.ready < cost:
            return NO_FORM
        arms = arms_of(fighter, ranged)
        armaments = armament_field(game, fighter, game[attack.attacker], arms, _CLASHING)
        able = armaments.open
        defence: Stance = "evade" if ranged else "full-guard"
        ways = [Way(defence, defence), *[Way("clash", "clash", o.word, arms[o.value]) for o in able]]
        no_clash = (
            "" if able else next((o.barred for o in armaments.options), "You have nothing to shoot with.")
        )
        fields = [
            _stances(defence, cost, no_clash, game.house.open_clash),
            *([armaments] if able else []),
            *commitments(game, fighter, ways, fighter.ready - cost),
        ]
        if custom.customs(game, fighter):
            responding = (Need((defence, "clash"), "That goes with a response."),)
            outlays = [custom.Outlay("ad", cost)]
            fields += custom.declarable(game, fighter, ["response"], responding, outlays)
            fields += custom.declarable(game, fighter, attack.kinds if able else (), _CLASHING, outlays)
        return Form(tuple(fields), budget=fighter.ready)

    @property
    def _order(self) -> str:
        return "ranged-response" if self.exchange.attack.armament.ranged else "melee-response"

    def standing(self, game: Game, form: Form) -> list[str] | None:
        fighter = game[self.fighter]
        stance = order_of(fighter, self._order)
        if stance == "ask":
            return None
        if not form.accepts([stance]):
            stance = form.fields[0].options[0].word
        return custom.by_order(fighter, form, with_usual_boost(fighter, form, [stance]))

    def as_orders(self, game: Game, form: Form, words: Words) -> dict[str, str]:
        return {self._order: words[0], **({} if "no-response" in words else committed_orders(form, words))}

    def chosen(self, game: Game, words: Words) -> None:
        fighter, exchange = game[self.fighter], self.exchange
        stance: Stance = next((stance for stance in STANCES if stance in words), "no-response")
        if stance != "no-response":
            exchange = exchange.having(self._respond(game, fighter, stance, words))
        elif fighter.active:
            why = ": too few Ready AD" if fighter.ready < base_cost(game, fighter) else ""
            game.say("X5", fighter, " does not respond", *([secret(fighter, why)] if why else []), ".")
        game.then(LastWord(exchange.attacker.fighter, exchange))

    def _respond(self, game: Game, fighter: Fighter, stance: Stance, words: Words) -> Side:
        attacker = self.exchange.attack.attacker
        clash = attack_with(fighter, attacker, words) if stance == "clash" else None
        fighter.lose("ad", base_cost(game, fighter))
        arm = outward(fighter, f" ({clash.armament.name})") if clash else ""
        side = commit(
            game,
            Side(fighter.id, stance, clash),
            words,
            "X5",
            fighter,
            f" responds: {STANCES[stance][0]}",
            arm,
        )
        custom.declare(game, fighter, words, attacker, side.kinds)
        return side


class LastWord(Moment, frozen=True, tag="last-declaration"):
    moment = "declare"

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.exchange)

    def go_on(self, game: Game, exchange: Exchange) -> None:
        game.then(Throw(self.fighter, exchange))
