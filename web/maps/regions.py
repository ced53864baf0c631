"""The live parts of a map. The ground, the lit cells and the fighters change at different times."""

from functools import lru_cache

from django.utils.safestring import mark_safe

from encounters import map_pictures
from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility import SeenTable, Viewer, see
from rules.core.game import Game
from rules.core.ground import Leg
from rules.core.scene import Cell, Scene
from rules.engine import game_of
from rules.maps import ground_of
from rules.maps.mapped import Mapped
from rules.maps.moves import Chance, chance_to_move, provoked_along
from web.maps import terrain, tokens
from web.render_cache import draw, draw_uncached, url


def map_regions(
    snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, fighter: str = "", *, editing: bool = False
) -> dict[str, str]:
    """`fighter` is whose sheet it is. Without one, a Guide moves whoever the table is waiting for."""
    seen, campaign = see(snapshot, loaded, viewer), snapshot.campaign.pk
    game = game_of(loaded.table)
    if not isinstance(ground := game.ground, Mapped):
        return _story(seen.scene)
    actor = "" if editing else actor_of(seen, game, viewer, fighter)
    chance = chance_of(seen, game, actor)
    free, risky = _lit(seen, game, ground, actor, chance) if chance else ([], [])
    plan = terrain.plan_of(ground)
    tap = ""
    if viewer.member:
        tap = f"{url('map-cell', campaign, seen.encounter)}?fighter={fighter}"
        tap += "&editing" if editing else "" if viewer.guide else "&as=player"
    return {
        **_ground(seen.scene, campaign, "" if viewer.member else snapshot.campaign.table_token),
        "map-lit": draw(
            "maps/lit",
            plan=plan,
            free=plan.outline(free),
            risky=plan.outline(risky),
            url=tap,
            follow=fighter if fighter in seen.fighters else actor,
        ),
        "map-tokens": snapshot.once(("tokens", seen.encounter, viewer.guide), lambda: _tokens(ground, seen)),
        "map-hint": draw(
            "maps/hint",
            unit=plan.unit,
            chance=chance,
            name=chance and not fighter and seen.sight.name(actor),
            url=tap,
            editing=editing,
        ),
    }


def actor_of(seen: SeenTable, game: Game, viewer: Viewer, fighter: str) -> str:
    """Whom a tap on the map is for, if the viewer plays them."""
    if not fighter and viewer.guide:
        stack = game.table.stack
        asked = seen.fighters.get(stack[-1].fighter) if stack else None
        fighter = asked.id if asked and chance_to_move(game, game[asked.id]) else seen.turn
    return fighter if fighter in seen.fighters and viewer.controls(fighter) else ""


def chance_of(seen: SeenTable, game: Game, actor: str) -> Chance | None:
    return chance_to_move(game, game[actor]) if actor and seen.status == "running" else None


def _lit(
    seen: SeenTable, game: Game, ground: Mapped, actor: str, chance: Chance
) -> tuple[list[Cell], list[Cell]]:
    free: list[Cell] = []
    risky: list[Cell] = []
    for cell, cost in ground.reachable(game.table, game[actor], chance.metres).items():
        foes = provoked_along(game, game[actor], (Leg(ground.centre(cell), cost),))
        (risky if any(map(seen.sight.sees, foes)) else free).append(cell)
    return free, risky


def _tokens(ground: Mapped, seen: SeenTable) -> str:
    plan = terrain.plan_of(ground)
    placed = tokens.tokens(plan, ground, seen)
    return draw_uncached(
        "maps/tokens",
        plan=plan,
        tokens=mark_safe(" ".join(draw("maps/token", token=token.face) for token in placed.values())),
        ties=list(tokens.ties(placed)),
        dropped=list(tokens.dropped(plan, ground, seen)),
    )


@lru_cache(maxsize=64)
def _story(scene: Scene) -> dict[str, str]:
    return {
        "map-needs": draw_uncached("maps/needs", stretches=scene.stretches),
        **{
            f"map-{name}": mark_safe(f'<div id="map-{name}"></div>')
            for name in ("ground", "lit", "tokens", "hint")
        },
    }


@lru_cache(maxsize=128)
def _ground(scene: Scene, campaign: int, tv: str) -> dict[str, str]:
    """A TV has no seat, so it asks for the picture with its link's token."""
    ground = ground_of(scene)
    assert isinstance(ground, Mapped)
    plan, picture = terrain.plan_of(ground), ""
    if scene.image and map_pictures.path_of(campaign, scene.image).exists():
        picture = url("map-picture", campaign, scene.image) + (f"?tv={tv}" if tv else "")
    drawn = draw_uncached(
        "maps/ground",
        plan=plan,
        picture=picture,
        # The last Zones may reach past the Spaces that the picture covers.
        covered=[spaces * 2 * plan.side // ground.side for spaces in (scene.columns, scene.rows)],
        patches=list(terrain.patches(plan, ground.grid)),
        rails=terrain.rails(plan, ground.grid),
        rulers=list(terrain.rulers(plan)),
        names=list(terrain.zone_names(plan, ground)),
    )
    return {"map-needs": draw_uncached("maps/needs", mapped=True), "map-ground": drawn}
