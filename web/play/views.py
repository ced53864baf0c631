"""Acting, answering and ending a turn."""

import zlib

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from encounters import write
from encounters.receipts import has_acted
from encounters.visibility import TableView, look
from encounters.visibility.aiming import is_aimed, workings
from rules import primer
from rules.commands.encounter import Rest
from rules.commands.play import Act, Answer, Cancel, EndTurn
from rules.core.refusal import refuse
from web.access import member_of
from web.play.forms import FormLayout, going_with, lay_out, words_in
from web.play.odds import action_box
from web.play.seat import at_table, command_id, done, refusing, whole_number, with_fighter


def _named(request: HttpRequest, name: str) -> int | None:
    """The turn or the question that a request is for, if it says."""
    return whole_number(request.POST[name], f"The {name}") if request.POST.get(name) else None


def _fingerprint(view: TableView, key: str, layout: FormLayout) -> str:
    """What a player weighs in an action's form: its choices, and what is left of the turn."""
    left = view.allowance(key).left if view.seen.fighting else ()
    return f"{zlib.crc32(msgspec.json.encode((layout, left), enc_hook=str)):x}"


def _refuse_stale(request: HttpRequest, view: TableView, key: str, action: str) -> None:
    """A form that was drawn from an older table is refused. The write path gives any plainer reason."""
    offer = view.offer(key, action, forced=view.viewer.guide and "forced" in request.POST)
    if offer.barred or _named(request, "turn") not in (None, view.seen.serial):
        return
    if request.POST["saw"] != _fingerprint(view, key, lay_out(offer.form, view, key)):
        refuse("The table has changed since that form was drawn. Look again.")


@require_http_methods(["GET", "POST"])
@refusing
def act(request: HttpRequest, campaign_id: int, character_id: int, action: str) -> HttpResponse:
    member, view = with_fighter(request, campaign_id, character_id)
    key = str(character_id)
    if "player" in (request.GET.get("as"), request.POST.get("as")):
        view = view.as_player(key)
    if request.method == "POST":
        if "saw" in request.POST and not has_acted(member, command_id(request)):
            _refuse_stale(request, view, key, action)
        command = Act(key, action, words_in(request.POST), "forced" in request.POST, _named(request, "turn"))
        write.submit_for(member, key, command, command_id(request))
        return done()
    if has_acted(member, request.GET.get("sent", "")):
        refuse("That went through.")
    if view.seen.status == "paused" and not view.viewer.guide:
        refuse("The Guide has paused this fight.")
    seen, guide = view.seen, view.viewer.guide
    forced = guide and "forced" in request.GET
    offer = view.offer(key, action, forced=forced)
    refuse(offer.barred)
    layout = lay_out(offer.form, view, key)
    context = {
        "campaign": campaign_id,
        "encounter": view.encounter,
        "fighter": key,
        "name": view.sight.name(key) if guide else "",
        "offer": offer,
        "gist": "" if offer.look.obvious else offer.look.gist,
        "usable": is_aimed(view, key, action),
        "workings": workings(view, key, action),
        "layout": layout,
        "saw": _fingerprint(view, key, layout),
        "status": seen.status,
        "odds": action_box(view, Act(key, action, forced=forced), offer.form, layout),
        "mode": seen.scene.mode,
        "serial": seen.serial if seen.fighting else None,
        "forced": forced,
        "may_force": guide and seen.fighting and not forced,
    }
    return render(request, "play/action.html", context)


@require_POST
@refusing
def answer(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    member, view = at_table(request, campaign_id, encounter_id)
    ticket = whole_number(request.POST.get("ticket"), "The question’s number")
    if "roll" in request.POST:
        write.roll_for(member, encounter_id, ticket, command_id(request))
        return done()
    words, asked = words_in(request.POST), view.question(ticket)
    if (button := request.POST.get("button")) and asked and asked.form:
        words = going_with(asked.form, button, words)
    faces = tuple(whole_number(face, "Each face") for face in request.POST.getlist("face"))
    write.submit(
        member,
        encounter_id,
        Answer(request.POST.get("fighter", ""), words, faces, ticket, "always" in request.POST),
        command_id(request),
    )
    return done()


@require_POST
@refusing
def end_turn(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    member = at_table(request, campaign_id, encounter_id).member
    turn = whole_number(request.POST.get("turn"), "The turn")
    command = EndTurn(request.POST.get("fighter", ""), turn, "always" in request.POST)
    write.submit(member, encounter_id, command, command_id(request))
    return done()


@require_POST
@refusing
def cancel(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    member = at_table(request, campaign_id, encounter_id).member
    write.submit(member, encounter_id, Cancel(_named(request, "ticket")), command_id(request))
    return done()


@require_POST
@refusing
def rest(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member, key = with_fighter(request, campaign_id, character_id).member, str(character_id)
    write.submit_for(member, key, Rest((key,)), command_id(request))
    return done()


@require_GET
@never_cache
def show_primer(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    rules = look(campaign_id, member).rules
    context = {
        "campaign": campaign_id,
        "guide": member.is_guide and "dashboard" in request.GET,
        "parts": (("Words", primer.words(rules)), ("Actions", primer.actions(rules))),
    }
    return render(request, "play/primer.html", context)
