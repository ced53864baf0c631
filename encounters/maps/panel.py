"""What a tap on the map shows: the route there, and what can be done to whoever stands there."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.maps import terrain, tokens
from encounters.maps.regions import actor_of, chance_of
from encounters.seen import SeenFighter, SeenOffer, SeenTable, Viewer, see, seen_offers
from encounters.views.common import at_table, refusing, whole_number
from rules.core.forms import Words
from rules.core.game import Game
from rules.core.movement import plan as plan_route
from rules.core.refusal import Refusal
from rules.core.scene import MAX_ZONE_NAME, Cell
from rules.engine import game_of
from rules.maps.bearing import Bearing, bearing
from rules.maps.mapped import Mapped
from rules.maps.moves import Chance, provoked_along


class Route(NamedTuple):
    word: str
    cost: float
    steps: int  # Zero is a reposition inside a Zone.
    rough: int
    provokes: list[str]
    line: str
    alarms: list[tuple[int, int]]  # Where each opportunity attack would come.


class Aim(NamedTuple):
    fighter: SeenFighter
    bearing: Bearing | None
    offers: list[SeenOffer]


def read_cell(text: str) -> Cell:
    column, _, row = text.partition(",")
    return whole_number(column, "A column"), whole_number(row, "A row")


def _route(seen: SeenTable, game: Game, ground: Mapped, actor: str, chance: Chance, cell: Cell) -> Route:
    mover, plan = game[actor], terrain.plan_of(ground)
    word = "to {:g},{:g}".format(*ground.centre(cell))
    legs = plan_route(game, mover, Words([word]), chance.metres)
    cells = [ground.cell(mover.place), *(ground.cell(leg.to) for leg in legs)]
    entered = cells[1:] if cell != cells[0] else []
    start = tokens.tokens(plan, ground, seen)[actor]
    points = [(start.x, start.y), *map(plan.middle, entered)]
    foes = {foe: leg for foe, leg in provoked_along(game, mover, legs).items() if seen.sight.sees(foe)}
    return Route(
        word,
        cost=min(chance.metres, sum(leg.cost for leg in legs)),
        steps=len(entered),
        rough=sum(ground.grid.cost(one) > 1 for one in entered),
        provokes=[seen.sight.name(foe) for foe in foes],
        line=" ".join(f"{x},{y}" for x, y in points),
        alarms=[
            ((points[leg][0] + points[leg + 1][0]) // 2, (points[leg][1] + points[leg + 1][1]) // 2)
            for leg in sorted(set(foes.values()))
        ],
    )


def _aim(game: Game, actor: str, offers: list[SeenOffer], target: SeenFighter) -> Aim:
    if actor in ("", target.id):
        return Aim(target, None, [])
    word = f"target {target.id}"
    usable = [o for o in offers if any(one.word == word for field in o.form.fields for one in field.open)]
    return Aim(target, bearing(game, game[actor], game[target.id]), usable)


@require_GET
@never_cache
@refusing
def show_cell(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    """With `token`, the tap was on that fighter. With `editing`, it is not for anyone's turn."""
    _, now, sitting, viewer = at_table(request, campaign_id, encounter_id)
    asked, game = request.GET, game_of(sitting.table)
    if viewer.guide and asked.get("as") == "player":
        viewer = Viewer(viewer.member, own=frozenset([asked.get("fighter", "")]))
    seen, cell = see(now, sitting, viewer), read_cell(asked.get("cell", ""))
    if not isinstance(ground := game.ground, Mapped) or cell not in ground.grid:
        raise Refusal("That is off the map.")
    editing = viewer.guide and "editing" in asked
    actor = "" if editing else actor_of(seen, game, viewer, asked.get("fighter", ""))
    plan = terrain.plan_of(ground)
    placed = tokens.tokens(plan, ground, seen)
    there = [token for token in placed.values() if token.cell == cell]
    tapped = [token for token in there if token.fighter.id == asked.get("token")]
    playing = there and actor and seen.status == "running"
    offers = seen_offers(now, sitting, viewer, actor) if playing else []
    standing = plan.unit == "Space" and any(token.fighter.state == "active" for token in there)
    context: dict[str, Any] = {
        "campaign": campaign_id,
        "encounter": encounter_id,
        "plan": plan,
        "cell": f"{cell[0]},{cell[1]}",
        "middle": plan.middle(cell),
        "where": ground.describe(ground.centre(cell)),
        "terrain": terrain.terrain_name(ground.grid, cell),
        "lying": tokens.dropped_in(ground, seen).get(cell),
        "actor": placed.get(actor),
        "target": tapped[0] if tapped else there[0] if standing else None,
        "aims": [_aim(game, actor, offers, token.fighter) for token in tapped or there],
        "serial": seen.serial,
        "cast": seen.fighters.values() if viewer.guide and seen.status != "ended" and not standing else (),
    }
    if editing and plan.unit == "Zone":
        name = next((zone.name for zone in seen.scene.names if zone.cell == cell), "")
        context |= {"naming": True, "name": name, "longest": MAX_ZONE_NAME}
    if (chance := chance_of(seen, game, actor)) and not standing and not (tapped and plan.unit == "Zone"):
        try:
            context |= {"chance": chance, "route": _route(seen, game, ground, actor, chance, cell)}
        except Refusal as refusal:
            context["barred"] = str(refusal)
    return render(request, "maps/panel.html", context)
