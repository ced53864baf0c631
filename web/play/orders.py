"""A fighter's standing orders."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from encounters import write
from rules.commands.sheet import SetOrders
from rules.core.orders import order_of
from rules.engine import standing_orders
from web.play.seat import command_id, done, refusing, with_fighter


@require_http_methods(["GET", "POST"])
@refusing
def set_orders(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member, _, loaded, _ = with_fighter(request, campaign_id, character_id)
    key = str(character_id)
    fighter = loaded.table.fighters[key]
    orders = [(order, order_of(fighter, order.key)) for order in standing_orders(loaded.table, key)]
    if request.method == "GET":
        return render(
            request, "play/orders.html", {"name": fighter.name, "orders": orders, "campaign": campaign_id}
        )
    changed = {
        order.key: request.POST[order.key] for order, now in orders if request.POST.get(order.key, now) != now
    }
    if changed:
        write.submit_for(member, key, SetOrders(key, changed), command_id(request))
    return trigger_client_event(done(), "toast", {"value": "Standing orders saved."})
