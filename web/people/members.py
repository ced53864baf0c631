"""The Guide's People page."""

from dataclasses import dataclass
from functools import lru_cache

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters.lifecycle import locked_campaign
from encounters.visibility import look
from sheets.models import Campaign, Character, Member, new_token
from sheets.seats import is_last_guide
from web.access import guide_of
from web.following import render_followed
from web.people.forms import HeroSeatForm
from web.people.links import CHOSEN, origins


@require_safe
@never_cache
def list_people(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _people_page(request, guide_of(request, campaign_id))


@require_POST
def replace_invite(request: HttpRequest, campaign_id: int) -> HttpResponse:
    _set_link(guide_of(request, campaign_id), "invite_token", new_token())
    messages.success(request, "The invite is new, and the old one no longer works.")
    return back_to(campaign_id, "invite")


@require_POST
def replace_tv_link(request: HttpRequest, campaign_id: int) -> HttpResponse:
    _set_link(guide_of(request, campaign_id), "table_token", new_token())
    messages.success(request, "The TV link is new.")
    return back_to(campaign_id, "tv")


@require_POST
def revoke_tv_link(request: HttpRequest, campaign_id: int) -> HttpResponse:
    _set_link(guide_of(request, campaign_id), "table_token", "")
    messages.success(request, "The TV link is off.")
    return back_to(campaign_id, "tv")


@require_POST
def choose_address(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide_of(request, campaign_id)
    if (origin := request.POST.get("address")) in origins(request):
        request.session[CHOSEN] = origin
        messages.success(request, f"Links and QR codes now use {origin}.")
    else:
        messages.error(request, "This computer no longer has that address.")
    return back_to(campaign_id, "invite")


def _set_link(guide: Member, field: str, token: str) -> None:
    with locked_campaign(guide.campaign_id) as campaign:
        setattr(campaign, field, token)
        campaign.save(update_fields=[field])


def back_to(campaign_id: int, part: str) -> HttpResponse:
    """The part that was changed stays open and in view, since it may hold a new link."""
    return redirect(reverse("people", args=[campaign_id], query={"open": part}, fragment=part))


@require_POST
def assign_hero(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with locked_campaign(campaign_id) as campaign:
        form = HeroSeatForm(request.POST, hero=get_object_or_404(_heroes(campaign), pk=character_id))
        if form.is_valid():
            form.instance.save(update_fields=list(form.fields))
            messages.success(request, f"Saved {form.instance.name}.")
            return redirect("people", campaign_id)
    return _people_page(request, guide, refused=form)


def _heroes(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(kind=Character.Kind.HERO, archived=False)


@dataclass(frozen=True)
class _Seating:
    """All that a hero's form shows, so that an equal one need not be drawn again."""

    hero: Character  # It compares by id alone.
    name: str
    values: tuple[int | None, int | None, bool]
    seats: tuple[tuple[int, str], ...]


def _fields(form: HeroSeatForm, name: str) -> SafeString:
    return render_to_string("people/hero_fields.html", {"form": form, "name": name})


@lru_cache(maxsize=256)
def _seat_fields(seating: _Seating) -> SafeString:
    """A form for each of sixty heroes is most of this page's work, and few change between visits."""
    form = HeroSeatForm(hero=seating.hero)
    for field in ("player", "lent_to"):
        form.fields[field].widget.choices = [("", "Nobody"), *seating.seats]
    return _fields(form, seating.name)


def _people_page(request: HttpRequest, guide: Member, refused: HeroSeatForm | None = None) -> HttpResponse:
    campaign = guide.campaign
    members = campaign.members.select_related("user").prefetch_related("heroes", "borrowed", "api_tokens")
    seats = tuple((member.pk, member.name) for member in members)
    names, heroes = look(campaign.pk).hero_names, []
    for hero in _heroes(campaign).select_related("player", "lent_to").defer("notes", "inventory"):
        name = names.get(str(hero.pk), hero.name)
        if refused and refused.instance == hero:
            heroes.append((hero, _fields(refused, name)))
        else:
            values = hero.player_id, hero.lent_to_id, hero.benched
            heroes.append((hero, _seat_fields(_Seating(hero, name, values, seats))))
    context = {
        "campaign": campaign,
        "me": guide,
        "members": members,
        "opened": request.GET.get("open"),
        "heroes": heroes,
        "refused": refused and refused.instance,
        "only_guide": is_last_guide(guide),
    }
    return render_followed(request, "people/people.html", context)
