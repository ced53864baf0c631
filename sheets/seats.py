"""Changes to who sits at a campaign."""

import hashlib
from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from sheets.models import Campaign, Member, new_token

# An account's name cannot hold a colon, so nobody can register a guest's.
GUEST_PREFIX = "guest:"


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])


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


def token_after(token: str, ticket: str) -> str:
    """A seat's link once `token` is spent. It is derived, so that a form sent twice finds the seat again."""
    return salted_hmac("seat link", f"{token}:{ticket}", algorithm="sha256").hexdigest()[:32]


def move_seat(member: Member, user: User, token: str) -> None:
    """Hand over this one seat, never its holder's identity, which may have seats elsewhere.

    `token` replaces the seat's link, which whoever had the seat may have copied.
    """
    previous = member.user_id
    member.user, member.seat_token = user, token
    member.save(update_fields=["user", "seat_token"])
    member.api_tokens.all().delete()  # Whoever has the lost phone may have made one.
    forget_guests(previous)


def free_seat(member: Member) -> None:
    """Take the seat from its holder. It waits, as a guest's, for its new link to be used."""
    move_seat(member, guest_for(new_token(), member.name), new_token())


def guided_only_by(users: Iterable[User]) -> list[Campaign]:
    """The campaigns that would have no Guide without these users."""
    guides, ids = Member.objects.filter(role=Member.Role.GUIDE), [user.pk for user in users]
    theirs = Campaign.objects.filter(pk__in=guides.filter(user__in=ids).values("campaign"))
    return list(theirs.exclude(pk__in=guides.exclude(user__in=ids).values("campaign")))


def is_last_guide(member: Member) -> bool:
    guides = Member.objects.filter(campaign=member.campaign_id, role=Member.Role.GUIDE)
    return not guides.exclude(pk=member.pk).exists()
