"""Spending and regaining the campaign's counters."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from encounters import write
from rules.commands.belongings import SetCounter
from web.play.seat import command_id, done, refusing, whole_number, with_fighter


@require_POST
@refusing
def set_counter(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member, key = with_fighter(request, campaign_id, character_id).member, str(character_id)
    value, was = (whole_number(request.POST.get(name), "A counter") for name in ("value", "was"))
    command = SetCounter(key, request.POST.get("counter", ""), value, was=was)
    write.submit_for(member, key, command, command_id(request))
    return done()
