"""The end of a fight: what happened, then loot, experience and a Rest."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters import belongings, lifecycle, write
from encounters.visibility import CampaignView, TableView, look
from encounters.visibility.belongings import loot_of
from encounters.visibility.recap import Recap, recap_of
from rules.commands.sheet import MAX_EXPERIENCE, Award
from rules.core.limits import MAX_COIN
from rules.core.refusal import Refusal, within
from web.access import guide_of
from web.belongings.editor import posted_amount
from web.characters.history import posted_step
from web.following import render_followed
from web.play.cards import markup
from web.play.seat import at_table, command_id, whole_number
from web.refusals import refusal_as_message


@require_safe
@never_cache
def show_recap(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    member = at_table(request, campaign_id, encounter_id).member
    now = look(campaign_id, member)
    view = now.table(encounter_id)
    if view.seen.status == "camp":
        raise Http404
    recap = recap_of(view)
    context: dict[str, Any] = {
        "campaign": now.campaign,
        "member": member,
        "encounter": encounter_id,
        "name": view.seen.name,
        "recap": recap,
        "fates": _fates(recap) if recap else [],
        "handed_out": [markup(line.parts) for line in recap.handed_out] if recap else [],
    }
    if recap and member.is_guide:
        context |= _for_guide(now, view, recap)
    return render_followed(request, "recap/page.html", context)


def _fates(recap: Recap) -> list[tuple[list[str], str, int, str]]:
    """Who went the same way in the same round: their names, the outcome, the round, and to whom."""
    names: dict[tuple[str, int, str], list[str]] = {}
    for fall in recap.falls:
        names.setdefault((fall.outcome, fall.round, fall.by), []).append(fall.name)
    for name, when in recap.fled:
        names.setdefault(("fled", when, ""), []).append(name)
    return sorted(((who, *how) for how, who in names.items()), key=lambda fate: fate[2])


def _for_guide(now: CampaignView, view: TableView, recap: Recap) -> dict[str, Any]:
    camp = now.camp
    free = {key: camp.fighter(key) for key, row in now.heroes.items() if camp.holds(key) and not row.archived}
    heroes = [(free[each.id], now.heroes[each.id].experience) for each in recap.tallies if each.id in free]
    since = camp.backstage
    return {
        "loot": [(lot, view.sight.name(lot.owner)) for lot in loot_of(view)],
        "takers": [(hero.id, hero.name) for hero, _ in heroes if view.holds(hero.id)],
        "heroes": heroes,
        "waiting": camp.seen.waiting,
        "max_experience": MAX_EXPERIENCE,
        "fight": view.backstage,
        "camp": camp.encounter,
        "camp_steps": {
            way: step
            for way, step in (("undo", since.undo), ("redo", since.redo))
            if step and step.id > recap.end
        },
    }


@require_POST
def hand_out(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide, sent = guide_of(request, campaign_id), request.POST
    with refusal_as_message(request):
        lot = sent.get("owner", ""), sent.get("word", ""), posted_amount(request, MAX_COIN)
        belongings.hand_out(guide, encounter_id, [lot], sent.get("hero", ""), command_id(request))
    return redirect("recap", campaign_id, encounter_id)


@require_POST
def stash_all(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    lots = [
        (lot.owner, lot.word, lot.amount) for lot in loot_of(look(campaign_id, guide).table(encounter_id))
    ]
    with refusal_as_message(request):
        belongings.hand_out(guide, encounter_id, lots, "", command_id(request))
    return redirect("recap", campaign_id, encounter_id)


@require_POST
def award(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    now = _with_fight(campaign_id, encounter_id)
    with refusal_as_message(request):
        experience = whole_number(request.POST.get("experience"), "Experience")
        within("Experience", experience, 1, MAX_EXPERIENCE)
        write.submit(guide, now.camp.encounter, Award(_heroes(request, now), experience), command_id(request))
        messages.success(request, f"+{experience} experience each.")
    return redirect("recap", campaign_id, encounter_id)


@require_POST
def rest(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    now = _with_fight(campaign_id, encounter_id)
    with refusal_as_message(request):
        lifecycle.rest(guide, _heroes(request, now), "rest", command_id(request))
        messages.success(request, "They rest for an hour.")
    return redirect("recap", campaign_id, encounter_id)


@require_POST
def undo(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        write.undo(
            guide, _history(request, campaign_id, encounter_id), posted_step(request), command_id(request)
        )
    resumed = look(campaign_id).table(encounter_id).seen.status != "ended"
    return redirect("encounter-dashboard" if resumed else "recap", campaign_id, encounter_id)


@require_POST
def redo(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        write.redo(
            guide, _history(request, campaign_id, encounter_id), posted_step(request), command_id(request)
        )
    return redirect("recap", campaign_id, encounter_id)


def _with_fight(campaign_id: int, encounter_id: int) -> CampaignView:
    """It raises a 404 for another campaign's fight."""
    now = look(campaign_id)
    now.table(encounter_id)
    return now


def _history(request: HttpRequest, campaign_id: int, encounter_id: int) -> int:
    """Loot is in the fight's own history. Experience and a Rest are in the one between fights."""
    camp = _with_fight(campaign_id, encounter_id).camp.encounter
    return camp if "camp" in request.POST else encounter_id


def _heroes(request: HttpRequest, now: CampaignView) -> tuple[str, ...]:
    keys = tuple(dict.fromkeys(request.POST.getlist("heroes")))
    if not keys:
        raise Refusal("Pick at least one hero.")
    if not all(key in now.heroes and now.camp.holds(key) for key in keys):
        raise Refusal("The party has changed. Pick again.")
    return keys
