"""Uses of any technique, and the effects of custom ones (T10)."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.catalog import Technique
from rules.core.conditions import afflict, condition_word, for_rounds, has_room
from rules.core.events import Said, count, secret, title
from rules.core.fighter import Fighter, Known, Modifier
from rules.core.forms import Field, Form, Need, Option, Words
from rules.core.game import Game
from rules.core.harm import beyond_harm
from rules.core.looks import CUSTOM_TECHNIQUE
from rules.core.orders import order_of
from rules.core.refusal import refuse
from rules.core.steps import Choice, Step


class Outlay(NamedTuple):
    """What an action or a response takes from a pool, ahead of any technique that is declared with it."""

    pool: str
    amount: int
    word: str = ""  # The word that picks this amount, where there is a choice.


def bars_use(fighter: Fighter, known: Known) -> str:
    if fighter.denied("technique"):
        return "A hold denies you techniques."
    return "" if known.uses or known.technique.unlimited else "No Uses are left until a Rest."


def spend_use(game: Game, fighter: Fighter, known: Known, rule: str, more: str = ".") -> None:
    left: Said = ""
    if not known.technique.unlimited:
        known.spent += 1
        left = secret(fighter, f" ({count(known.uses, 'Use')} left)")
    game.say(rule, fighter, f" uses {known.technique.name}", left, more)


def uses_note(known: Known) -> str:
    return "Unlimited" if known.technique.unlimited else count(known.uses, "Use")


def customs(game: Game, fighter: Fighter) -> list[Known]:
    return [known for slug, known in fighter.techniques.items() if slug not in game.rule_set.shipped]


def _in_play(game: Game, pool: str) -> bool:
    """A pool that this rule set lacks is on no sheet, so it is neither charged nor changed."""
    return pool == "life" or pool in game.rule_set.pools


def _cost(game: Game, fighter: Fighter, technique: Technique) -> int:
    if not _in_play(game, technique.cost_pool):
        return 0
    slowed = technique.cost_pool == "ad" and fighter.has("slowed")
    return technique.cost * (2 if slowed else 1)


def _bars(game: Game, fighter: Fighter, known: Known) -> str:
    pool, cost = known.technique.cost_pool, _cost(game, fighter, known.technique)
    if cost and cost > (game.combat.life(fighter)[0] if pool == "life" else fighter.current(pool)):
        return f"It costs {cost} {title(pool)}."
    return bars_use(fighter, known)


def option(
    game: Game, fighter: Fighter, known: Known, needs: tuple[Need, ...] = (), outlays: Sequence[Outlay] = ()
) -> Option:
    technique = known.technique
    cost = _cost(game, fighter, technique)
    note = uses_note(known) + (f", {cost} {title(technique.cost_pool)}" if cost else "")
    ad = cost if technique.cost_pool == "ad" else 0
    barred = _bars(game, fighter, known)
    if shared := [outlay for outlay in outlays if cost and outlay.pool == technique.cost_pool]:
        spare = fighter.current(technique.cost_pool) - cost
        affordable = tuple(outlay.word for outlay in shared if outlay.amount <= spare)
        why = f"It costs {cost} {title(technique.cost_pool)} on top of what you are paying."
        if not affordable:
            barred = barred or why
        elif len(affordable) < len(shared):
            needs = (*needs, Need(affordable, why))
    return Option(
        f"use {technique.slug}", technique.name, barred, needs, ad, note, "T10", value=technique.slug
    )


def declarable(
    game: Game,
    fighter: Fighter,
    rolls: Sequence[str],
    needs: tuple[Need, ...] = (),
    outlays: Sequence[Outlay] = (),
) -> list[Field]:
    """The custom techniques that may be declared with a roll of these kinds."""
    options = tuple(
        option(game, fighter, k, needs, outlays) for k in customs(game, fighter) if k.technique.roll in rolls
    )
    return [Field("use", "Your techniques", options, "any", style=CUSTOM_TECHNIQUE)] if options else []


def declare(
    game: Game, fighter: Fighter, words: Words, target: str, rolls: Sequence[str], *, strict: bool = False
) -> None:
    """Call it before queueing the roll. With `strict`, a technique that cannot be paid for is a refusal."""
    if slugs := tuple(s for s in words.values("use") if fighter.techniques[s].technique.roll in rolls):
        game.then(Declared(fighter.id, slugs, target, strict))


class Declared(Step, frozen=True, tag="declared"):
    """Uses the declared techniques. It is a step so that the action takes its costs before they do."""

    fighter: str
    slugs: tuple[str, ...]
    target: str
    strict: bool

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        for known in (fighter.techniques[slug] for slug in self.slugs):
            # A standing order runs inside someone else's command, which must not fail for it.
            if fighter.active and (self.strict or not _bars(game, fighter, known)):
                use(game, fighter, known, self.target)
            else:
                game.say("T10", fighter, f" cannot also use {known.technique.name}.", owner=fighter.id)


def use(game: Game, fighter: Fighter, known: Known, target: str) -> None:
    technique = known.technique
    refuse(_bars(game, fighter, known))
    spend_use(game, fighter, known, "T10", f": {technique.text}" if technique.text else ".")
    if cost := _cost(game, fighter, technique):
        _drain(game, fighter, technique.cost_pool, cost)
    if technique.roll and (technique.bonus or technique.edge or technique.advantage_die):
        sway = technique.bonus, technique.edge, technique.advantage_die
        fighter.passing.modifiers.append(Modifier(technique.name, *sway, roll=technique.roll, declared=True))
    if technique.on_target and not target:
        return
    subject = game[target] if technique.on_target else fighter
    amount = technique.amount if _in_play(game, technique.pool) else 0
    if amount < 0:
        _drain(game, subject, technique.pool, -amount)
    elif amount:
        _restore(game, subject, technique.pool, amount)
    if technique.condition and has_room(subject):
        condition = for_rounds(game, subject, condition_word(technique.condition), technique.rounds)
        afflict(game, subject, condition, "T10")


def _drain(game: Game, fighter: Fighter, pool: str, amount: int) -> None:
    if pool == "life":
        game.combat.take_life(game, fighter, amount)
    elif not beyond_harm(fighter):
        lost = fighter.lose(pool, amount)
        game.say("T10", fighter, " loses ", secret(fighter, f"{lost} "), f"{title(pool)}.")


def _restore(game: Game, fighter: Fighter, pool: str, amount: int) -> None:
    held_at_zero = fighter.state in ("dying", "stable") and pool in ("life", "guard", "awareness")  # B11
    if beyond_harm(fighter) or held_at_zero:
        game.say("T10", fighter, f" is {fighter.state}, and regains nothing.")
        return
    gained = game.combat.heal(fighter, amount) if pool == "life" else fighter.regain(pool, amount)
    game.say("T10", fighter, " regains ", secret(fighter, f"{gained} "), f"{title(pool)}.")


def by_order(fighter: Fighter, form: Form, words: list[str]) -> list[str] | None:
    """Add each technique that the fighter always uses. None if one that is legal must be asked about."""
    for field in form.fields:
        for offered in field.open if field.kind == "any" else ():
            order = order_of(fighter, offered.word)
            if order != "never" and form.accepts([*words, offered.word]):
                if order == "ask":
                    return None
                words = [*words, offered.word]
    return words


def before_roll(game: Game, fighter: Fighter, roll: str, target: str = "") -> None:
    """Offer custom techniques ahead of a roll that has no form of its own."""
    if fighter.active and any(known.technique.roll == roll for known in customs(game, fighter)):
        game.then(Declare(fighter.id, roll, target))


class Declare(Choice, frozen=True, tag="declare"):
    roll: str
    target: str = ""

    rule = "T10"

    def prompt(self, game: Game) -> list[Said]:
        return [f"Use a technique on this {title(self.roll)} roll?"]

    def form(self, game: Game) -> Form:
        fighter = game[self.fighter]
        return Form(tuple(declarable(game, fighter, [self.roll])) if fighter.active else (), fighter.ready)

    def standing(self, game: Game, form: Form) -> list[str] | None:
        return by_order(game[self.fighter], form, [])

    def chosen(self, game: Game, words: Words) -> None:
        declare(game, game[self.fighter], words, self.target, [self.roll])
