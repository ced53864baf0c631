"""A fighter's standing orders."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from encounters import write
from rules.commands.sheet import SetOrders
from rules.core.orders import Order
from sheets.merging import Merging
from web.form_pages import posted
from web.play.seat import command_id, done, refusing, with_fighter


class OrdersForm(Merging, forms.Form):
    def __init__(self, data: QueryDict | None, orders: list[tuple[Order, str]]) -> None:
        super().__init__(data, auto_id="order-%s", initial={order.key: now for order, now in orders})
        for order, _ in orders:
            # The rules check the choice. An order that is left out stays as it is.
            choices = forms.Select(choices=order.choices)
            self.fields[order.key] = forms.CharField(label=order.label, required=False, widget=choices)

    def changes(self) -> dict[str, str]:
        return {key: self.cleaned_data[key] for key in self.changed_data if key in self.data}


@require_http_methods(["GET", "POST"])
@refusing
def set_orders(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member, view = with_fighter(request, campaign_id, character_id)
    key = str(character_id)
    form = OrdersForm(posted(request), view.standing_orders(key))
    if not form.is_valid():
        context = {"name": view.fighter(key).name, "form": form, "campaign": campaign_id}
        return render(request, "play/orders.html", context, status=422 if form.errors else 200)
    if changed := form.changes():
        write.submit_for(member, key, SetOrders(key, changed), command_id(request))
    return trigger_client_event(done(), "toast", {"value": "Standing orders saved."})
