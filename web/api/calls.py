"""The calls. Each view's docstring is its description in the OpenAPI document."""

import hashlib
from typing import Any, Final

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from ninja import Query

from encounters import belongings, deferred, lifecycle, write
from encounters.models import Encounter
from encounters.visibility import TableView, look
from encounters.visibility.aiming import seen_aim
from encounters.visibility.checks import outsider, party
from rules.commands.checks import CallCheck, MakeCheck
from rules.commands.encounter import Explore
from rules.commands.play import Act
from rules.core.refusal import Refusal
from rules.sheet import has_control
from sheets.models import Member
from web.api import maps, schemas, serializers
from web.api.base import api

__all__ = ["api"]

_READ: Final = dict.fromkeys((401, 403, 404, 422), schemas.Error)
_PLAY: Final[dict[int, Any]] = {200: schemas.Table, **_READ, 400: schemas.Error, 409: schemas.Error}


def _member(request: HttpRequest) -> Member:
    member: Member = request.auth  # type: ignore[attr-defined]
    return member


def _look(request: HttpRequest, encounter_id: int) -> TableView:
    """A player is not told that a prepared encounter exists."""
    member = _member(request)
    view = look(member.campaign_id, member).table(encounter_id)
    if view.seen.status == Encounter.Status.PREPARED and not member.is_guide:
        raise Http404
    return view


def _playing(request: HttpRequest, encounter_id: int, fighter_id: str) -> TableView:
    view = _look(request, encounter_id)
    if fighter_id not in view.seen.fighters:
        raise Http404
    if not view.viewer.controls(fighter_id):
        raise PermissionDenied("You can act only for your own heroes.")
    return view


def _holding(request: HttpRequest, encounter_id: int, fighter_id: str) -> TableView:
    """For a call that names a fighter or, without one, the stash."""
    return _playing(request, encounter_id, fighter_id) if fighter_id else _look(request, encounter_id)


def _command_id(request: HttpRequest, body: schemas.Command) -> str:
    """Two members' programs may well both count from 1."""
    return f"api:{_member(request).pk}:{hashlib.sha256(body.command_id.encode()).hexdigest()}"


@api.get("/campaign", response={200: schemas.Campaign, 401: schemas.Error}, operation_id="read_campaign")
def read_campaign(request: HttpRequest) -> schemas.Campaign:
    """Whose token this is, and the campaign's tables. Start here."""
    member = _member(request)
    now = look(member.campaign_id, member)
    listed = ["camp", *Encounter.FIGHTING, *(["prepared"] if member.is_guide else [])]
    encounters = now.campaign.encounters.filter(status__in=listed).values("id", "name", "status")
    return schemas.Campaign(
        name=now.campaign.name,
        rule_set=now.rules.name,
        control=has_control(now.rules),
        member=member.name,
        guide=member.is_guide,
        encounters=[schemas.Encounter(**encounter) for encounter in encounters],
    )


@api.get("/encounters/{encounter_id}", response={200: schemas.Table, **_READ}, operation_id="read_table")
def read_table(request: HttpRequest, encounter_id: int) -> schemas.Table:
    """The fighters, the turn, any question for you and the log, as you may see them."""
    return serializers.table(_look(request, encounter_id))


@api.get("/encounters/{encounter_id}/map", response={200: maps.Map, **_READ}, operation_id="read_map")
def read_map(request: HttpRequest, encounter_id: int) -> maps.Map:
    """The terrain, walls and doors. Under fog, a player has only what the party has seen."""
    return maps.seen_map(_look(request, encounter_id))


@api.get(
    "/encounters/{encounter_id}/fighters/{fighter_id}/actions",
    response={200: list[schemas.Action], **_READ},
    operation_id="list_actions",
)
def list_actions(request: HttpRequest, encounter_id: int, fighter_id: str) -> list[schemas.Action]:
    """What one of your fighters may do now, each with its form, and the reason for what they may not."""
    view = _playing(request, encounter_id, fighter_id)
    return [serializers.action(offer) for offer in view.offers(fighter_id)]


@api.get(
    "/encounters/{encounter_id}/fighters/{fighter_id}/targets",
    response={200: schemas.Targets, **_READ, 409: schemas.Error},
    operation_id="list_targets",
)
def list_targets(
    request: HttpRequest, encounter_id: int, fighter_id: str, aim: Query[schemas.Aim]
) -> schemas.Targets:
    """Whom an ability or an item would take, with the odds. Give `action`, and `words` once for each word."""
    view = _playing(request, encounter_id, fighter_id)
    if not (seen := seen_aim(view, Act(fighter_id, aim.action, tuple(aim.words)))):
        raise Refusal("That is not one of this fighter’s abilities or items.")
    return serializers.targets(seen)


@api.post("/encounters/{encounter_id}/act", response=_PLAY, operation_id="act")
def act(request: HttpRequest, encounter_id: int, body: schemas.Act) -> schemas.Table:
    """Take an action. The reply is the table afterwards, which may be waiting for an answer."""
    _look(request, encounter_id)
    command = Act(body.fighter, body.action, tuple(body.words), turn=body.turn)
    write.submit(_member(request), encounter_id, command, _command_id(request, body))
    return read_table(request, encounter_id)


