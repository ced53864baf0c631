"""At 0 Life: Survive, Bolster, Return, and waking from stable (B9 to B12)."""

from typing import Final

from rules.core import custom, marks
from rules.core.actions import Action
from rules.core.dice import OUTCOMES, DieRoll, threshold
from rules.core.events import Said, Tone, count, secret
from rules.core.fighter import Fighter, State
from rules.core.forms import Field, Form, Option, Words, whether
from rules.core.game import Game
from rules.core.holds import set_state
from rules.core.looks import Look
from rules.core.recovery import finish_rest
from rules.core.steps import Choice, Step

# By the state in which the roll is made: its rule, what holding on costs, and where failure leads.
_STAKES: Final[dict[str, tuple[str, str, State]]] = {
    "dying": ("B9", "stamina", "detached"),
    "detached": ("B12", "spirit", "dead"),
}


def _tone(total: int) -> Tone:
    return threshold(total, 2, 4)


def begin_dying(game: Game, fighter: Fighter) -> None:
    set_state(game, fighter, "dying", "B9")
    fighter.spent.guard = fighter.maximum("guard")
    fighter.spent.awareness = fighter.maximum("awareness")
    roll_owed(game, fighter)


def roll_owed(game: Game, fighter: Fighter) -> None:
    if fighter.state == "dying":
        game.then(Survive(fighter.id))
    elif fighter.state == "detached":
        game.then(Return(fighter.id))


def _lapsed(game: Game, fighter: str, state: str) -> str:
    return "" if game[fighter].state == state else "That roll is no longer owed."


def _settle(game: Game, fighter: Fighter, total: int) -> None:
    rule, _, worse = _STAKES[fighter.state]
    if _tone(total) == "struggle":
        game.then(HoldOn(fighter.id, fighter.state))
    else:
        set_state(game, fighter, "stable" if _tone(total) == "success" else worse, rule)


def _can_bolster(game: Game, ally: Fighter, dying: Fighter) -> bool:
    spare = ally.passing.next_turn.get(marks.ACTIONS, 0) < game.combat.actions_in_turn(game)
    near = ally.side == dying.side and game.close(ally, dying)
    return ally.active and near and spare and ally.passing.restrained < 3


class Survive(DieRoll, frozen=True, tag="survive"):
    rule = "B9"
    essential = True

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.fighter, "dying")

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Brace to Survive. You need 5 or more."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        fighter = game[self.fighter]
        game.say("B9", fighter, " rolls to Survive. Brace: ", *shown, ". ", OUTCOMES[_tone(total)])
        if _tone(total) == "success":
            _settle(game, fighter, total)
        else:
            game.then(SeekBolster(fighter.id, total))


class SeekBolster(Step, frozen=True, tag="plea"):
    """Offers each ally a Bolster in turn. It waits beneath them, so the roll is settled if one leaves."""

    fighter: str
    total: int
    asked: tuple[str, ...] = ()

    rule = "B10"
    essential = True

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.fighter, "dying")

    def run(self, game: Game) -> None:
        dying = game[self.fighter]
        for ally in game.table.order or game.table.fighters:
            if ally not in self.asked and _can_bolster(game, game[ally], dying):
                game.then(
                    Bolster(ally, dying.id, self.total),
                    SeekBolster(dying.id, self.total, (*self.asked, ally)),
                )
                return
        _settle(game, dying, self.total)


class Bolster(Choice, frozen=True, tag="bolster"):
    target: str
    total: int

    rule = "B10"
    order = "bolster"

    def prompt(self, game: Game) -> list[Said]:
        return [game[self.target], f" rolled {self.total} to Survive and needs 5. Bolster them?"]

    def form(self, game: Game) -> Form:
        dying = game[self.target]
        if dying.state != "dying" or not _can_bolster(game, game[self.fighter], dying):
            return Form()
        cost = " (an action of your next turn)" if game.table.fighting else ""
        return Form((whether("bolster", f"Bolster{cost}", "Do not"),))

    def chosen(self, game: Game, words: Words) -> None:
        if "bolster" in words:
            ally = game[self.fighter]
            if game.table.fighting:
                ally.passing.next_turn[marks.ACTIONS] = ally.passing.next_turn.get(marks.ACTIONS, 0) + 1
            custom.before_roll(game, ally, "compel", self.target)
            game.then(BolsterRoll(ally.id, self.target, self.total))


