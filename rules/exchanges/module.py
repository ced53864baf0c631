"""Turns, costs and the order of play with Exchanges (T2, T3, X3, X11)."""

from collections.abc import Iterator
from typing import Final

from rules.core import marks
from rules.core.actions import ACTION, actions_left, real_price
from rules.core.attacks import arm_word
from rules.core.catalog import Armament
from rules.core.checks import Check
from rules.core.dice import Summed
from rules.core.events import Said, count
from rules.core.fighter import SKILLS, Carried, Fighter, Modifier
from rules.core.forms import Field, Words
from rules.core.game import Game
from rules.core.harm import beyond_harm
from rules.core.house import dice_of
from rules.core.looks import Term
from rules.core.module import Attack, Combat, Price
from rules.core.movement import bars_move, move_left
from rules.core.orders import WHEN, Order
from rules.core.passives import with_passives
from rules.core.scene import span
from rules.core.turns import take_place
from rules.exchanges.checks import PoolCheck
from rules.exchanges.commit import MAX_USUAL_BOOST, Way, commitments
from rules.exchanges.declaring import begin
from rules.exchanges.footing import Disengage, Opportunity, Sprint
from rules.exchanges.loading import LOAD
from rules.exchanges.techniques import TECHNIQUES
from rules.exchanges.wounds import Batch, Refresh, protection, strike_rating, wound

_OTHER_STANCES: Final = (("clash", "Clash"), ("no-response", "No response"))
_SKILL_OF: Final = {marks.skill_uses(skill): skill for skill in SKILLS}


