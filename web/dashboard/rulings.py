"""The Guide's desk for one fighter."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from encounters import lifecycle, write
from encounters.visibility import look
from encounters.visibility.guide import desk_for
from rules.core.refusal import Refusal
from web.access import guide_of
from web.dashboard.ruling_forms import RULINGS
from web.play.seat import command_id, done, refusing


@require_http_methods(["GET", "POST"])
@refusing
def rule(request: HttpRequest, campaign_id: int, encounter_id: int, kind: str) -> HttpResponse:
    member = guide_of(request, campaign_id)
    if kind not in RULINGS:
        raise Http404
    view = look(campaign_id, member).table(encounter_id)
    seen = view.seen
    key = request.GET.get("fighter") or seen.turn or next(iter(seen.fighters), "")
    desk = desk_for(view, key)
    form = RULINGS[kind](request.POST if request.method == "POST" else None, desk)
    if form.is_valid():
        try:
            commands = form.commands(form.cleaned_data)
            if not commands:
                raise Refusal("That changes nothing.")
            write.submit(member, encounter_id, commands, command_id(request))
            return done()
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "campaign": campaign_id,
        "encounter": encounter_id,
        "fighter": seen.fighters[key],
        "in_fight": desk.in_fight,
        "kind": kind,
        "kinds": [(name, ruling.label) for name, ruling in RULINGS.items() if ruling.suits(desk)],
        "form": form,
    }
    return render(request, "dashboard/ruling.html", context, status=422 if form.errors else 200)


@require_POST
@refusing
def remove(request: HttpRequest, campaign_id: int, encounter_id: int, character_id: int) -> HttpResponse:
    lifecycle.remove_fighters(
        guide_of(request, campaign_id), encounter_id, [str(character_id)], command_id(request)
    )
    return done()
