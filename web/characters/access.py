"""The character that a page is about, and whether the asker may see or change it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from encounters.visibility import CampaignView, look
from rules.core.fighter import Fighter
from rules.core.house import Rules
from rules.core.refusal import Refusal
from sheets.models import Character, Member
from web.access import member_of

BUILDS_LOCKED = "The Guide has locked builds. Take a waiting hero or a starter build, or ask them."


class Link(NamedTuple):
    label: str
    url: str


@dataclass(frozen=True)
class Subject:
    member: Member
    view: CampaignView
    character: Character

    @property
    def key(self) -> str:
        return str(self.character.pk)

    @property
    def rules(self) -> Rules:
        return self.view.rules

    @property
    def fighter(self) -> Fighter:
        return self.character.to_fighter()

    @property
    def locked(self) -> bool:
        return not (self.member.may_build or self.member.must_request)

    @property
    def editable(self) -> bool:
        return self.character.campaign_id is not None and not self.character.archived

    @property
    def back(self) -> Link:
        campaign_id, character = self.member.campaign_id, self.character
        if character.kind == Character.Kind.BESTIARY:
            return Link("Bestiary", reverse("bestiary", args=[campaign_id]))
        if character.kind == Character.Kind.FOE:
            seen = self.view.table_of(self.key).seen
            return Link(seen.name, reverse("prepare", args=[campaign_id, seen.encounter]))
        return Link("Party", reverse("party", args=[campaign_id]))

    @property
    def tabs(self) -> list[Link]:
        if not self.editable:
            return []
        pages = {"edit-character": "Build", "character-notes": "Identity", "print-character": "Print"}
        if self.character.kind == Character.Kind.HERO:
            pages = {"sheet": "Play", **pages, "character-changes": "Changes"}
        ids = [self.member.campaign_id, self.character.pk]
        return [Link(label, reverse(name, args=ids)) for name, label in pages.items()]

    def context(self, **extra: Any) -> dict[str, Any]:
        member = self.member
        return {
            "subject": self,
            "member": member,
            "campaign": member.campaign,
            "character": self.character,
        } | extra


def check_may_build(member: Member) -> None:
    if not member.may_build:
        raise Refusal(BUILDS_LOCKED)


def find(member: Member, character_id: int) -> Character:
    """One of the campaign's characters or of the site's bestiary. It checks nothing else."""
    ours = Character.objects.with_gear().filter(Q(campaign=member.campaign_id) | Q(campaign=None))
    return get_object_or_404(ours, pk=character_id)


def readable(request: HttpRequest, campaign_id: int, character_id: int) -> Subject:
    """A player has only the heroes that they play, and is not told that a foe exists."""
    member = member_of(request, campaign_id)
    character = find(member, character_id)
    if not member.is_guide:
        if character.kind != Character.Kind.HERO:
            raise Http404
        if member.pk not in (character.player_id, character.lent_to_id):
            raise PermissionDenied("That hero is not yours to play.")
    return Subject(member, look(campaign_id, member), character)


def editable(request: HttpRequest, campaign_id: int, character_id: int) -> Subject:
    subject = readable(request, campaign_id, character_id)
    if subject.character.archived:
        raise PermissionDenied("This one is archived. Restore it to change it.")
    if not subject.editable:
        raise PermissionDenied(
            "Every campaign shares this foe. Copy it in the bestiary, and change the copy."
        )
    return subject