class Exchanges(Combat):
    name = "exchanges"
    terms = (
        Term(
            "Action Dice (AD)",
            "X1",
            "Your energy and your health. Paying turns Ready dice to Used until your next turn, so "
            "keep a few to defend with. Wounded dice stay out until they heal.",
        ),
        Term(
            "Major and Minor",
            "T3",
            "Major Actions in a turn: {house.major_actions}. Minor ones only cost AD, and moving is free.",
        ),
        Term("Boost", "X3", "You roll one die. Each Boost adds another for 1 AD, up to your skill."),
        Term(
            "Totals",
            "X2",
            "A d{house.exchange_die} scores 1 from a face of {house.hit_from}, and 2 from "
            "{house.critical_from}. An attack must beat the response.",
        ),
        Term("Strike Rating", "X7", "How hard an armament hits. Protection counts against it."),
        Term("Edge", "X6", "Each point rerolls a Miss, or below 0 one of your best dice."),
    )
    pools = ("ad", "md")
    provokes = True
    harm_name = "Wounds"
    mental_harm = has_edge = uses_shipped_techniques = True
    actions = (LOAD, Sprint(), Disengage(), *(t.action for t in TECHNIQUES.values() if t.action))

    def orders(self, game: Game, fighter: Fighter) -> Iterator[Order]:
        yield Order(
            "melee-response", "Against melee", "X5", (WHEN[0], ("full-guard", "Full Guard"), *_OTHER_STANCES)
        )
        yield Order("ranged-response", "Against a shot", "X5", (WHEN[0], ("evade", "Evade"), *_OTHER_STANCES))
        yield Order(
            "boost", "Boost these by up to", "X3", tuple((str(n), str(n)) for n in range(MAX_USUAL_BOOST + 1))
        )
        yield Order("opportunity", "Opportunity attacks", "X14")
        for word, technique in TECHNIQUES.items():
            if word in fighter.techniques and technique.rerolls_miss:
                yield Order("reroll", f"{technique.name}’s reroll", technique.rule)
            elif word in fighter.techniques and technique.moment != "action":
                choices = tuple(when for when in WHEN if technique.by_order or when[0] != "always")
                yield Order(word, fighter.techniques[word].technique.name, technique.rule, choices)
        yield from super().orders(game, fighter)

    def facts(self, fighter: Fighter, armament: Armament) -> Iterator[str]:
        if armament.length:
            yield f"Strike Rating {strike_rating(fighter, armament)}"

    def numbers(self, game: Game, fighter: Fighter) -> Iterator[tuple[str, int]]:
        yield "Protection", (own := with_passives(game.table.rules, fighter, "protection"))
        if (guarded := protection(game, fighter)) != own:
            yield "With Guard", guarded

    def load_state(self, carried: Carried) -> str:
        if not (steps := len(carried.armament.loading)):
            return ""
        done = steps - carried.load_left
        return "Loaded" if done == steps else f"Loading: {done} of {steps} steps" if done else "Unloaded"

    def allowances(self, game: Game, fighter: Fighter) -> tuple[str, ...]:
        uses = [
            count(max(0, game.house.proactive_uses - int(spent)), f"{_SKILL_OF[mark].title()} use")
            for mark, spent in fighter.passing.marks.items()
            if mark in _SKILL_OF
        ]
        majors = count(actions_left(game, fighter), "Major Action")
        reach = span(move_left(game, fighter), game.table.scene.mode)
        move = "Cannot move" if bars_move(game, fighter) else f"Move {reach}"
        return majors, *uses, move

    def actions_in_turn(self, game: Game) -> int:
        return game.house.major_actions

    def price(self, fighter: Fighter, price: Price) -> Price:
        return Price(price.major, price.ad * 2) if fighter.has("slowed") else price

    def describe(self, price: Price) -> str:
        return f"{'Major' if price.major else 'Minor'}, {price.ad} AD"

    def bars_skill(self, game: Game, fighter: Fighter, skill: str) -> str:
        spent = fighter.marked(marks.skill_uses(skill)) >= game.house.proactive_uses
        return f"You have no proactive {skill.title()} use left this turn." if spent else ""

    def bars_shot(self, fighter: Fighter, key: str) -> str:
        return super().bars_shot(fighter, key) or (
            "It is not loaded." if fighter.armaments[key].load_left else ""
        )

    def bars_move(self, game: Game, fighter: Fighter) -> str:
        for technique in TECHNIQUES.values() if fighter.passing.marks else ():
            if reason := technique.bars_move(fighter):
                return reason
        return ""

    def declarations(
        self, game: Game, fighter: Fighter, arms: dict[str, Armament], harms: bool
    ) -> list[Field]:
        price = real_price(game, fighter, ACTION)
        ways = [Way("attack", "", arm_word(key), armament) for key, armament in arms.items()]
        return commitments(game, fighter, ways, fighter.ready - (price.ad if price else 0), harms)

    def attack(self, game: Game, attack: Attack, words: Words) -> None:
        begin(game, attack, words)

    def on_step_away(self, game: Game, mover: Fighter, foes: list[str]) -> list[Opportunity]:
        chances = (Opportunity(foe, mover.id) for foe in foes)
        return [chance for chance in chances if chance.form(game).fields]

    def on_turn_start(self, game: Game, fighter: Fighter) -> None:
        if fighter.has("impaired-refresh"):
            game.then(Refresh(fighter.id))
        elif fighter.active:
            fighter.spent.ad_used = fighter.spent.md_used = 0

    def harm(self, game: Game, fighter: Fighter, amount: int, mental: bool = False) -> None:
        if not beyond_harm(fighter):
            game.then(Batch(fighter.id, amount, mental))

    def armor(self, game: Game, fighter: Fighter) -> int:
        return protection(game, fighter)

    def check(self, fighter: Fighter, check: Check) -> PoolCheck:
        return PoolCheck(fighter.id, check)

    def take_life(self, game: Game, fighter: Fighter, amount: int) -> None:
        wound(game, fighter, amount)

    def life(self, fighter: Fighter) -> tuple[int, int]:
        return fighter.build.ad - fighter.spent.ad_wounded, fighter.build.ad

    def heal(self, fighter: Fighter, amount: int) -> int:
        healed = min(amount, fighter.spent.ad_wounded)
        fighter.spent.ad_wounded -= healed
        return healed

    def rest(self, game: Game, fighter: Fighter, heals: bool) -> None:
        if heals:
            self.heal(fighter, game.house.rest_wounds)
        fighter.spent.md_wounded = max(0, fighter.spent.md_wounded - game.house.rest_wounds)

    def roll_order(self, game: Game, fighter: Fighter) -> None:
        game.then(Initiative(fighter.id))


class Initiative(Summed, frozen=True, tag="initiative"):
    rule = "T2"
    essential = True

    def prompt(self, game: Game) -> list[Said]:
        return [f"Roll {game.house.order_dice} for the order."]

    def base(self, game: Game) -> tuple[int, ...]:
        return dice_of(game.house.order_dice)

    def dice(self, game: Game) -> tuple[int, ...]:
        """Everyone's is looked at again as each one rolls, and only a waiting modifier can add a die."""
        return super().dice(game) if game[self.fighter].passing.modifiers else self.base(game)

    def own_modifiers(self, game: Game) -> list[Modifier]:
        return [Modifier("Agility", game[self.fighter].build.agility, owner=self.fighter)]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        game.say("T2", game[self.fighter], " rolls for the order: ", *shown)
        take_place(game, game[self.fighter], total)
