"""Offers and questions, for someone who may take or answer them."""

from msgspec import Struct
from msgspec.structs import replace

from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility.lines import SeenPart, seen_parts
from encounters.visibility.sight import Viewer
from encounters.visibility.table import SeenTable, see
from rules.core import actions
from rules.core.forms import Form, Option
from rules.core.refusal import Refusal
from rules.core.steps import Choice, Roll
from rules.core.strands import answerer, open_steps
from rules.engine import game_of, put

SeenOffer = actions.Offer


class SeenQuestion(Struct, frozen=True, kw_only=True):
    ticket: int
    kind: str
    fighter: str  # Empty when it is for the Guide.
    name: str
    rule: str
    prompt: tuple[SeenPart, ...]
    form: Form | None
    dice: tuple[int, ...]
    pool: bool
    always: bool  # Whether the answer can be made a standing order.
    cancellable: bool  # Whether the Guide can call off what it is part of.
    scores: tuple[tuple[int, str], ...]  # For a pool, the lowest face with each score.


def _seen_form(seen: SeenTable, loaded: LoadedEncounter, actor: str, form: Form) -> Form:
    """Name each fighter as the viewer knows them. The hidden are listed only if Engaged with the actor."""
    known = {actor, *seen.fighters, *loaded.table.engaged(actor)}

    def named(options: tuple[Option, ...]) -> tuple[Option, ...]:
        return tuple(
            replace(option, label=seen.sight.name(option.fighter)) if option.fighter else option
            for option in options
            if not option.fighter or option.fighter in known
        )

    return replace(form, fields=tuple(replace(field, options=named(field.options)) for field in form.fields))


def seen_offers(
    snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, fighter: str, *, brief: bool = False
) -> list[SeenOffer]:
    if not viewer.controls(fighter):
        return []
    seen, game = see(snapshot, loaded, viewer), game_of(loaded.table)
    key = "offers", seen.encounter, fighter, brief and bool(actions.bars_turn(game, game[fighter]))
    listed = snapshot.once(key, lambda: actions.offers(game, game[fighter], brief=brief))
    return [_named(seen, loaded, fighter, offer) for offer in listed]


def _named(seen: SeenTable, loaded: LoadedEncounter, actor: str, offer: SeenOffer) -> SeenOffer:
    if not any(option.fighter for field in offer.form.fields for option in field.options):
        return offer
    return replace(offer, form=_seen_form(seen, loaded, actor, offer.form))


def seen_offer(
    snapshot: Snapshot,
    loaded: LoadedEncounter,
    viewer: Viewer,
    fighter: str,
    word: str,
    *,
    forced: bool = False,
) -> SeenOffer:
    game = game_of(loaded.table)
    game.forced = forced and viewer.guide
    action = actions.find_action(game, game[fighter], word) if viewer.controls(fighter) else None
    if action is None:
        raise Refusal("That action is not on offer.")
    return _named(see(snapshot, loaded, viewer), loaded, fighter, actions.offer(game, game[fighter], action))


def seen_questions(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer) -> list[SeenQuestion]:
    """The open questions that the viewer may answer. Of the rest they learn only whom the table waits for."""
    mine = [step for step in open_steps(loaded.table.stack) if viewer.controls(answerer(step))]
    return [_seen_question(snapshot, loaded, viewer, step) for step in mine]


def _seen_question(
    snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, step: Choice | Roll
) -> SeenQuestion:
    asked = put(game_of(loaded.table), step)
    seen = see(snapshot, loaded, viewer)
    house = loaded.table.rules.house
    return SeenQuestion(
        ticket=asked.ticket,
        kind=asked.kind,
        fighter=asked.fighter,
        name=seen.sight.name(asked.fighter) if asked.fighter else "The Guide",
        rule=asked.rule,
        prompt=seen_parts(seen.sight, asked.prompt),
        form=asked.form and _seen_form(seen, loaded, asked.fighter, asked.form),
        dice=asked.dice,
        pool=asked.pool,
        always=asked.always,
        cancellable=not step.essential,
        scores=((1, "Miss"), (house.hit_from, "Hit"), (house.critical_from, "Critical"))
        if asked.pool
        else (),
    )
