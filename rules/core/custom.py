"""Uses of any technique, what a custom one costs (A1), and declaring one with a roll (T10)."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import pools
from rules.core.catalog import Technique
from rules.core.events import Said, count, secret, title
from rules.core.fighter import Fighter, Known
from rules.core.forms import Field, Form, Need, Option, Spend, Words
from rules.core.game import Game
from rules.core.looks import CUSTOM_TECHNIQUE
from rules.core.orders import order_of, when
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
    if known.uses or known.technique.unlimited:
        return ""
    soon = known.technique.ability and known.technique.ability.uses == "encounter"
    return f"No Uses are left until {'you catch your breath' if soon else 'a Rest'}."


def spend_use(game: Game, fighter: Fighter, known: Known, rule: str, more: str = ".") -> None:
    left: Said = ""
    if not known.technique.unlimited:
        known.spent += 1
        left = secret(fighter, f" ({count(known.uses, 'Use')} left)")
    game.say(rule, fighter, f" uses {known.technique.name}", left, more)


def uses_note(known: Known) -> str:
    return "Unlimited" if known.technique.unlimited else f"{count(known.uses, 'Use')} left"


def customs(game: Game, fighter: Fighter) -> list[Known]:
    shipped = game.rule_set.shipped
    if shipped.issuperset(fighter.techniques):
        return []
    return [known for slug, known in fighter.techniques.items() if slug not in shipped]


def costs(game: Game, fighter: Fighter, technique: Technique) -> dict[str, int]:
    """What it really takes from each pool or counter."""
    return {
        pool: amount * (2 if pool == "ad" and fighter.has("slowed") else 1)
        for pool, amount in technique.costs
        if amount and pools.in_play(game, pool)
    }


def cost_note(game: Game, fighter: Fighter, technique: Technique) -> str:
    name = game.table.rules.name_of
    return ", ".join(f"{cost} {name(pool)}" for pool, cost in costs(game, fighter, technique).items())


def bars(game: Game, fighter: Fighter, known: Known, ad: int = 0) -> str:
    """Why a custom technique cannot be paid for, beside the `ad` that its action takes."""
    for pool, cost in costs(game, fighter, known.technique).items():
        if (total := cost + (ad if pool == "ad" else 0)) > pools.left(game, fighter, pool):
            return f"It costs {total} {game.table.rules.name_of(pool)}."
    return bars_use(fighter, known)


def charge(game: Game, fighter: Fighter, known: Known) -> None:
    """Spend the Use and pay the cost. Life goes last, since losing it can empty other pools."""
    technique = known.technique
    text = "" if technique.guide_only else technique.text
    spend_use(game, fighter, known, "A1" if technique.ability else "T10", f": {text}" if text else ".")
    for pool, cost in sorted(costs(game, fighter, technique).items(), key=lambda cost: cost[0] == "life"):
        pools.drain(game, fighter, pool, cost)


def option(
    game: Game, fighter: Fighter, known: Known, needs: tuple[Need, ...] = (), outlays: Sequence[Outlay] = ()
) -> Option:
    technique, barred, spends = known.technique, bars(game, fighter, known), []
    due = costs(game, fighter, technique)
    for pool, cost in due.items():
        name, left = game.table.rules.name_of(pool), pools.left(game, fighter, pool)
        shared = [outlay for outlay in outlays if outlay.pool == pool]
        affordable = tuple(outlay.word for outlay in shared if outlay.amount <= left - cost)
        why = f"It costs {cost} {name} on top of what you are paying."
        if shared and not affordable:
            barred = barred or why
        elif len(affordable) < len(shared):
            needs = (*needs, Need(affordable, why))
        if pool != "ad":  # The form's budget counts those.
            spends.append(
                Spend(name, cost, left - sum(outlay.amount for outlay in shared if not outlay.word))
            )
    note = ", ".join(filter(None, (uses_note(known), cost_note(game, fighter, technique))))
    word, ad = f"use {technique.slug}", due.get("ad", 0)
    return Option(
        word, technique.name, barred, needs, ad, note, "T10", value=technique.slug, spends=tuple(spends)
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
    if "use" not in words.picked:
        return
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
            if fighter.active and (self.strict or not bars(game, fighter, known)):
                refuse(bars(game, fighter, known))
                charge(game, fighter, known)
                for module in game.heeding["on_declared"]:
                    module.on_declared(game, fighter, known.technique, self.target)
            else:
                game.say("T10", fighter, f" cannot also use {known.technique.name}.", owner=fighter.id)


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


def technique_orders(form: Form, words: Words) -> dict[str, str]:
    """The reverse of `by_order`: always for each technique that was used, never for each that could be."""
    offered = [option.word for field in form.fields if field.kind == "any" for option in field.open]
    plain = [word for word in words if word not in offered]
    return {word: when(word in words) for word in offered if word in words or form.accepts([*plain, word])}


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

    def as_orders(self, game: Game, form: Form, words: Words) -> dict[str, str]:
        return technique_orders(form, words)

    def chosen(self, game: Game, words: Words) -> None:
        declare(game, game[self.fighter], words, self.target, [self.roll])