@api.post("/encounters/{encounter_id}/answer", response=_PLAY, operation_id="answer")
def answer(request: HttpRequest, encounter_id: int, body: schemas.Answer) -> schemas.Table:
    """Answer with words or with faces. Send neither to take the defaults, or to let the app roll."""
    _look(request, encounter_id)
    words, faces, once = tuple(body.words), tuple(body.faces), _command_id(request, body)
    deferred.answer(_member(request), encounter_id, body.ticket, words, faces, once, body.always)
    return read_table(request, encounter_id)


@api.post("/encounters/{encounter_id}/check", response=_PLAY, operation_id="check")
def check(request: HttpRequest, encounter_id: int, body: schemas.Check) -> schemas.Table:
    """Make a check, against a difficulty or an opponent."""
    view = _look(request, encounter_id)
    entry = outsider(view, body.target) if view.viewer.guide else None
    terms = body.model_dump(exclude={"command_id", "target"})
    command = MakeCheck(target="" if entry else body.target, outsider=entry, **terms)
    write.submit(_member(request), encounter_id, command, _command_id(request, body))
    return read_table(request, encounter_id)


@api.post("/encounters/{encounter_id}/call-check", response=_PLAY, operation_id="call_check")
def call_check(request: HttpRequest, encounter_id: int, body: schemas.CallCheck) -> schemas.Table:
    """Ask heroes for one check, all at once. For a Guide."""
    view = _look(request, encounter_id)
    fighters = tuple(body.fighters) or party(view)
    command = CallCheck(fighters, **body.model_dump(exclude={"command_id", "fighters"}))
    write.submit(_member(request), encounter_id, command, _command_id(request, body))
    return read_table(request, encounter_id)


@api.post("/encounters/{encounter_id}/end-turn", response=_PLAY, operation_id="end_turn")
def end_turn(request: HttpRequest, encounter_id: int, body: schemas.EndTurn) -> schemas.Table:
    """End your hero's turn. A Guide ends anyone's."""
    viewer = _look(request, encounter_id).viewer
    deferred.end_turn(
        _member(request), viewer, encounter_id, body.turn, _command_id(request, body), body.always
    )
    return read_table(request, encounter_id)


@api.post("/encounters/{encounter_id}/explore", response=_PLAY, operation_id="explore")
def explore(request: HttpRequest, encounter_id: int, body: schemas.Command) -> schemas.Table:
    """Open a prepared encounter's Tactical map to the players, until `begin`. For a Guide."""
    _look(request, encounter_id)
    write.submit(_member(request), encounter_id, Explore(), _command_id(request, body))
    return read_table(request, encounter_id)


@api.post("/encounters/{encounter_id}/begin", response=_PLAY, operation_id="begin")
def begin(request: HttpRequest, encounter_id: int, body: schemas.Command) -> schemas.Table:
    """Begin a prepared encounter, and roll for the order. For a Guide."""
    _look(request, encounter_id)
    lifecycle.begin(_member(request), encounter_id, _command_id(request, body))
    return read_table(request, encounter_id)


@api.post("/encounters/{encounter_id}/end", response=_PLAY, operation_id="end")
def end(request: HttpRequest, encounter_id: int, body: schemas.End) -> schemas.Table:
    """End the encounter. For a Guide."""
    _look(request, encounter_id)
    lifecycle.end(_member(request), encounter_id, _command_id(request, body), body.override)
    return read_table(request, encounter_id)


@api.post("/encounters/{encounter_id}/items", response=_PLAY, operation_id="change_items")
def change_items(request: HttpRequest, encounter_id: int, body: schemas.ChangeItems) -> schemas.Table:
    """Add or remove items. Using, wearing and giving them are actions."""
    member, once = _member(request), _command_id(request, body)
    _holding(request, encounter_id, body.fighter)
    item = belongings.item_named(member, body.item, body.name)
    if body.fighter:
        belongings.change_items(member, body.fighter, item, body.change, once)
    else:
        belongings.stock_stash(member, item, body.change, once)
    return read_table(request, encounter_id)


@api.post("/encounters/{encounter_id}/coin", response=_PLAY, operation_id="change_coin")
def change_coin(request: HttpRequest, encounter_id: int, body: schemas.ChangeCoin) -> schemas.Table:
    """Gain or spend coin."""
    member, once = _member(request), _command_id(request, body)
    _holding(request, encounter_id, body.fighter)
    if body.fighter:
        belongings.change_coin(member, body.fighter, body.change, once)
    else:
        belongings.stock_stash(member, None, body.change, once)
    return read_table(request, encounter_id)


@api.get(
    "/encounters/{encounter_id}/loot", response={200: list[schemas.Loot], **_READ}, operation_id="list_loot"
)
def list_loot(request: HttpRequest, encounter_id: int) -> list[schemas.Loot]:
    """What is left to hand out, once the encounter has ended. For a Guide."""
    return serializers.loot(_look(request, encounter_id))


@api.post("/encounters/{encounter_id}/hand-out", response=_PLAY, operation_id="hand_out")
def hand_out(request: HttpRequest, encounter_id: int, body: schemas.HandOut) -> schemas.Table:
    """Give one line of the loot to a hero or to the stash. For a Guide."""
    _look(request, encounter_id)
    lot, once = (body.owner, body.word, body.amount), _command_id(request, body)
    belongings.hand_out(_member(request), encounter_id, [lot], body.fighter, once)
    return read_table(request, encounter_id)
