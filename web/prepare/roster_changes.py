"""Changing who is in an encounter and how they start. Each reply is the roster, drawn again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import floatformat
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from encounters import forces, lifecycle, play_on, write
from encounters.visibility import look
from encounters.visibility.roster import Roster, roster_of
from rules.commands.encounter import Reorder
from rules.commands.rulings import Conceal, Put
from rules.core.forms import metres
from rules.core.names import STRANGER
from rules.core.refusal import Refusal
from sheets.merging import clash
from sheets.models import Member
from web.access import guide_of
from web.characters.history import posted_step
from web.play.seat import command_id, refusing, whole_number
from web.prepare.roster import SECRECY, FoesForm, load_roster, roster_context
from web.refusals import refusal_as_error


@require_POST
@refusing
def add_foes(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    form = FoesForm(request.POST, guide.campaign)
    if form.is_valid():
        foe, count, secrecy = (form.cleaned_data[name] for name in ("foe", "count", "secrecy"))
        with refusal_as_error(form, "count"):
            allies, grouped = form.cleaned_data["side"] == "heroes", form.grouped()
            once = command_id(request)
            lifecycle.add_foes(
                guide, encounter_id, foe, count, once, secrecy or None, allies=allies, grouped=grouped
            )
    return _redraw(request, guide, roster, form)


@require_POST
@refusing
def add_heroes(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    lifecycle.add_heroes(guide, encounter_id, request.POST.get("heroes", "").split(","), command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def remove(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    lifecycle.remove_fighters(guide, encounter_id, [_fighter(request)], command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def withdraw(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    """Take a hero out of the other fight that keeps this one from beginning."""
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    key = _fighter(request)
    fight = next((f for f in map(roster_of, look(campaign_id, guide).fights) if key in f.fighters), None)
    if fight is None or key not in roster.fighters or roster.encounter.is_fight:
        raise Refusal("That hero is in no other fight.")
    lifecycle.remove_fighters(guide, fight.encounter.pk, [key], command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def move_earlier(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    write.submit(guide, encounter_id, _moved(roster.order, _fighter(request), -1), command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def move_later(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    write.submit(guide, encounter_id, _moved(roster.order, _fighter(request), 1), command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def place(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    put = Put(_fighter(request), metres(request.POST.get("x", "")))
    if fighter := roster.fighters.get(_fighter(request)):
        _refuse_a_clash(request, "x", floatformat(fighter.x, "-2u"))
    write.submit(guide, encounter_id, put, command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def set_secrecy(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    key = _fighter(request)
    secrecy = next((each for each in SECRECY if each == request.POST.get("secrecy")), None)
    if secrecy is None or key not in roster.fighters:
        raise Refusal("Pick a foe who is here, and what players see of it.")
    alias = request.POST.get("alias", roster.fighters[key].alias or STRANGER)
    write.submit(guide, encounter_id, Conceal((key,), secrecy, alias), command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def set_alias(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    """Only the name, so that a stale page never shows a foe whom another Guide has hidden."""
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    foe = roster.fighters.get(_fighter(request))
    if foe is None or foe.secrecy != "disguised":
        raise Refusal("That foe is no longer in disguise.")
    _refuse_a_clash(request, "alias", foe.alias)
    conceal = Conceal((foe.id,), "disguised", request.POST.get("alias", ""))
    write.submit(guide, encounter_id, conceal, command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def change_forces(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    deed = request.POST.get("deed", "")
    forces.carry_out(guide, encounter_id, deed, [_fighter(request)], command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def join_group(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    """`with` lists the members of the group, or the one fighter with whom to start one."""
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    keys = [*request.POST.get("with", "").split(","), _fighter(request)]
    forces.carry_out(guide, encounter_id, "group", keys, command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def lend(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    player = whole_number(request.POST["player"], "The player") if request.POST.get("player") else None
    forces.lend(guide, encounter_id, _fighter(request), player, command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def set_unasked(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    play_on.set_unasked(guide, encounter_id, bool(request.POST.get("unasked")), command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def undo(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    write.undo(guide, encounter_id, posted_step(request), command_id(request))
    return _redraw(request, guide, roster)


@require_POST
@refusing
def redo(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    roster = load_roster(guide, encounter_id)
    write.redo(guide, encounter_id, posted_step(request), command_id(request))
    return _redraw(request, guide, roster)


def _fighter(request: HttpRequest) -> str:
    return request.POST.get("fighter", "")


def _refuse_a_clash(request: HttpRequest, name: str, stored: str) -> None:
    if reason := clash(request.POST, name, stored):
        raise Refusal(reason)


def _moved(order: list[str], key: str, by: int) -> Reorder:
    if key not in order:
        raise Refusal("That fighter is not in the order.")
    moved = [each for each in order if each != key]
    moved.insert(max(0, order.index(key) + by), key)
    return Reorder(tuple(moved))


def _redraw(
    request: HttpRequest, guide: Member, before: Roster, form: FoesForm | None = None
) -> HttpResponse:
    context = roster_context(guide, before.encounter.pk, form)
    if request.POST.get("do") in ("forces", "join", "lend"):
        context["unfolded"] = _fighter(request)
    if context["encounter"].status != before.encounter.status:
        return HttpResponseClientRefresh()  # Undoing Begin changes the whole page.
    response = render(request, "prepare/roster.html", context, status=422 if form and form.errors else 200)
    response["HX-Trigger"] = "roster-changed"
    return response
