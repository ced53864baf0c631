"""Changes to who sits at a campaign."""

import hashlib

from django.contrib.auth import login
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import User
from django.http import HttpRequest

from sheets.models import Member

# An account's name cannot hold a colon, so nobody can register a guest's.
GUEST_PREFIX = "guest:"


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
