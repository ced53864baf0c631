"""The points in an Exchange at which a technique is offered by itself."""

from typing import ClassVar

from rules.core.custom import bars_use, uses_note
from rules.core.events import Said
from rules.core.forms import NO_FORM, PASS, Field, Form, Option, Words
from rules.core.game import Game
from rules.core.looks import ANSWER
from rules.core.steps import Choice
from rules.exchanges.commit import known_techniques, use
from rules.exchanges.exchange import Exchange
from rules.exchanges.technique import Technique
from rules.exchanges.techniques import TECHNIQUES
from rules.exchanges.wounds import first_by_order, orders_for_first


class ExchangeChoice(Choice, frozen=True):
    exchange: Exchange

    def involves(self) -> set[str]:
        return {self.exchange.attacker.fighter, self.exchange.defender.fighter}


class Moment(ExchangeChoice, frozen=True):
    rule = "X4"
    moment: ClassVar[str]

    def offered(self, game: Game) -> list[Technique]:
        fighter, side = game[self.fighter], self.exchange.side(self.fighter)
        if not side.boost or not fighter.active:
            return []
        found = []
        for technique in known_techniques(fighter, self.moment):
            known = fighter.techniques[technique.word]
            if not bars_use(fighter, known) and technique.triggered(game, self.exchange, side):
                found.append(technique)
        return found

    def prompt(self, game: Game) -> list[Said]:
        return [part for technique in self.offered(game) for part in technique.prompt(game, self.exchange)]

    def form(self, game: Game) -> Form:
        fighter, offered = game[self.fighter], self.offered(game)
        if not offered:
            return NO_FORM
        known = fighter.techniques
        options = [
            Option(t.word, known[t.word].technique.name, note=uses_note(known[t.word]), rule=t.rule)
            for t in offered
        ]
        answer = Field(
            "answer", "Your answer", (*options, Option(PASS, "Not now")), default=PASS, style=ANSWER
        )
        return Form((answer, *(field for technique in offered for field in technique.fields(game, fighter))))

    def standing(self, game: Game, form: Form) -> list[str] | None:
        words = first_by_order(game[self.fighter], form)
        return None if words and not TECHNIQUES[words[0]].by_order else words

    def as_orders(self, game: Game, form: Form, words: Words) -> dict[str, str]:
        needs_choice = words[0] in TECHNIQUES and not TECHNIQUES[words[0]].by_order
        return {} if needs_choice else orders_for_first(form, words)

    def chosen(self, game: Game, words: Words) -> None:
        exchange = self.exchange
        if words and words[0] in TECHNIQUES:
            exchange = exchange.having(use(game, exchange.side(self.fighter), TECHNIQUES[words[0]], words))
        self.go_on(game, exchange)

    def go_on(self, game: Game, exchange: Exchange) -> None:
        """Queue whatever follows."""


class Afterwards(Moment, frozen=True, tag="after-exchange"):
    moment = "after"

    def involves(self) -> set[str]:
        return {self.fighter}
