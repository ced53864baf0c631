"""Changes to who sits at a campaign."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import login
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from sheets.models import Campaign, Member
from sheets.signals import campaign_changed

# An account's name cannot hold a colon, so nobody can register a guest's.
GUEST_PREFIX = "guest:"


@contextmanager
def changing(campaign_id: int) -> Iterator[Campaign]:
    """Hold the campaign's lock, as play does, and wake its screens afterwards."""
    with transaction.atomic():
        yield get_object_or_404(Campaign.objects.select_for_update(), pk=campaign_id)
        # In the same transaction, so that no command is checked against the old seats.
        Campaign.objects.filter(pk=campaign_id).update(revision=F("revision") + 1)
        transaction.on_commit(lambda: campaign_changed.send(Campaign, campaign_id=campaign_id))


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def guest_username(ticket: str) -> str:
    """Each copy of a form has a secret ticket, so sending one twice names the same guest twice."""
    return GUEST_PREFIX + hashlib.sha256(ticket.encode()).hexdigest()[:32]


def guest_for(ticket: str, name: str) -> User:
    defaults = {"first_name": name, "password": make_password(None)}
    return User.objects.get_or_create(username=guest_username(ticket), defaults=defaults)[0]


def forget_guests(*user_ids: int) -> None:
    """Delete those of these guests who have no seat left: nobody could sign in as them again."""
    User.objects.filter(
        pk__in=user_ids, password__startswith=UNUSABLE_PASSWORD_PREFIX, memberships=None, is_staff=False
    ).delete()


def move_seat(member: Member, user: User) -> None:
    """Hand over this one seat, never its holder's identity, which may have seats elsewhere."""
    previous = member.user_id
    member.user = user
    member.save(update_fields=["user"])
    member.api_tokens.all().delete()  # Whoever has the lost phone may have made one.
    forget_guests(previous)


def is_last_guide(member: Member) -> bool:
    guides = Member.objects.filter(campaign=member.campaign_id, role=Member.Role.GUIDE)
    return not guides.exclude(pk=member.pk).exists()
