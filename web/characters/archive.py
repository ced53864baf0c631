"""Duplicating, archiving and restoring heroes and bestiary entries."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from encounters import lifecycle
from rules.core.fighter import Spent
from rules.core.limits import MAX_NAME
from rules.core.refusal import Refusal
from sheets.models import Character
from sheets.models.character import WRITINGS
from web.characters.access import Subject, check_may_build, readable
from web.characters.heroes import check_room
from web.play.seat import command_id
from web.refusals import refusal_as_message


@require_POST
def duplicate(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = _owned(request, campaign_id, character_id)
    with refusal_as_message(request):
        _check_not_a_foe(subject)
        copy = _duplicate(subject, command_id(request))
        messages.success(request, f"This is your copy of {subject.character.name}.")
        return redirect("edit-character", campaign_id, copy.pk)
    return redirect(subject.back.url)


@require_POST
def archive(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = _owned(request, campaign_id, character_id)
    with refusal_as_message(request):
        _check_archivable(subject)
        lifecycle.set_archived(subject.member, character_id, archived=True)
        messages.success(request, f"{subject.character.name} is archived.")
    return redirect(subject.back.url)


@require_POST
def restore(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = _owned(request, campaign_id, character_id)
    with refusal_as_message(request):
        _check_archivable(subject)
        check_room(subject.member)
        lifecycle.set_archived(subject.member, character_id, archived=False)
        messages.success(request, f"{subject.character.name} is restored.")
    return redirect(subject.back.url)


def _owned(request: HttpRequest, campaign_id: int, character_id: int) -> Subject:
    subject = readable(request, campaign_id, character_id)
    if not subject.member.is_guide and subject.character.player_id != subject.member.pk:
        raise PermissionDenied("This hero is only lent to you.")
    return subject


def _check_not_a_foe(subject: Subject) -> None:
    if subject.character.kind == Character.Kind.FOE:
        raise Refusal("Add and remove foes on their encounter’s page.")


def _check_archivable(subject: Subject) -> None:
    _check_not_a_foe(subject)
    if subject.character.campaign_id is None:
        raise Refusal("Every campaign shares this foe, so only the site’s admin can archive it.")


def _duplicate(subject: Subject, once: str) -> Character:
    member, original = subject.member, subject.character
    check_may_build(member)
    check_room(member)
    suffix = " (copy)"
    fighter = replace(subject.fighter, name=original.name[: MAX_NAME - len(suffix)] + suffix)
    fighter = replace(fighter, spent=Spent(), state="active", conditions=[])  # The build, not the wounds.
    fighter.request = []
    for known in fighter.techniques.values():
        known.spent = 0
    return lifecycle.create_character(
        member,
        fighter,
        original.kind,
        once,
        keep_retired=True,
        player=None if member.is_guide else member,
        portrait=original.portrait.name,
        **{name: getattr(original, name) for name in WRITINGS},
    )
