"""The odds for a form's choices as they stand. Choices that are not legal have none."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from encounters.visibility import Viewer, see, seen_question
from rules.commands.play import Act
from web.play import odds
from web.play.forms import lay_out, words_in
from web.play.seat import at_table, with_fighter


@require_GET
def of_action(request: HttpRequest, campaign_id: int, character_id: int, action: str) -> HttpResponse:
    _, now, loaded, viewer = with_fighter(request, campaign_id, character_id)
    key = str(character_id)
    if request.GET.get("as") == "player":
        viewer = Viewer(viewer.member, own=frozenset([key]))
    command = Act(key, action, words_in(request.GET), viewer.guide and "forced" in request.GET)
    return HttpResponse(odds.for_action(now, loaded, viewer, command))


@require_GET
def of_question(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    _, now, loaded, viewer = at_table(request, campaign_id, encounter_id)
    asked = seen_question(now, loaded, viewer)
    if asked is None or request.GET.get("ticket") != str(asked.ticket):
        return HttpResponse()
    if request.GET.get("as") == "player":
        viewer = Viewer(viewer.member, own=frozenset([asked.fighter]))
    seen = see(now, loaded, viewer)
    layout = lay_out(asked.form, loaded.table, seen, asked.fighter, asked=True) if asked.form else None
    return HttpResponse(odds.for_question(now, loaded, viewer, asked, layout, words_in(request.GET)))
