"""What a fighter may do, what it costs (T3) and, if they may not, why."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Literal

from msgspec import Struct

from rules.core import custom, grants, marks
from rules.core.fighter import Fighter
from rules.core.forms import NO_FORM, Area, Field, Form, Option, Words
from rules.core.forms import NO_WORDS as NO_WORDS
from rules.core.game import Game
from rules.core.looks import TARGET, Look
from rules.core.module import Price

ACTION = Price(major=True)
SMALL = Price(major=False)
Timing = Literal["turn", "turn or outside", "outside", "any time"]
Group = Literal["attack", "hold", "defend", "move", "other", "gear"]  # In the order of a screen.


class Action:
    word: str
    label: str
    rule: ClassVar[str]
    group: Group = "other"
    look: Look = Look()
    prominence: ClassVar[Literal["main", "usual", "seldom"]] = "usual"  # Among what can be aimed at someone.
    # "turn": on your own turn. "turn or outside": also between fights, where it is free.
    timing: Timing = "turn"
    explores: ClassVar[bool] = False  # It is free, and for everyone at once, while the table is exploring.
    base_price: Price | None = ACTION
    also_costs: str = ""  # Shown with the price; the action takes it itself.
    rolls: ClassVar[tuple[str, ...]] = ()  # The kinds of roll that it leads to, for custom techniques.
    skill: ClassVar[str] = ""  # It spends a proactive use of this skill (X3).
    states: ClassVar[tuple[str, ...]] = ("active",)
    intent: Literal["helps", "harms", ""] = ""
    area: Area | None = None
    source: str = ""  # The slug of the ability or item that it comes from.

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        """Whether it is worth listing at all, even as barred."""
        return True

    def price(self, game: Game, fighter: Fighter, words: Words = NO_WORDS) -> Price | None:
        """Where the price depends on the words, without them it is the lowest."""
        return self.base_price

    def bar(self, game: Game, fighter: Fighter) -> str:
        return ""

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        return []

    def fields_at(self, game: Game, fighter: Fighter, target: Fighter) -> list[Field]:
        """As `fields`, for one who has settled on a target that they know of. Others may be left out."""
        return self.fields(game, fighter)

    def look_now(self, game: Game, fighter: Fighter, form: Form) -> Look:
        """Its look while it is legal, with this form."""
        return self.look

    def outlays(self, fighter: Fighter) -> list[custom.Outlay]:
        """What it takes itself, beside its price, which a custom technique cannot also spend."""
        return []

    def opponent(self, game: Game, fighter: Fighter, words: Words) -> str:
        """Whom a custom technique that is declared with it takes as its target."""
        return words.target

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        raise NotImplementedError


class Offer(Struct, frozen=True):
    word: str
    label: str
    rule: str
    group: str
    cost: str
    barred: str = ""
    form: Form = Form()
    look: Look = Look()
    source: str = ""
    warning: str = ""  # As it stands by default, it would be wasted.


def find_action(game: Game, fighter: Fighter, word: str) -> Action | None:
    """The rule set's action of this word, or the fighter's own."""
    if action := game.rule_set.actions.get(word):
        return action
    return next((action for action in _own_actions(game, fighter) if action.word == word), None)


def _own_actions(game: Game, fighter: Fighter) -> Iterator[Action]:
    for module in game.heeding["own_actions"]:
        yield from module.own_actions(game, fighter)


def free_action(game: Game, fighter: Fighter) -> bool:
    """Whether the Guide's grant will pay for the fighter's next action."""
    return bool(fighter.passing.grants.get(grants.FREE_ACTION))


def _pays(game: Game, fighter: Fighter) -> bool:
    table = game.table
    return table.phase == "running" and not table.exploring and not free_action(game, fighter)


def real_price(game: Game, fighter: Fighter, price: Price | None) -> Price | None:
    return game.combat.price(fighter, price) if price and _pays(game, fighter) else None


def actions_left(game: Game, fighter: Fighter) -> int:
    if not game.acting(fighter):
        return 0
    return max(0, game.combat.actions_in_turn(game) - int(fighter.marked(marks.ACTIONS)))


def bars_price(game: Game, fighter: Fighter, price: Price | None) -> str:
    """`price` is the real one."""
    if price is None:
        return ""
    if price.major and not game.forced and not actions_left(game, fighter):
        return "You have no action left this turn."
    return f"It costs {price.ad} Ready AD." if price.ad and price.ad > fighter.ready else ""


def spent(game: Game, fighter: Fighter) -> bool:
    """Whether no further action can be paid for in this turn."""
    return bool(bars_price(game, fighter, real_price(game, fighter, ACTION)))


def pay(fighter: Fighter, price: Price | None) -> None:
    if price:
        fighter.lose("ad", price.ad)
        if price.major:
            fighter.mark(marks.ACTIONS)


def bars_skill(game: Game, fighter: Fighter, skill: str) -> str:
    return "" if game.forced or free_action(game, fighter) else game.combat.bars_skill(game, fighter, skill)


def use_skill(game: Game, fighter: Fighter, skill: str) -> None:
    if game.acting(fighter) and not free_action(game, fighter):
        fighter.mark(marks.skill_uses(skill))


def bars_rules(game: Game, fighter: Fighter, action: Action) -> str:
    for module in game.heeding["bars_action"]:
        if reason := module.bars_action(game, fighter, action):
            return reason
    return ""


def still_able(game: Game, fighter: Fighter, word: str) -> bool:
    """Whether the fighter may go on with an action that has waited for dice (T11)."""
    action = game.rule_set.actions.get(word)
    return fighter.active and action is not None and not bars_rules(game, fighter, action)


def bars_turn(game: Game, fighter: Fighter, *, granted: bool = True) -> str:
    """Why the fighter cannot start an action now. With `granted`, a free action from the Guide would do."""
    if game.table.exploring and not game.forced:
        return "The fight has not begun."
    if not (game.acting(fighter) or game.forced or (granted and free_action(game, fighter))):
        return "It is not your turn."
    stack = game.table.stack
    held_up = stack and (game.table.busy or any(fighter.id in step.involves() for step in stack))
    return "The table is waiting for an answer." if held_up else ""


def _bars_timing(game: Game, fighter: Fighter, action: Action) -> str:
    table = game.table
    if fighter.state not in action.states:
        return f"You are {fighter.state}."
    if action.timing == "any time":
        return ""
    if not table.fighting or (table.exploring and (action.explores or action.timing == "turn or outside")):
        if action.timing == "turn" and not table.exploring:
            return "This is for a fight."
        return "Answer your question first." if any(fighter.id in s.involves() for s in table.stack) else ""
    if action.timing == "outside":
        return "This is done outside an encounter."
    return bars_turn(game, fighter, granted=action.price(game, fighter) is not None)


def form_of(game: Game, fighter: Fighter, action: Action, at: Fighter | None = None) -> tuple[str, Form]:
    """Why the fighter may not take the action, or else its form. `at` is as for `Action.fields_at`."""
    if barred := (
        _bars_timing(game, fighter, action) or bars_rules(game, fighter, action) or action.bar(game, fighter)
    ):
        return barred, NO_FORM
    price = real_price(game, fighter, action.price(game, fighter))
    if barred := bars_price(game, fighter, price) or (
        action.skill and bars_skill(game, fighter, action.skill)
    ):
        return barred, NO_FORM
    ad = price.ad if price else 0
    fields = action.fields_at(game, fighter, at) if at else action.fields(game, fighter)
    if action.rolls and custom.customs(game, fighter):
        outlays = [custom.Outlay("ad", ad), *action.outlays(fighter)]
        fields = fields + custom.declarable(game, fighter, action.rolls, (), outlays)
    form = Form(tuple(fields), max(0, fighter.ready - ad), intent=action.intent, area=action.area)
    barred = form.barred
    return barred, NO_FORM if barred else form


def _offer(game: Game, action: Action, price: Price | None, barred: str, form: Form) -> Offer:
    cost, also = game.combat.describe(price) if price else "", action.also_costs
    cost = f"{cost}, {also}" if cost and also else cost or also or "Free"
    warning = next((option.warning for option in form.fields[0].open), "") if form.fields else ""
    return Offer(
        action.word,
        action.label,
        action.rule,
        action.group,
        cost,
        barred,
        form,
        action.look,
        action.source,
        warning,
    )


def offer(game: Game, fighter: Fighter, action: Action) -> Offer:
    price = real_price(game, fighter, action.price(game, fighter))
    return _offer(game, action, price, *form_of(game, fighter, action))


def offers(game: Game, fighter: Fighter, *, brief: bool = False) -> list[Offer]:
    """Every action that concerns the fighter now, legal or not. `brief` omits those that must wait."""
    table, found = game.table, []
    skipped = "outside" if table.fighting else "turn"
    # Most offers are for someone who must wait, and that one reason bars nearly all of their actions.
    waits = bars_turn(game, fighter) if _pays(game, fighter) else ""
    for action in (*game.rule_set.actions.values(), *_own_actions(game, fighter)):
        timing = action.timing
        waiting = waits and timing != "any time"
        if timing == skipped or (brief and waiting) or not action.concerns(game, fighter):
            continue
        if waiting and fighter.state in action.states:
            price = action.price(game, fighter)
            found.append(_offer(game, action, price and game.combat.price(fighter, price), waits, NO_FORM))
        elif timing != "turn" or action.explores or not table.exploring:
            found.append(offer(game, fighter, action))
    return found


def take(game: Game, fighter: Fighter, action: Action, words: Words) -> None:
    """`words` are as its form has read them."""
    base = action.price(game, fighter, words)
    granted = base is not None and game.table.fighting and free_action(game, fighter)
    pay(fighter, real_price(game, fighter, base))
    if action.skill:
        use_skill(game, fighter, action.skill)
    custom.declare(game, fighter, words, action.opponent(game, fighter, words), action.rolls, strict=True)
    action.perform(game, fighter, words)
    if granted:
        use_grant(fighter, grants.FREE_ACTION)


def use_grant(fighter: Fighter, grant: str) -> None:
    granted = fighter.passing.grants
    if (left := granted.pop(grant, 0) - 1) > 0:
        granted[grant] = left


def targets(
    others: list[Fighter], bars: Callable[[Fighter], str], empty: str, label: str = "Target"
) -> Field:
    options = tuple(Option(f"target {other.id}", "", bars(other), fighter=other.id) for other in others)
    return Field("target", label, options, empty=empty, style=TARGET)
