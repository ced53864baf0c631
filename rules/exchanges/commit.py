"""Committing to an attack or a response: Boost, and the techniques declared with it (X3, X4)."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.actions import SMALL
from rules.core.catalog import Armament
from rules.core.custom import bars_use, spend_use, uses_note
from rules.core.events import Said
from rules.core.fighter import Fighter
from rules.core.forms import Field, Form, Need, Option, Words
from rules.core.game import Game
from rules.core.looks import Style
from rules.core.orders import order_of
from rules.exchanges.exchange import Side, Stance
from rules.exchanges.technique import Technique
from rules.exchanges.techniques import TECHNIQUES

_BOOST = Style("counter", remembered=True, priced=False, minor=True, hint="1 AD for each extra die")


class Way(NamedTuple):
    """One way to commit that a form offers. `word` picks its stance, and `arm` its armament."""

    stance: Stance
    word: str = ""
    arm: str = ""
    armament: Armament | None = None

    @property
    def skill(self) -> str:
        if self.stance == "evade":
            return "evasion"
        return "ranged" if self.armament and self.armament.ranged else "melee"


def known_techniques(fighter: Fighter, moment: str) -> list[Technique]:
    known = (TECHNIQUES.get(word) for word in fighter.techniques)
    return [technique for technique in known if technique and technique.moment == moment]


def base_cost(game: Game, fighter: Fighter) -> int:
    """Of a response or an opportunity attack."""
    return game.combat.price(fighter, SMALL).ad


def _needing(words: Iterable[str], why: str) -> tuple[Need, ...]:
    wanted = tuple(dict.fromkeys(filter(None, words)))
    return (Need(wanted, why),) if wanted else ()


def commitments(game: Game, fighter: Fighter, ways: list[Way], spare: int, harms: bool = True) -> list[Field]:
    """The Boost and technique fields. `spare` is the Ready AD left after the base cost."""
    boosts = [Option("boost 0", "0")]
    for boost in range(1, max((fighter.build.score(way.skill) for way in ways), default=0) + 1):
        able = (way.word for way in ways if fighter.build.score(way.skill) >= boost)
        barred = "" if boost <= spare else "You have too few Ready AD."
        needs = _needing(able, "Your skill limits Boost.")
        boosts.append(Option(f"boost {boost}", f"+{boost}", barred, needs, cost=boost, number=boost))
    boosted = [option.word for option in boosts[1:] if not option.barred]
    options = []
    for technique in known_techniques(fighter, "commit"):
        if suited := [way for way in ways if technique.commits_with(way.stance, way.armament, harms)]:
            known, name = fighter.techniques[technique.word], technique.name
            barred = bars_use(fighter, known) or technique.bars_commit(game, fighter)
            needs = (
                *_needing((way.word for way in suited), f"{name} does not go with that."),
                *_needing((way.arm for way in suited), f"{name} does not go with that armament."),
                Need(tuple(boosted), f"{name} needs a Boost."),
            )
            barred = barred or ("" if boosted else f"{name} needs a Boost.")
            note = f"{technique.effect} {uses_note(known)}."
            options.append(
                Option(technique.word, known.technique.name, barred, needs, 0, note, technique.rule)
            )
    fields = [Field("boost", "Boost", tuple(boosts), style=_BOOST)]
    return (
        [*fields, Field("technique", "Techniques", tuple(options), "any", style=Style("rows"))]
        if options
        else fields
    )


def commit(game: Game, side: Side, words: Words, rule: str, *said: Said) -> Side:
    """Pay the Boost and the Uses."""
    fighter, boost = game[side.fighter], words.number("boost")
    fighter.lose("ad", boost)
    game.say(rule, *said, f", Boost {boost}." if boost else ".")
    side = replace(side, boost=boost)
    for word in words:
        if word in TECHNIQUES:
            side = use(game, side, TECHNIQUES[word], words)
    return side


def use(game: Game, side: Side, technique: Technique, words: Words) -> Side:
    fighter = game[side.fighter]
    spend_use(game, fighter, fighter.techniques[technique.word], technique.rule)
    technique.used(game, fighter, side, words)
    return replace(side, techniques=(*side.techniques, technique.word))


def with_usual_boost(fighter: Fighter, form: Form, words: list[str]) -> list[str]:
    """Add as much of the standing Boost as the form allows."""
    for boost in range(int(order_of(fighter, "boost")), 0, -1):
        if form.accepts([*words, f"boost {boost}"]):
            return [*words, f"boost {boost}"]
    return words
