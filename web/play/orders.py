"""A fighter's standing orders."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from encounters import write
from rules.commands.sheet import SetOrders
from web.play.seat import command_id, done, refusing, with_fighter


@require_http_methods(["GET", "POST"])
@refusing
def set_orders(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member, view = with_fighter(request, campaign_id, character_id)
    key = str(character_id)
    orders = view.standing_orders(key)
    if request.method == "GET":
        return render(
            request,
            "play/orders.html",
            {"name": view.fighter(key).name, "orders": orders, "campaign": campaign_id},
        )
    changed = {
        order.key: request.POST[order.key] for order, now in orders if request.POST.get(order.key, now) != now
    }
    if changed:
        write.submit_for(member, key, SetOrders(key, changed), command_id(request))
    return trigger_client_event(done(), "toast", {"value": "Standing orders saved."})
