"""What a Guide can do to one member, from the People page."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from encounters.lifecycle import locked_campaign
from rules.core.refusal import Refusal
from sheets.models import Member, new_token
from sheets.seats import forget_guests, free_seat, is_last_guide
from web.access import guide_of
from web.people.members import back_to
from web.refusals import refusal_as_message
from web.verbs import View


def _member_view(change: Callable[[Member], str]) -> View:
    """The Guide's view for a change, which runs under the campaign's lock and says what it did."""

    @require_POST
    def view(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
        guide = guide_of(request, campaign_id)
        with locked_campaign(campaign_id) as campaign, refusal_as_message(request):
            if member := campaign.members.filter(pk=member_id).first():
                messages.success(request, change(member))
            else:
                messages.info(request, "That person is no longer in this campaign.")
        still_guide = Member.objects.filter(pk=guide.pk, role=Member.Role.GUIDE).exists()
        return back_to(campaign_id, f"member-{member_id}") if still_guide else redirect("home")

    return view


@_member_view
def remove(member: Member) -> str:
    _check_not_last_guide(member)
    member.delete()
    forget_guests(member.user_id)
    return f"{member.name} is removed. Replace the invite if they must not come back."


@_member_view
def make_guide(member: Member) -> str:
    member.role = Member.Role.GUIDE
    member.save()
    return f"{member.name} is now a Guide."


@_member_view
def make_player(member: Member) -> str:
    _check_not_last_guide(member)
    member.role = Member.Role.PLAYER
    member.save()
    return f"{member.name} is now a player."


@_member_view
def use_typed_dice(member: Member) -> str:
    member.typed_dice = True
    member.save()
    return f"{member.name} now types in real dice."


@_member_view
def use_app_dice(member: Member) -> str:
    member.typed_dice = False
    member.save()
    return f"{member.name} now uses the app’s dice."


@require_POST
def replace_seat_link(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    if guide.pk == member_id and guide.user.has_usable_password():
        messages.error(request, "To use your own seat on another device, sign in there.")
        return back_to(campaign_id, f"member-{member_id}")
    return _replace_seat_link(request, campaign_id, member_id)


@_member_view
def _replace_seat_link(member: Member) -> str:
    if member.user.has_usable_password():  # No link opens an account's seat.
        free_seat(member)
        return f"{member.name}’s seat now waits for whoever opens its new link."
    member.seat_token = new_token()
    member.save()
    return f"{member.name} has a new seat link."


@_member_view
def revoke_tokens(member: Member) -> str:
    member.api_tokens.all().delete()
    return f"{member.name} has no API tokens now."


@_member_view
def unknown(member: Member) -> str:
    raise BadRequest


def _check_not_last_guide(member: Member) -> None:
    if member.is_guide and is_last_guide(member):
        raise Refusal("A campaign needs a Guide. Make someone else one first.")
