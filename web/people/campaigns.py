"""Listing, starting, setting and deleting campaigns."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from encounters.lifecycle import locked_campaign
from encounters.packs import jobs
from sheets.models import Campaign
from sheets.search import ids_by_name, in_order
from sheets.seats import forget_guests
from sheets.text import told_apart
from web.access import guide_of, may_start_campaigns, user_of
from web.form_pages import form_page, posted
from web.people.forms import GAMES, DeleteForm, NewCampaignForm, SettingsForm
from web.refusals import refusal_as_error


@require_safe
def list_campaigns(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    seats = (
        user.memberships.select_related("campaign")
        .annotate(people=Count("campaign__members"))
        .prefetch_related("heroes")
    )
    seats = in_order(seats, ids_by_name(user.memberships.all(), "campaign__name"))
    # The icon on a home screen opens here, and most players have only one place to go.
    if "launch" in request.GET and len(seats) == 1:
        return redirect("campaign", seats[0].campaign_id)
    # An imported campaign has the name of the one that was exported.
    names = told_apart((seat.pk, seat.campaign.name, "") for seat in seats)
    context = {"seats": [(seat, names[seat.pk]) for seat in seats], "may_start": may_start_campaigns(user)}
    return render(request, "people/home.html", context)


@form_page
def start_campaign(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if not may_start_campaigns(user):
        raise PermissionDenied("Starting a campaign takes a Guide’s account. Ask this site’s owner.")
    form = NewCampaignForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_as_error(form):
            return redirect("people", _start(user, **form.cleaned_data).pk)
    return render(request, "people/new_campaign.html", {"form": form})


def _start(user: User, name: str, rule_set: str, control: bool, pack: bytes | None) -> Campaign:
    game = GAMES[rule_set]
    campaign = Campaign(name=name, rule_set=game.rule_set, control=control)
    return jobs.run(jobs.start, pack or b"", user, campaign, game.fields)


@form_page
def edit_settings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    if request.method != "POST":
        return _settings_page(
            request, campaign, SettingsForm(instance=campaign), DeleteForm(campaign=campaign)
        )
    with locked_campaign(campaign_id):
        form = SettingsForm(request.POST, instance=Campaign.objects.get(pk=campaign_id))
        if form.is_valid():
            form.store()
            messages.success(request, "Saved.")
            return redirect("campaign-settings", campaign_id)
    return _settings_page(request, campaign, form, DeleteForm(campaign=campaign))


@require_POST
def delete_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    form = DeleteForm(request.POST, campaign=campaign)
    if not form.is_valid():
        return _settings_page(request, campaign, SettingsForm(instance=campaign), form)
    with locked_campaign(campaign_id) as campaign:
        users = list(campaign.members.values_list("user", flat=True))
        campaign.delete()
        forget_guests(*users)
    messages.success(request, f"{campaign.name} is deleted.")
    return redirect("home")


def _settings_page(
    request: HttpRequest, campaign: Campaign, form: SettingsForm, delete_form: DeleteForm
) -> HttpResponse:
    context = {"campaign": campaign, "form": form, "delete_form": delete_form}
    return render(request, "people/settings.html", context)
