"""The dice of an Exchange: both pools, then Edge, then a technique's reroll (X4, X6)."""

from msgspec.structs import replace

from rules.core.attacks import bars_attack, sways
from rules.core.dice import reason, use_up, waiting
from rules.core.events import Said, signed
from rules.core.fighter import Modifier
from rules.core.forms import Form, Words, whether
from rules.core.game import Game
from rules.core.steps import Roll
from rules.exchanges.exchange import Exchange, Side
from rules.exchanges.loading import fire
from rules.exchanges.moments import ExchangeChoice
from rules.exchanges.outcome import Compare
from rules.exchanges.pool import drawn, rerolled_by_edge
from rules.exchanges.techniques import TECHNIQUES


def weighed(game: Game, side: Side) -> Side:
    """The side with its bonuses and Edge as they stand now. An advantage die is 1 Edge (C5)."""
    fighter = game[side.fighter]
    techniques, modifiers = [], []
    for word in side.techniques:
        if (technique := TECHNIQUES[word]).holds_good(game, fighter):
            techniques.append(word)
            modifiers.append(Modifier(technique.name, technique.bonus))
    for sway in sways(game, side.attack) if side.attack else ():
        modifiers.append(Modifier(sway.label, edge=sway.edge + sway.advantage))
    for m in waiting(game, fighter, side.kinds):
        modifiers.append(replace(m, edge=m.edge + (m.die > 0) - (m.die < 0)))
    bonuses, edges = tuple([m for m in modifiers if m.bonus]), tuple([m for m in modifiers if m.edge])
    return replace(side, techniques=tuple(techniques), bonuses=bonuses, edges=edges)


class PoolRoll(Roll, frozen=True):
    exchange: Exchange

    rule = "X4"
    pool = True

    def involves(self) -> set[str]:
        return {self.exchange.attacker.fighter, self.exchange.defender.fighter}

    @property
    def side(self) -> Side:
        return self.exchange.side(self.fighter)

    def lapsed(self, game: Game) -> str:
        return "" if game[self.exchange.attacker.fighter].active else "The attack lapses."

    def replacing(
        self, game: Game, places: list[int], faces: tuple[int, ...], rule: str, *why: Said
    ) -> Exchange:
        side, new = self.side, dict(zip(places, faces, strict=True))
        if not new:
            return self.exchange
        old = drawn(game.house, [side.faces[place] for place in places], range(len(places)))
        game.say(rule, game[self.fighter], " rerolls (", *why, "): ", *old, " → ", *drawn(game.house, faces))
        return self.exchange.having(
            replace(side, faces=tuple(new.get(i, f) for i, f in enumerate(side.faces)))
        )


class Throw(PoolRoll, frozen=True, tag="pool"):
    def lapsed(self, game: Game) -> str:
        if self.side.stance != "attack":
            return super().lapsed(game)
        reason = bars_attack(game, self.exchange.attack)
        return reason and f"The attack lapses: {reason}."

    def prompt(self, game: Game) -> list[Said]:
        if self.side.stance == "attack":
            return ["Roll your attack on ", game[self.exchange.defender.fighter], "."]
        return ["Roll your response to ", game[self.exchange.attacker.fighter], "."]

    def dice(self, game: Game) -> tuple[int, ...]:
        side = self.side
        if side.stance == "no-response" or not game[self.fighter].active:
            return ()
        if side.stance == "clash" and side.attack and bars_attack(game, side.attack):
            return ()
        return game.house.pool(1 + side.boost)

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        fighter, declared = game[self.fighter], self.side
        side = Side(self.fighter, "no-response")
        if faces:
            side = replace(weighed(game, declared), faces=faces)
            use_up(fighter, side.kinds)
            for word in declared.techniques:
                if word not in side.techniques:
                    lost = TECHNIQUES[word]
                    game.say(lost.rule, fighter, f" loses the benefit of {lost.name}.")
            if side.attack and side.attack.armament.ranged:
                fire(fighter.armaments[side.attack.key])
        elif declared.stance != "no-response":
            game.say("X5", fighter, " can no longer make that response.")
        exchange = self.exchange.having(side)
        if side.stance == "attack":
            game.then(Throw(exchange.defender.fighter, exchange))
        elif exchange.attacker.edges or side.edges:
            game.then(Edge(exchange.attacker.fighter, exchange))
        else:
            _after_edge(game, exchange)


class Edge(PoolRoll, frozen=True, tag="edge"):
    rule = "X6"

    def places(self, game: Game) -> list[int]:
        return rerolled_by_edge(game.house, self.side.faces, sum(m.edge for m in self.side.edges))

    def prompt(self, game: Game) -> list[Said]:
        return ["Edge: reroll ", *drawn(game.house, [self.side.faces[place] for place in self.places(game)])]

    def dice(self, game: Game) -> tuple[int, ...]:
        return game.house.pool(len(self.places(game))) if self.side.edges else ()

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        exchange = self.exchange
        if faces:
            why = [
                part
                for m in self.side.edges
                for part in (", ", f"{signed(m.edge)} Edge", reason(m, f", {m.label}"))
            ]
            exchange = self.replacing(game, self.places(game), faces, "X6", *why[1:])
        if self.side.stance == "attack":
            game.then(Edge(exchange.defender.fighter, exchange))
        else:
            _after_edge(game, exchange)


def _after_edge(game: Game, exchange: Exchange) -> None:
    attacker = exchange.attacker
    if any(TECHNIQUES[word].rerolls_miss for word in attacker.techniques) and _a_miss(game, attacker):
        game.then(OfferReroll(attacker.fighter, exchange))
    else:
        game.then(Compare(exchange))


def _a_miss(game: Game, side: Side) -> list[int]:
    return rerolled_by_edge(game.house, side.faces, 1)


class OfferReroll(ExchangeChoice, frozen=True, tag="offer-reroll"):
    rule = "Q4"
    order = "reroll"

    def prompt(self, game: Game) -> list[Said]:
        return ["You rolled ", *drawn(game.house, self.exchange.attacker.faces), ". Reroll one Miss?"]

    def form(self, game: Game) -> Form:
        return Form((whether("reroll", "Reroll a Miss", "Keep them"),))

    def chosen(self, game: Game, words: Words) -> None:
        game.then(Reroll(self.fighter, self.exchange) if "reroll" in words else Compare(self.exchange))


class Reroll(PoolRoll, frozen=True, tag="reroll"):
    rule = "Q4"

    def prompt(self, game: Game) -> list[Said]:
        return ["Reroll one Miss."]

    def dice(self, game: Game) -> tuple[int, ...]:
        return game.house.pool(len(_a_miss(game, self.side)))

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        game.then(Compare(self.replacing(game, _a_miss(game, self.side), faces, "Q4", "Steady Aim")))
