"""What a tap on the map shows: the route there, and what can be done to whoever stands there."""

from typing import Any, Final, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.visibility import SeenFighter, SeenOffer, SeenTable, Viewer, see, seen_offers
from rules.core import forms
from rules.core.game import Game
from rules.core.movement import plan as plan_route
from rules.core.refusal import Refusal
from rules.core.scene import MAX_ZONE_NAME, Cell
from rules.engine import game_of
from rules.maps.bearing import Bearing, bearing
from rules.maps.mapped import Mapped
from rules.maps.moves import Chance, provoked_along
from web.maps import terrain, tokens
from web.maps.regions import actor_of, chance_of
from web.play.seat import at_table, refusing, whole_number

_SELDOM: Final = ("use", "compel", "maneuver")


class Route(NamedTuple):
    word: str
    end: tuple[int, int]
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


def _clear_of(start: tuple[int, int], end: tuple[int, int]) -> tuple[int, int]:
    """Far enough along a step not to be under a token at its start."""
    return (start[0] + 2 * end[0]) // 3, (start[1] + 2 * end[1]) // 3


def _route(seen: SeenTable, game: Game, ground: Mapped, actor: str, chance: Chance, word: str) -> Route:
    mover, plan = game[actor], terrain.plan_of(ground)
    legs = plan_route(game, mover, forms.Route.parse([word]), chance.metres)
    cells = [ground.cell(mover.place), *(ground.cell(leg.to) for leg in legs)]
    entered = cells[1:] if cells[-1] != cells[0] else []
    start = tokens.tokens(plan, ground, seen)[actor]
    x, y = plan.middle(cells[-1])
    end = (x, y + plan.side // 2 - 20)  # In a Zone that is at its foot, below those who stand there.
    points = [(start.x, start.y), *map(plan.middle, entered[:-1]), end]
    foes = {foe: leg for foe, leg in provoked_along(game, mover, legs).items() if seen.sight.sees(foe)}
    return Route(
        word,
        end=end,
        cost=min(chance.metres, sum(leg.cost for leg in legs)),
        steps=len(entered),
        rough=sum(ground.grid.cost(one) > 1 for one in entered),
        provokes=[seen.sight.name(foe) for foe in foes],
        line=" ".join(f"{x},{y}" for x, y in points),
        alarms=[_clear_of(points[leg], points[leg + 1]) for leg in sorted(set(foes.values()))],
    )


def _aim(game: Game, actor: str, offers: list[SeenOffer], target: SeenFighter) -> Aim:
    if actor in ("", target.id):
        return Aim(target, None, [])
    word = f"target {target.id}"
    usable = [o for o in offers if any(one.word == word for field in o.form.fields for one in field.open)]
    usable.sort(key=lambda offer: offer.word in _SELDOM)
    return Aim(target, bearing(game, game[actor], game[target.id]), usable)


@require_GET
@never_cache
@refusing
def show_cell(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    """With `token`, the tap was on that fighter. With `editing`, it is not for anyone's turn."""
    _, now, loaded, viewer = at_table(request, campaign_id, encounter_id)
    asked, game = request.GET, game_of(loaded.table)
    if viewer.guide and asked.get("as") == "player":
        viewer = Viewer(viewer.member, own=frozenset([asked.get("fighter", "")]))
    seen, cell = see(now, loaded, viewer), read_cell(asked.get("cell", ""))
    if not isinstance(ground := game.ground, Mapped) or cell not in ground.grid:
        raise Refusal("That is off the map.")
    editing = viewer.guide and "editing" in asked
    actor = "" if editing else actor_of(seen, game, viewer, asked.get("fighter", ""))
    plan = terrain.plan_of(ground)
    placed = tokens.tokens(plan, ground, seen)
    there = [token for token in placed.values() if token.cell == cell]
    tapped = [token for token in there if token.fighter.id == asked.get("token")]
    playing = actor and seen.status == "running"
    offers = seen_offers(now, loaded, viewer, actor) if playing else []
    standing = plan.unit == "Space" and any(token.fighter.state == "active" for token in there)
    target = tapped[0] if tapped else there[0] if standing else None
    aims = [_aim(game, actor, offers, token.fighter) for token in tapped or there]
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
        "attacks": {offer.word for aim in aims for offer in aim.offers} & {"melee", "ranged"},
        "serial": seen.serial,
        "cast": seen.fighters.values() if viewer.guide and seen.status != "ended" and not standing else (),
    }
    if editing and plan.unit == "Zone":
        name = next((zone.name for zone in seen.scene.names if zone.cell == cell), "")
        context |= {"naming": True, "name": name, "longest": MAX_ZONE_NAME}
    chance = chance_of(seen, game, actor)
    if chance and target and (standing or plan.unit == "Zone"):
        if not game.close(game[actor], game[target.fighter.id]):
            route = _route(seen, game, ground, actor, chance, f"toward {target.fighter.id}")
            context |= {"chance": chance, "route": route if route.steps else None, "approach": True}
    elif chance:
        try:
            word = "to {:g},{:g}".format(*ground.centre(cell))
            context |= {"chance": chance, "route": _route(seen, game, ground, actor, chance, word)}
        except Refusal as refusal:
            context["barred"] = str(refusal)
    elif actor == seen.turn and not target:
        context["barred"] = next((offer.barred for offer in offers if offer.word == "move"), "")
    return render(request, "maps/panel.html", context)
