"""The odds for a form's choices as they stand. Choices that are not legal have none."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from rules.commands.play import Act
from web.play import odds
from web.play.forms import lay_out, words_in
from web.play.seat import at_table, with_fighter


@require_GET
def of_action(request: HttpRequest, campaign_id: int, character_id: int, action: str) -> HttpResponse:
    view, key = with_fighter(request, campaign_id, character_id).view, str(character_id)
    if request.GET.get("as") == "player":
        view = view.as_player(key)
    command = Act(key, action, words_in(request.GET), view.viewer.guide and "forced" in request.GET)
    return HttpResponse(odds.for_action(view, command))


@require_GET
def of_question(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    view = at_table(request, campaign_id, encounter_id).view
    asked = next((each for each in view.questions if str(each.ticket) == request.GET.get("ticket")), None)
    if asked is None:
        return HttpResponse()
    if request.GET.get("as") == "player":
        view = view.as_player(asked.fighter)
    layout = lay_out(asked.form, view, asked.fighter, asked=True) if asked.form else None
    return HttpResponse(odds.for_question(view, asked, layout, words_in(request.GET)))
