"""The calls. Each view's docstring is its description in the OpenAPI document."""

import hashlib
from collections.abc import Callable
from typing import Any, Final

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from encounters import lifecycle, write
from encounters.models import Encounter
from encounters.read import LoadedEncounter, Snapshot, snapshot
from encounters.visibility import Viewer, see, seen_offers, viewer_of
from rules.commands.base import Command
from rules.commands.play import Act, Answer, EndTurn
from rules.core.refusal import Refusal
from rules.core.steps import Roll
from rules.core.table import Table
from rules.engine import game_of, question
from sheets.models import Member
from web.api import schemas, serializers
from web.api.base import api

__all__ = ["api"]

_READ: Final = dict.fromkeys((401, 403, 404, 422), schemas.Error)
_PLAY: Final[dict[int, Any]] = {200: schemas.Table, **_READ, 400: schemas.Error, 409: schemas.Error}


def _member(request: HttpRequest) -> Member:
    member: Member = request.auth  # type: ignore[attr-defined]
    return member


def _look(request: HttpRequest, encounter_id: int) -> tuple[Snapshot, LoadedEncounter, Viewer]:
    """A player is not told that a prepared encounter exists."""
    member = _member(request)
    now = snapshot(member.campaign_id)
    loaded = now.load(encounter_id)
    if loaded.encounter.status == Encounter.Status.PREPARED and not member.is_guide:
        raise Http404
    return now, loaded, viewer_of(now, member)


def _command_id(request: HttpRequest, body: schemas.Command) -> str:
    """Two members' programs may well both count from 1."""
    return f"api:{_member(request).pk}:{hashlib.sha256(body.command_id.encode()).hexdigest()}"


def _submit(
    request: HttpRequest, encounter_id: int, body: schemas.Command, make: Callable[[Table], Command]
) -> schemas.Table:
    """`make` sees the table under the lock, and is not called for a repeat."""
    waiting = [make]
    write.submit_with(
        _member(request),
        encounter_id,
        lambda table: waiting.pop()(table) if waiting else None,
        _command_id(request, body),
    )
    return read_table(request, encounter_id)


@api.get("/campaign", response={200: schemas.Campaign, 401: schemas.Error}, operation_id="read_campaign")
def read_campaign(request: HttpRequest) -> schemas.Campaign:
    """Whose token this is, and the campaign's tables. Start here."""
    member = _member(request)
    now = snapshot(member.campaign_id)
    listed = ["camp", *Encounter.FIGHTING, *(["prepared"] if member.is_guide else [])]
    encounters = now.campaign.encounters.filter(status__in=listed).values("id", "name", "status")
    return schemas.Campaign(
        name=now.campaign.name,
        rule_set=now.rules.name,
        control="control" in game_of(now.camp.table).rule_set.names,
        member=member.name,
        guide=member.is_guide,
        encounters=[schemas.Encounter(**encounter) for encounter in encounters],
    )


@api.get("/encounters/{encounter_id}", response={200: schemas.Table, **_READ}, operation_id="read_table")
def read_table(request: HttpRequest, encounter_id: int) -> schemas.Table:
    """The fighters, the turn, any question for you and the log, as you may see them."""
    return serializers.table(*_look(request, encounter_id))


@api.get(
    "/encounters/{encounter_id}/fighters/{fighter_id}/actions",
    response={200: list[schemas.Action], **_READ},
    operation_id="list_actions",
)
def list_actions(request: HttpRequest, encounter_id: int, fighter_id: str) -> list[schemas.Action]:
    """What one of your fighters may do now, each with its form, and the reason for what they may not."""
    now, loaded, viewer = _look(request, encounter_id)
    if fighter_id not in see(now, loaded, viewer).fighters:
        raise Http404
    if not viewer.controls(fighter_id):
        raise PermissionDenied("You can act only for your own heroes.")
    return [serializers.action(offer) for offer in seen_offers(now, loaded, viewer, fighter_id)]


@api.post("/encounters/{encounter_id}/act", response=_PLAY, operation_id="act")
def act(request: HttpRequest, encounter_id: int, body: schemas.Act) -> schemas.Table:
    """Take an action. The reply is the table afterwards, which may be waiting for an answer."""
    _look(request, encounter_id)
    command = Act(body.fighter, body.action, tuple(body.words), turn=body.turn)
    return _submit(request, encounter_id, body, lambda _: command)


@api.post("/encounters/{encounter_id}/answer", response=_PLAY, operation_id="answer")
def answer(request: HttpRequest, encounter_id: int, body: schemas.Answer) -> schemas.Table:
    """Answer with words or with faces. Send neither to take the defaults, or to let the app roll."""
    stack = _look(request, encounter_id)[1].table.stack
    if stack and isinstance(stack[-1], Roll) and not (body.words or body.faces):
        write.roll_for(_member(request), encounter_id, body.ticket, _command_id(request, body))
        return read_table(request, encounter_id)

    def reply(table: Table) -> Answer:
        asked = question(table)
        if asked is None or asked.ticket != body.ticket:
            raise Refusal("That question is no longer open.")
        return Answer(asked.fighter, tuple(body.words), tuple(body.faces), body.ticket)

    return _submit(request, encounter_id, body, reply)


@api.post("/encounters/{encounter_id}/end-turn", response=_PLAY, operation_id="end_turn")
def end_turn(request: HttpRequest, encounter_id: int, body: schemas.EndTurn) -> schemas.Table:
    """End your hero's turn. A Guide ends anyone's."""
    viewer = _look(request, encounter_id)[2]

    def ending(table: Table) -> EndTurn:
        # Out of turn, any hero of theirs will do: the rules then say why not.
        fighter = table.turn if viewer.controls(table.turn) else min(viewer.own, default="")
        return EndTurn(fighter, body.turn)

    return _submit(request, encounter_id, body, ending)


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
