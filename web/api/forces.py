"""The Guide's calls about forces (F1 to F3), and about the foes playing on."""

from typing import Literal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from encounters import play_on
from encounters.forces import Verb, carry_out
from rules.core.limits import MAX_FIGHTERS
from sheets.models import Member
from web.api import schemas
from web.api.calls import _PLAY, _command_id, _look, _member, read_table

router = Router()


class ChangeForces(schemas.Command):
    do: Verb = Field(description="ally and foe change a side. One fighter is grouped with all of their kind.")
    fighters: list[str] = Field(min_length=1, max_length=MAX_FIGHTERS)


class PlayOn(schemas.Command):
    do: Literal["start", "stop", "unasked", "when-asked"] = "start"


def _guide(request: HttpRequest, encounter_id: int) -> Member:
    if not _look(request, encounter_id).viewer.guide:
        raise PermissionDenied("Only a Guide of this campaign can do that.")
    return _member(request)


@router.post("/{encounter_id}/forces", response=_PLAY, operation_id="change_forces")
def change_forces(request: HttpRequest, encounter_id: int, body: ChangeForces) -> schemas.Table:
    """Group fighters, change their side, or have them surrender or flee. A player may do the last two."""
    _look(request, encounter_id)
    carry_out(_member(request), encounter_id, body.do, body.fighters, _command_id(request, body))
    return read_table(request, encounter_id)


@router.post("/{encounter_id}/play-on", response=_PLAY, operation_id="set_playing")
def set_playing(request: HttpRequest, encounter_id: int, body: PlayOn) -> schemas.Table:
    """Have the foes play on until a hero's turn, or stop them. They go on after the reply. For a Guide."""
    guide, once = _guide(request, encounter_id), _command_id(request, body)
    if body.do == "start":
        play_on.start(guide, encounter_id, once)
    elif body.do == "stop":
        play_on.stop(guide, encounter_id, once)
    else:
        play_on.set_unasked(guide, encounter_id, body.do == "unasked", once)
    return read_table(request, encounter_id)
