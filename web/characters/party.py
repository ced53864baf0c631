"""The party between fights: who is in it, experience, rests and their undo."""

from dataclasses import dataclass
from typing import Any, Final, Literal

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters import lifecycle, write
from encounters.visibility import CampaignView, SeenFighter, look
from encounters.visibility.backstage import ended_fights
from encounters.visibility.identity import Experience, experience_of, identity_of, open_requests
from encounters.visibility.roster import recent_steps, roster_of
from rules.commands.sheet import MAX_EXPERIENCE, Award
from rules.core.refusal import Refusal
from sheets.models import Character, Member
from sheets.search import ids_by_name, in_order
from sheets.text import natural
from web.access import guide_of, member_of
from web.characters.history import posted_step
from web.characters.sheet_forms import number_field
from web.following import render_followed
from web.play.cards import markup
from web.play.requests import request_markup
from web.play.seat import command_id
from web.refusals import refusal_as_error, refusal_as_message

RECENT: Final = 6


@dataclass(frozen=True)
class Card:
    character: Character
    seen: SeenFighter
    fight: str
    experience: Experience | None
    calling: str
    own: bool

    @property
    def present(self) -> bool:
        return not self.character.benched and self.seen.state != "dead"


class CallForm(forms.Form):
    heroes = forms.MultipleChoiceField(
        label="Who",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Pick at least one hero.",
            "invalid_choice": "The party has changed. Pick again.",
        },
    )
    experience = number_field("Experience each", -MAX_EXPERIENCE, MAX_EXPERIENCE, required=False)

    def __init__(self, data: Any, cards: list[Card]) -> None:
        super().__init__(data, initial={"heroes": [card.seen.id for card in cards if card.present]})
        self.fields["heroes"].choices = [(c.seen.id, c.seen.name) for c in cards]  # type: ignore[attr-defined]


class AwardForm(CallForm):
    def clean_experience(self) -> int:
        experience: int | None = self.cleaned_data["experience"]
        if not experience:
            raise forms.ValidationError("Say how much. Less than zero takes some away.")
        return experience


@require_safe
@never_cache
def show_party(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _party_page(request, member_of(request, campaign_id))


@require_POST
def undo(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        write.undo(guide, look(campaign_id).camp.encounter, posted_step(request), command_id(request))
    return redirect("party", campaign_id)


@require_POST
def redo(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        write.redo(guide, look(campaign_id).camp.encounter, posted_step(request), command_id(request))
    return redirect("party", campaign_id)


@require_POST
def rest_all(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    heroes = [card.seen for card in _cards(look(campaign_id, guide)) if card.present and not card.fight]
    with refusal_as_message(request):
        if not heroes:
            raise Refusal("Nobody is free to rest. End the fight first.")
        lifecycle.rest(guide, [hero.id for hero in heroes], "rest", command_id(request))
        messages.success(request, f"Rest for {', '.join(hero.name for hero in heroes)}.")
    return redirect("party", campaign_id)


@require_POST
def rest(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _recover(request, guide_of(request, campaign_id), "rest")


@require_POST
def give_downtime(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _recover(request, guide_of(request, campaign_id), "downtime")


@require_POST
def award(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    now = look(campaign_id, guide)
    form = AwardForm(request.POST, _cards(now))
    if form.is_valid():
        heroes, experience = form.cleaned_data["heroes"], form.cleaned_data["experience"]
        with refusal_as_error(form):
            _award(now, guide, heroes, experience, command_id(request))
            messages.success(request, f"{experience:+} experience for {_counted(heroes)}.")
            return redirect("party", campaign_id)
    return _party_page(request, guide, form)


def _recover(request: HttpRequest, guide: Member, kind: Literal["rest", "downtime"]) -> HttpResponse:
    form = CallForm(request.POST, _cards(look(guide.campaign_id, guide)))
    if form.is_valid():
        heroes = form.cleaned_data["heroes"]
        with refusal_as_error(form):
            lifecycle.rest(guide, heroes, kind, command_id(request))
            messages.success(request, f"{kind.capitalize()} for {_counted(heroes)}.")
            return redirect("party", guide.campaign_id)
    return _party_page(request, guide, form)


def _counted(heroes: list[str]) -> str:
    return "1 hero" if len(heroes) == 1 else f"{len(heroes)} heroes"


@transaction.atomic
def _award(now: CampaignView, guide: Member, heroes: list[str], experience: int, once: str) -> None:
    """A split party sits at several tables, and each keeps its own undo."""
    tables: dict[int, list[str]] = {}
    for hero in heroes:
        tables.setdefault(now.table_of(hero).encounter, []).append(hero)
    for encounter_id, there in tables.items():
        write.submit(
            guide, encounter_id, Award(tuple(there), experience), once and f"{once[:40]}-{encounter_id}"
        )


def _cards(now: CampaignView) -> list[Card]:
    viewer, cards = now.viewer, []
    for key, row in now.heroes.items():
        if row.archived:
            continue
        view = now.table_of(key)
        table = view.seen
        if seen := table.fighters.get(key):
            fight = "" if table.status == "camp" else table.name
            experience, calling = experience_of(view, key), identity_of(view, key).calling
            cards.append(Card(row, seen, fight, experience, calling, viewer.controls(key)))
    return sorted(cards, key=lambda card: (not card.own, card.character.benched, natural(card.seen.name)))


def _party_page(request: HttpRequest, member: Member, form: CallForm | None = None) -> HttpResponse:
    now = look(member.campaign_id, member)
    cards, camp = _cards(now), now.camp
    archived = member.campaign.characters.filter(kind=Character.Kind.HERO, archived=True)
    archived = in_order(archived, ids_by_name(archived))
    context: dict[str, Any] = {
        "campaign": member.campaign,
        "member": member,
        "cards": cards,
        "requests": [
            request_markup(camp.campaign, each, guide=member.is_guide) for each in open_requests(now)
        ],
        "waiting": camp.seen.waiting,
        "archived": archived if member.is_guide else archived.filter(player=member),
        "fought": ended_fights(now.campaign.pk).values("pk", "name")[:10],
    }
    if member.is_guide:
        roster = roster_of(camp)
        steps = [([markup(line.parts) for line in lines], undone) for lines, undone in recent_steps(camp)]
        context |= {
            "form": form or CallForm(None, cards),
            "roster": roster,
            "asked": roster.asked,
            "recent": [step for step in steps if step[0]][:RECENT],
        }
    return render_followed(request, "characters/party.html", context)
