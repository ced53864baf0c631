"""Pointing at a place, for every screen of the table to see."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from encounters import pointing
from encounters.visibility import TableView
from rules.core.refusal import Refusal
from rules.maps import ground_of
from rules.maps.grid import cell_name
from rules.maps.mapped import Mapped
from web.maps.panel import read_cell
from web.maps.terrain import Plan
from web.play.seat import at_table, done, refusing
from web.render_cache import draw


@require_POST
@refusing
def point(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    member, view = at_table(request, campaign_id, encounter_id)
    cell, ground = read_cell(request.POST.get("cell", "")), ground_of(view.seen.scene)
    if not isinstance(ground, Mapped) or cell not in ground.grid:
        raise Refusal("That is off the map.")
    pointing.point(campaign_id, encounter_id, cell, "The Guide" if member.is_guide else member.name)
    return done()


def pointer_markup(view: TableView, plan: Plan) -> str:
    pointer = pointing.latest(view.campaign)
    if not pointer or pointer.encounter != view.encounter:
        return draw("maps/pointer")
    cell = pointer.cell
    return draw("maps/pointer", plan=plan, pointer=pointer, at=plan.middle(cell), where=cell_name(cell))
