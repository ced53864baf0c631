"""How many seats, campaigns, catalog entries and API tokens there may be.

Only adding one more is checked, so an install that is already past a limit keeps all that it has.
"""

from typing import Final

from django.contrib.auth.models import User

from rules.core.refusal import Refusal
from sheets.models import Campaign, CatalogEntry, Member

MAX_MEMBERS: Final = 200
MAX_CAMPAIGNS: Final = 100
# Higher, so that a Guide who is past the limit can still move house.
MAX_CAMPAIGNS_BY_IMPORT: Final = 1000
MAX_TOKENS: Final = 20
MAX_OWN_ENTRIES: Final = 10_000


def check_room_to_join(campaign: Campaign) -> None:
    if campaign.members.count() >= MAX_MEMBERS:
        raise Refusal(f"A campaign seats at most {MAX_MEMBERS} people. Ask your Guide to free a seat.")


def check_room_to_start(user: User) -> None:
    _check_campaigns(user, MAX_CAMPAIGNS)


def check_room_to_import(user: User) -> None:
    _check_campaigns(user, MAX_CAMPAIGNS_BY_IMPORT)


def _check_campaigns(user: User, limit: int) -> None:
    if user.memberships.filter(role=Member.Role.GUIDE).count() >= limit:
        raise Refusal(f"You have reached the limit of {limit:,} campaigns. Export and delete an old one.")


def check_room_in_catalog(campaign: Campaign, model: type[CatalogEntry]) -> None:
    if model._default_manager.filter(campaign=campaign).count() >= MAX_OWN_ENTRIES:
        raise Refusal(
            f"A campaign has at most {MAX_OWN_ENTRIES:,} {model._meta.verbose_name_plural} of its own."
        )


def check_room_for_token(member: Member) -> None:
    if member.api_tokens.count() >= MAX_TOKENS:
        raise Refusal(f"A seat has at most {MAX_TOKENS} API tokens. Revoke one first.")
