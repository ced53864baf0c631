"""The two links that seat someone: a campaign's invite and a guest's own seat link.

Opening either changes nothing, because chat apps open links to make previews.
"""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from encounters.lifecycle import locked_campaign
from sheets import limits
from sheets.models import Campaign, Member
from sheets.seats import guest_for, guest_username, move_seat, sign_in_as, token_after
from web.form_pages import form_page, posted
from web.people.forms import JoinForm, LinkForm, TicketForm, name_is_taken
from web.refusals import refusal_as_error

NAME_TAKEN = "Someone at this table has that name. If it is you, ask your Guide for your seat link."
LINK_USED = "seat_link_used"  # In the session.


@form_page
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite_token=token).first()
    if campaign is None:
        return render(request, "people/dead_link.html", {"kind": "invite"}, status=404)
    user = request.user if request.user.is_authenticated else None
    if user and campaign.members.filter(user=user).exists():
        return redirect("campaign", campaign.pk)
    form = JoinForm(posted(request), initial={"name": user.first_name if user else ""})
    with refusal_as_error(form):
        if form.is_valid() and (seated := _seat(campaign, user, form)):
            return _enter(request, seated, campaign)
    guides = campaign.members.filter(role=Member.Role.GUIDE)
    return render(request, "people/join.html", {"campaign": campaign, "form": form, "guides": guides})


def _seat(campaign: Campaign, user: User | None, form: JoinForm) -> User | None:
    name, ticket = form.cleaned_data["name"], form.cleaned_data["ticket"]
    with locked_campaign(campaign.pk):
        username = user.username if user else guest_username(ticket)
        if already := campaign.members.filter(user__username=username).first():
            return already.user
        limits.check_room_to_join(campaign)
        if name_is_taken(name, campaign.pk):
            form.add_error("name", NAME_TAKEN)
            return None
        return campaign.members.create(user=user or guest_for(ticket, name), name=name).user


@form_page
@never_cache
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    seats = Member.objects.select_related("campaign", "user").filter(seat_token=token)
    member = seats.first()
    if member is None:
        return _spent_link(request, token)
    campaign = member.campaign
    user = request.user if request.user.is_authenticated else None
    if member.user == user:
        return redirect("campaign", campaign.pk)
    other_seat = campaign.members.filter(user=user).first() if user else None
    form = TicketForm(posted(request))
    if form.is_valid() and not other_seat:
        with locked_campaign(campaign.pk):
            # Read again under the lock: the guest may just have made an account.
            member = seats.first()
            if member is None:
                return _spent_link(request, token)
            if member.user.has_usable_password():
                return redirect("seat", token)
            ticket = form.cleaned_data["ticket"]
            user = user or guest_for(ticket, member.name)
            if member.user != user:
                if campaign.members.filter(user=user).exists():
                    return redirect("seat", token)
                move_seat(member, user, token_after(token, ticket))
        return _enter_by_link(request, user, campaign, token)
    context = {"member": member, "campaign": campaign, "form": form, "other_seat": other_seat}
    return render(request, "people/take_seat.html", context)


def _spent_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only the device that spent a link gets in by it again, with a second tap or by reopening it."""
    form = TicketForm(posted(request))
    if form.is_valid():
        ticket = form.cleaned_data["ticket"]
        taker = request.user.get_username() or guest_username(ticket)
        for member in Member.objects.filter(seat_token=token_after(token, ticket), user__username=taker):
            return _enter_by_link(request, member.user, member.campaign, token)
    used, campaign_id = request.session.get(LINK_USED, ("", 0))
    if used == token and Member.objects.filter(campaign=campaign_id, user=request.user.pk or 0).exists():
        return redirect("campaign", campaign_id)
    return render(request, "people/dead_link.html", {"kind": "seat link"}, status=404)


def _enter_by_link(request: HttpRequest, user: User, campaign: Campaign, token: str) -> HttpResponse:
    response = _enter(request, user, campaign)
    request.session[LINK_USED] = token, campaign.pk
    return response


@form_page
def open_link(request: HttpRequest) -> HttpResponse:
    """A home-screen icon has no address bar, and on older iPhones none of the browser's cookies."""
    form = LinkForm(posted(request))
    if form.is_valid():
        return redirect(form.cleaned_data["link"])
    return render(request, "people/open_link.html", {"form": form})


def _enter(request: HttpRequest, user: User, campaign: Campaign) -> HttpResponse:
    if request.user != user:
        sign_in_as(request, user)
    return redirect("campaign", campaign.pk)
