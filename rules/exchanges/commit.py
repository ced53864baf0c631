"""Committing to an attack or a response: Boost, and the techniques declared with it (X3, X4)."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.core.actions import SMALL
from rules.core.catalog import Armament
from rules.core.custom import bars_use, spend_use, technique_orders, uses_note
from rules.core.events import Said
from rules.core.fighter import Fighter
from rules.core.forms import Field, Form, Need, Option, Words
from rules.core.game import Game
from rules.core.looks import Style
from rules.core.orders import order_of
from rules.exchanges.exchange import Side, Stance
from rules.exchanges.technique import Technique
from rules.exchanges.techniques import TECHNIQUES

MAX_USUAL_BOOST = 5
_BOOST = Style("counter", remembered=True, priced=False, minor=True, hint="1 AD for each extra die")
_ROWS = Style("rows")


class Way(Struct, frozen=True):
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
    return [it for word in fighter.techniques if (it := TECHNIQUES.get(word)) and it.moment == moment]


def base_cost(game: Game, fighter: Fighter) -> int:
    """Of a response or an opportunity attack."""
    return game.combat.price(fighter, SMALL).ad


def _needing(words: Iterable[str], why: str) -> tuple[Need, ...]:
    wanted = tuple(dict.fromkeys(filter(None, words)))
    return (Need(wanted, why),) if wanted else ()


def commitments(game: Game, fighter: Fighter, ways: list[Way], spare: int, harms: bool = True) -> list[Field]:
    """The Boost and technique fields. `spare` is the Ready AD left after the base cost."""
    limits = tuple([(way.word, fighter.build.score(way.skill)) for way in ways])
    boosts, options = _boosts(limits, spare), []
    for technique in known_techniques(fighter, "commit"):
        suited = [(w.word, w.arm) for w in ways if technique.commits_with(w.stance, w.armament, harms)]
        if suited:
            known = fighter.techniques[technique.word]
            barred = bars_use(fighter, known) or technique.bars_commit(game, fighter)
            most = min(spare, len(boosts.options) - 1)
            options.append(
                _option(technique, known.technique.name, uses_note(known), barred, tuple(suited), most)
            )
    return (
        [boosts, Field("technique", "Techniques", tuple(options), "any", style=_ROWS)]
        if options
        else [boosts]
    )


@lru_cache(maxsize=1024)
def _boosts(limits: tuple[tuple[str, int], ...], spare: int) -> Field:
    """`limits` has each way's word, and the skill that limits its Boost."""
    boosts = [Option("boost 0", "0")]
    for boost in range(1, max((limit for _, limit in limits), default=0) + 1):
        barred = "" if boost <= spare else "You have too few Ready AD."
        needs = _needing((word for word, limit in limits if limit >= boost), "Your skill limits Boost.")
        boosts.append(Option(f"boost {boost}", f"+{boost}", barred, needs, cost=boost, number=boost))
    return Field("boost", "Boost", tuple(boosts), style=_BOOST)


@lru_cache(maxsize=1024)
def _option(
    technique: Technique, label: str, uses: str, barred: str, suited: tuple[tuple[str, str], ...], most: int
) -> Option:
    """`suited` has the words for each stance and armament that it goes with, and `most` is the top Boost."""
    name, boosted = technique.name, tuple(f"boost {boost}" for boost in range(1, most + 1))
    needs = (
        *_needing((stance for stance, _ in suited), f"{name} does not go with that."),
        *_needing((arm for _, arm in suited), f"{name} does not go with that armament."),
        Need(boosted, f"{name} needs a Boost."),
    )
    barred = barred or ("" if boosted else f"{name} needs a Boost.")
    return Option(technique.word, label, barred, needs, 0, f"{technique.effect} {uses}.", technique.rule)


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


def committed_orders(form: Form, words: Words) -> dict[str, str]:
    """The Boost and the techniques of an answer, as standing orders."""
    return {"boost": str(min(words.number("boost"), MAX_USUAL_BOOST)), **technique_orders(form, words)}


def with_usual_boost(fighter: Fighter, form: Form, words: list[str]) -> list[str]:
    """Add as much of the standing Boost as the form allows."""
    for boost in range(int(order_of(fighter, "boost")), 0, -1):
        if form.accepts([*words, f"boost {boost}"]):
            return [*words, f"boost {boost}"]
    return words