class BolsterRoll(DieRoll, frozen=True, tag="bolster-roll"):
    target: str
    total: int

    rule = "B10"
    die = "compel"

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.target, "dying") if game[self.fighter].active else "The Bolster lapses."

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Compel to Bolster ", game[self.target], "."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        best, dying = max(total, self.total), game[self.target]
        said = [game[self.fighter], " Bolsters ", dying, ". Compel: ", *shown]
        game.say("B10", *said, f". The {best} stands: ", OUTCOMES[_tone(best)])
        stack = game.table.stack
        stack[:] = [
            step for step in stack if not (isinstance(step, SeekBolster) and step.fighter == dying.id)
        ]
        _settle(game, dying, best)


class Return(DieRoll, frozen=True, tag="return"):
    rule = "B12"
    die = "compel"
    essential = True

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.fighter, "detached")

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Compel to Return. You need 5 or more."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        game.say(
            "B12", game[self.fighter], " rolls to Return. Compel: ", *shown, ". ", OUTCOMES[_tone(total)]
        )
        _settle(game, game[self.fighter], total)


class HoldOn(Choice, frozen=True, tag="hold-on"):
    state: str

    rule = "B9"
    order = "hold-on"
    essential = True

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.fighter, self.state)

    def prompt(self, game: Game) -> list[Said]:
        _, pool, worse = _STAKES[self.state]
        return [f"Pay 1 {pool.title()} to hold on until your next turn? If not, you are {worse}."]

    def form(self, game: Game) -> Form:
        pool = _STAKES[self.state][1]
        barred = "" if game[self.fighter].current(pool) else f"You have no {pool.title()}."
        return Form((whether("hold-on", f"Hold on (1 {pool.title()})", "Let go", barred),))

    def chosen(self, game: Game, words: Words) -> None:
        fighter = game[self.fighter]
        rule, pool, worse = _STAKES[self.state]
        if "hold-on" in words:
            fighter.lose(pool, 1)
            game.say(rule, fighter, f" pays 1 {pool.title()} and holds on.")
        else:
            set_state(game, fighter, worse, rule)


class OwedRoll(Action):
    """The Survive or Return roll as an action, since outside a fight no turn comes round."""

    word, label, rule, group = "survive", "Roll to Survive or Return", "B9", "defend"
    look = Look("Roll to stay alive.", icon="heart-pulse", urgency=90)
    timing = "outside"
    states = ("dying", "detached")

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return fighter.state in self.states

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        roll_owed(game, fighter)


class Recover(Choice, frozen=True, tag="recover"):
    rule = "B11"

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.fighter, "stable")

    def prompt(self, game: Game) -> list[Said]:
        return ["You are stable. How much maximum Stamina will you give up, until Downtime, to wake?"]

    def form(self, game: Game) -> Form:
        fighter, rate = game[self.fighter], game.house.life_per_stamina
        left, most = game.combat.life(fighter)
        points = min(fighter.maximum("stamina"), max(1, -((left - most) // rate)))
        options = [
            Option(f"recover {n}", str(n), note=f"Heals {min(most - left, n * rate)}", number=n)
            for n in range(1, points + 1)
        ]
        # Waking is offered first, but an empty answer gives nothing up.
        options.append(Option("recover 0", "None", note="Stay stable"))
        return Form((Field("recover", "Maximum Stamina", tuple(options), default="recover 0"),))

    def chosen(self, game: Game, words: Words) -> None:
        fighter, points = game[self.fighter], words.number("recover")
        if not points:
            game.say("B11", fighter, " stays stable.")
            return
        fighter.spent.stamina_max += points
        healed = game.combat.heal(fighter, points * game.house.life_per_stamina)
        numbers = secret(fighter, f" ({count(points, 'point')}, healing {healed})")
        game.say("B11", fighter, " gives up maximum Stamina", numbers, ".")
        finish_rest(game, fighter, heals=False)
