"""From a seat to a hero: claim one, name a starter build, or build one."""

from collections.abc import Container
from typing import Any, Final

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from encounters import lifecycle
from encounters.lifecycle import locked_campaign
from encounters.starters import Starter, starters
from encounters.visibility import look
from encounters.visibility.figures import Figures
from rules.core.fighter import Build, Fighter
from rules.core.house import Rules
from rules.core.refusal import Refusal
from rules.sheet import fields_used
from sheets.models import Campaign, Character, Member
from sheets.models.character import CharacterQuerySet
from web.access import guide_of, member_of
from web.characters import pickers
from web.characters.access import BUILDS_LOCKED, check_may_build
from web.characters.editor import preview
from web.characters.sheet_forms import NewSheetForm, name_field
from web.form_pages import form_page, posted
from web.play.seat import command_id
from web.refusals import refusal_as_error

MAX_OWN_HEROES: Final = 12
SHOWN_TECHNIQUES: Final = 50


class StarterForm(forms.Form):
    build = forms.CharField()
    name = name_field()

    def __init__(self, data: Any, builds: Container[str]) -> None:
        super().__init__(data)
        self.builds = builds

    def clean_build(self) -> str:
        if (slug := self.cleaned_data["build"]) not in self.builds:
            raise forms.ValidationError("There is no such build.")
        return str(slug)


@require_safe
def enter_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    if member.is_guide:
        return redirect("dashboard", campaign_id)
    theirs = _heroes(member.campaign).filter(Q(player=member) | Q(lent_to=member))
    hero = min(theirs, key=lambda h: (h.state == "dead", h.benched, h.player_id != member.pk), default=None)
    return redirect("sheet", campaign_id, hero.pk) if hero else redirect("choose-hero", campaign_id)


@form_page
@never_cache
def choose_hero(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    rules, chosen = look(campaign_id).rules, request.POST.get("build")
    builds = starters(member.campaign, rules)
    form = StarterForm(posted(request), builds)
    if form.is_valid():
        starter = builds[form.cleaned_data["build"]]
        with refusal_as_error(form, "name"):
            hero = replace(starter.fighter, name=form.cleaned_data["name"])
            welcome = _welcome(request, member, hero, starter.writings)
            _say_what_is_lacking(request, starter)
            return welcome
    if "build" in form.errors:
        messages.error(request, "There is no such build. Pick one from this page.")
    free = () if member.is_guide else _free(member.campaign).with_gear()
    context = {
        "campaign": member.campaign,
        "member": member,
        "verb": "Add" if member.is_guide else "Play",
        "action_dice": "ad" in fields_used(rules),
        "free": [(hero, Figures(rules, hero.to_fighter())) for hero in free],
        "builds": [
            (
                slug,
                f"{build.pitch} {build.notice}",
                Figures(rules, build.fighter),
                form if slug == chosen else None,
            )
            for slug, build in builds.items()
        ],
    }
    return render(request, "characters/choose.html", context)


@require_POST
def claim_hero(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    with locked_campaign(campaign_id) as campaign:
        _free(campaign).filter(pk=character_id).update(player=member)
        # A second tap finds the hero already theirs.
        if _heroes(campaign).filter(pk=character_id, player=member).exists():
            return redirect("sheet", campaign_id, character_id)
    messages.warning(request, "Someone else took that hero first. Choose another.")
    return redirect("choose-hero", campaign_id)


@form_page
@never_cache
def build_hero(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    if not member.may_build and request.method != "POST":
        messages.error(request, BUILDS_LOCKED)
        return redirect("choose-hero", campaign_id)
    starter = _starter(request, member.campaign)
    if starter and request.method == "GET":
        _say_what_is_lacking(request, starter)
    return _build(request, member, _new_hero(starter), starter)


@form_page
@never_cache
def build_foe(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _build(request, guide_of(request, campaign_id), _new_foe())


@require_POST
@never_cache
def preview_hero(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = member_of(request, campaign_id).campaign
    return preview(request, *_builder(request, campaign, _new_hero(_starter(request, campaign))))


@require_POST
@never_cache
def preview_foe(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return preview(request, *_builder(request, guide_of(request, campaign_id).campaign, _new_foe()))


def _starter(request: HttpRequest, campaign: Campaign) -> Starter | None:
    slug = request.GET.get("from", "")
    return starters(campaign, look(campaign.pk).rules).get(slug) if slug else None


def _say_what_is_lacking(request: HttpRequest, starter: Starter) -> None:
    if starter.lacks:
        messages.warning(request, starter.notice)


def _new_hero(starter: Starter | None) -> Fighter:
    return replace(starter.fighter.copy(), name="") if starter else Fighter(id="", name="")


def _new_foe() -> Fighter:
    return Fighter(id="", name="", side="foes", secrecy="rough", build=Build(survives=False))


def _builder(request: HttpRequest, campaign: Campaign, fighter: Fighter) -> tuple[Rules, NewSheetForm]:
    rules, member = look(campaign.pk).rules, member_of(request, campaign.pk)
    armaments = pickers.foremost(pickers.armaments(campaign))
    techniques = pickers.foremost(pickers.techniques(member, rules), SHOWN_TECHNIQUES)
    return rules, NewSheetForm(posted(request), rules, fighter, armaments, techniques, member)


def _build(
    request: HttpRequest, member: Member, fighter: Fighter, starter: Starter | None = None
) -> HttpResponse:
    campaign, foe = member.campaign, fighter.side == "foes"
    rules, form = _builder(request, campaign, fighter)
    form.ask_identity(campaign.pk, starter.writings if starter else {})
    if form.is_valid():
        with refusal_as_error(form):
            check_may_build(member)
            if not foe:
                return _welcome(request, member, form.draft(), form.writings())
            entry = lifecycle.create_character(
                member, form.draft(), "bestiary", command_id(request), **form.writings()
            )
            messages.success(request, f"{entry.name} is in your bestiary.")
            return redirect("bestiary", campaign.pk)
    context = {
        "form": form,
        "figures": Figures(rules, form.draft()),
        "heading": "New foe" if foe else "Build a hero",
        "save": "Add to the bestiary" if foe else "Add to the party" if member.is_guide else "Play this hero",
        "back": reverse("bestiary" if foe else "choose-hero", args=[campaign.pk]),
        "back_label": "Bestiary" if foe else "Starter builds",
    }
    return render(request, "characters/new_character.html", context)


def check_room(member: Member) -> None:
    """One player must not fill the table between fights."""
    if not member.is_guide and _heroes(member.campaign).filter(player=member).count() >= MAX_OWN_HEROES:
        raise Refusal(f"You have {MAX_OWN_HEROES} heroes. Archive one first.")


def _welcome(
    request: HttpRequest, member: Member, fighter: Fighter, writings: dict[str, Any]
) -> HttpResponse:
    check_room(member)
    player = None if member.is_guide else member
    hero = lifecycle.create_character(member, fighter, "hero", command_id(request), player=player, **writings)
    if player:
        return redirect("sheet", member.campaign_id, hero.pk)
    messages.success(request, f"{hero.name} is in the party, free for a player to claim.")
    return redirect("party", member.campaign_id)


def _heroes(campaign: Campaign) -> CharacterQuerySet:
    return Character.objects.filter(campaign=campaign, kind=Character.Kind.HERO, archived=False)


def _free(campaign: Campaign) -> CharacterQuerySet:
    """One who has gone over to the foes may have secrets."""
    unclaimed = _heroes(campaign).filter(player=None, lent_to=None, side="heroes", secrecy="full")
    return unclaimed.exclude(state="dead")
