"""What a tap on the map shows: the route there, and what can be done to whoever stands there."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.visibility.maps import MapView, SeenRoute
from rules.core.refusal import Refusal
from rules.core.scene import MAX_ZONE_NAME, Cell
from rules.maps import ground_of
from rules.maps.mapped import Mapped
from web.maps import terrain, tokens, walls
from web.play.seat import at_table, refusing, whole_number


class Route(NamedTuple):
    word: str
    end: tuple[int, int]
    body: int  # The radius of a large mover, to show where they would stand.
    cost: float
    steps: int  # Zero is a reposition inside a Zone.
    rough: int
    provokes: list[str]
    line: str
    alarms: list[tuple[int, int]]  # Where each opportunity attack would come.


def read_cell(text: str) -> Cell:
    column, _, row = text.partition(",")
    return whole_number(column, "A column"), whole_number(row, "A row")


def _clear_of(start: tuple[int, int], end: tuple[int, int]) -> tuple[int, int]:
    """Far enough along a step not to be under a token at its start."""
    return (start[0] + 2 * end[0]) // 3, (start[1] + 2 * end[1]) // 3


def _drawn(route: SeenRoute, plan: terrain.Plan, ground: Mapped, start: tokens.Token) -> Route:
    cells = route.cells
    entered = cells[1:] if cells[-1] != cells[0] else []
    x, y = plan.middle(cells[-1])
    wide = (start.span - 1) * plan.side // 2  # From the middle of the top left Space to that of the body.
    end = (x + wide, y + wide + plan.side // 2 - 20)  # In a Zone that is at its foot, below those there.
    points = [(start.x, start.y), *((x + wide, y + wide) for x, y in map(plan.middle, entered[:-1])), end]
    return Route(
        route.word,
        end=end,
        body=wide and wide + plan.side // 2 - 2,
        cost=route.cost,
        steps=len(entered),
        rough=sum(ground.grid.cost(one) > 1 for one in entered),
        provokes=[name for name, _ in route.provokes],
        line=" ".join(f"{x},{y}" for x, y in points),
        alarms=[
            _clear_of(points[leg], points[leg + 1]) for leg in sorted({leg for _, leg in route.provokes})
        ],
    )


@require_GET
@never_cache
@refusing
def show_cell(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    """With `token`, the tap was on that fighter. With `editing`, it is not for anyone's turn."""
    view, asked = at_table(request, campaign_id, encounter_id).view, request.GET
    if view.viewer.guide and asked.get("as") == "player":
        view = view.as_player(asked.get("fighter", ""))
    seen, viewer, cell = view.seen, view.viewer, read_cell(asked.get("cell", ""))
    if not isinstance(ground := ground_of(seen.scene), Mapped) or cell not in ground.grid:
        raise Refusal("That is off the map.")
    editing = viewer.guide and "editing" in asked
    moves = MapView(view, ground, asked.get("fighter", ""), editing=editing)
    actor, chance, plan = moves.actor, moves.chance, terrain.plan_of(ground)
    placed = tokens.tokens(plan, ground, seen)
    there = [token for token in placed.values() if token.covers(cell)]
    if chance:  # A large mover may step onto the rest of the Spaces that they take.
        there = [token for token in there if token.fighter.id != actor or token.cell == cell]
    tapped = [token for token in there if token.fighter.id == asked.get("token")]
    standing = [token for token in there if token.fighter.state == "active" and plan.unit == "Space"]
    target = next(iter(tapped or standing), None)
    aims = moves.aims([token.fighter for token in tapped or there])
    context: dict[str, Any] = {
        "campaign": campaign_id,
        "encounter": encounter_id,
        "plan": plan,
        "cell": f"{cell[0]},{cell[1]}",
        "where": ground.describe(ground.centre(cell)),
        "terrain": terrain.terrain_name(ground.grid, cell),
        "lying": tokens.dropped_in(ground, seen).get(cell),
        "actor": placed.get(actor),
        "target": target,
        "aims": aims,
        "attacks": {word for aim in aims for word in aim.main},
        "doors": [
            (walls.shape_of(one), moves.door_deed(one.line)) for one in walls.doors_at(seen.scene, cell)
        ],
        "guide": viewer.guide and seen.status != "ended",
        "editing": editing,
        "serial": seen.serial,
        "exploring": seen.exploring,
        "cast": seen.fighters.values() if viewer.guide and seen.status != "ended" and not standing else (),
    }
    if editing and plan.unit == "Zone":
        name = next((zone.name for zone in seen.scene.names if zone.cell == cell), "")
        context |= {"naming": True, "name": name, "longest": MAX_ZONE_NAME}
    if chance and target and (standing or plan.unit == "Zone"):
        if way := moves.route_toward(target.fighter, chance):
            route = _drawn(way, plan, ground, placed[actor])
            context |= {"chance": chance, "route": route if route.steps else None, "approach": True}
    elif chance:
        try:
            route = _drawn(moves.route_to(cell, chance), plan, ground, placed[actor])
            context |= {"chance": chance, "route": route}
        except Refusal as refusal:
            context["barred"] = str(refusal)
    elif actor == seen.turn and not target:
        context["barred"] = moves.bars_move()
    return render(request, "maps/panel.html", context)
