"""The Guide's People page."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from sheets.models import Campaign, Character, Member, new_token
from sheets.seats import changing, forget_guests, is_last_guide
from web.access import guide_of
from web.pages import render_followed
from web.people.forms import HeroSeatForm


@require_safe
@never_cache
def list_people(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _people_page(request, guide_of(request, campaign_id))


@require_POST
def change_link(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide_of(request, campaign_id)
    with changing(campaign_id) as campaign:
        match request.POST.get("do"):
            case "new-invite":
                campaign.invite_token = new_token()
                done = "The invite is new, and the old one no longer works."
            case "new-table":
                campaign.table_token = new_token()
                done = "The TV link is new."
            case "revoke-table":
                campaign.table_token = ""
                done = "The TV link is off."
            case _:
                raise BadRequest
        campaign.save(update_fields=["invite_token", "table_token"])
    messages.success(request, done)
    return _back_to(campaign_id, "invite" if request.POST["do"] == "new-invite" else "tv")


@require_POST
def change_member(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    do = request.POST.get("do", "")
    with changing(campaign_id) as campaign:
        member = campaign.members.filter(pk=member_id).first()
        if member is None:
            messages.info(request, "That person is no longer in this campaign.")
        elif do in ("player", "remove") and member.is_guide and is_last_guide(member):
            messages.error(request, "A campaign needs a Guide. Make someone else one first.")
        else:
            messages.success(request, _change(member, do))
    still_guide = Member.objects.filter(pk=guide.pk, role=Member.Role.GUIDE).exists()
    return _back_to(campaign_id, f"member-{member_id}") if still_guide else redirect("home")


def _back_to(campaign_id: int, part: str) -> HttpResponse:
    """The part that was changed stays open and in view, since it may hold a new link."""
    return redirect(reverse("people", args=[campaign_id], query={"open": part}, fragment=part))


def _change(member: Member, do: str) -> str:
    match do:
        case "remove":
            member.delete()
            forget_guests(member.user_id)
            return f"{member.name} is removed. Replace the invite if they must not come back."
        case "guide" | "player":
            member.role = do
            done = f"{member.name} is now a {'Guide' if member.is_guide else 'player'}."
        case "typed-dice" | "app-dice":
            member.typed_dice = do == "typed-dice"
            done = f"{member.name} now {'types in real' if member.typed_dice else 'uses the app’s'} dice."
        case "new-link":
            member.seat_token = new_token()
            done = f"{member.name} has a new seat link."
        case "revoke-tokens":
            member.api_tokens.all().delete()
            done = f"{member.name} has no API tokens now."
        case _:
            raise BadRequest
    member.save()
    return done


@require_POST
def assign_hero(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with changing(campaign_id) as campaign:
        form = HeroSeatForm(request.POST, hero=get_object_or_404(_heroes(campaign), pk=character_id))
        if form.is_valid():
            form.instance.save(update_fields=list(form.fields))
            messages.success(request, f"Saved {form.instance.name}.")
            return redirect("people", campaign_id)
    return _people_page(request, guide, refused=form)


def _heroes(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(kind=Character.Kind.HERO, archived=False)


def _people_page(request: HttpRequest, guide: Member, refused: HeroSeatForm | None = None) -> HttpResponse:
    campaign = guide.campaign
    members = campaign.members.select_related("user").prefetch_related("heroes", "borrowed", "api_tokens")
    heroes = [
        (hero, refused if refused and refused.instance == hero else HeroSeatForm(hero=hero))
        for hero in _heroes(campaign).select_related("player", "lent_to")
    ]
    context = {
        "campaign": campaign,
        "me": guide,
        "members": members,
        "opened": request.GET.get("open"),
        "heroes": heroes,
        "only_guide": is_last_guide(guide),
    }
    return render_followed(request, "people/people.html", context)
