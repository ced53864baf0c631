"""The live parts of a map. The ground, the lit cells and the fighters change at different times."""

from functools import lru_cache

from django.utils.safestring import mark_safe

from encounters import map_pictures
from encounters.visibility import TableView
from encounters.visibility.maps import MapView
from rules.core.scene import Scene
from rules.maps import ground_of
from rules.maps.mapped import Mapped
from web.maps import terrain, tokens
from web.maps.fog import NO_FOG, fog_regions
from web.maps.letters import lettered
from web.maps.pointers import pointer_markup
from web.maps.walls import wall_regions
from web.play.order import portrait_url
from web.render_cache import draw, draw_uncached, url


def map_regions(view: TableView, fighter: str = "", *, editing: bool = False) -> dict[str, str]:
    """`fighter` is whose sheet it is. Without one, a Guide moves whoever the table is waiting for."""
    seen, viewer, campaign = view.seen, view.viewer, view.campaign
    if not isinstance(ground := ground_of(seen.scene), Mapped):
        return _story(seen.scene)
    moves = MapView(view, ground, fighter, editing=editing)
    actor, chance, (free, risky) = moves.actor, moves.chance, moves.reach()
    plan = terrain.plan_of(ground)
    tap = ""
    if viewer.member:
        tap = f"{url('map-cell', campaign, seen.encounter)}?fighter={fighter}"
        tap += "&editing" if editing else "" if viewer.guide else "&as=player"
    return {
        **_ground(seen.scene, campaign, view.table_token),
        "map-lit": draw(
            "maps/lit",
            plan=plan,
            free=plan.outline(free),
            risky=plan.outline(risky),
            url=tap,
            point=tap and url("map-point", campaign, seen.encounter),
            follow=fighter if fighter in seen.fighters else actor,
        ),
        **fog_regions(view, plan),
        **wall_regions(seen.scene, plan),
        "map-tokens": view.once(("tokens", view.table_token), lambda: _tokens(ground, view)),
        "map-pointer": pointer_markup(view, plan),
        "map-hint": draw(
            "maps/hint",
            unit=plan.unit,
            chance=chance,
            name=chance and not fighter and seen.sight.name(actor),
            url=tap,
            editing=editing,
            exploring=seen.exploring,
        ),
    }


def _tokens(ground: Mapped, view: TableView) -> str:
    plan, seen = terrain.plan_of(ground), view.seen
    placed = tokens.tokens(plan, ground, seen)
    letters = lettered({key: fighter.name for key, fighter in seen.fighters.items()})
    faces = (
        _face(token, letters[key], portrait_url(token.fighter, view.campaign, view.table_token))
        for key, token in placed.items()
    )
    return draw_uncached(
        "maps/tokens",
        plan=plan,
        tokens=mark_safe(" ".join(faces)),
        ties=list(tokens.ties(placed)),
        dropped=list(tokens.dropped(plan, ground, seen)),
    )


@lru_cache(maxsize=2048)
def _face(token: tokens.Token, letters: str, portrait: str) -> str:
    return draw("maps/token", token=token.face(letters, portrait))


@lru_cache(maxsize=64)
def _story(scene: Scene) -> dict[str, str]:
    return {
        "map-needs": draw_uncached("maps/needs", stretches=scene.stretches),
        **{
            f"map-{name}": mark_safe(f'<div id="map-{name}"></div>')
            for name in ("ground", "lit", "tokens", "hint", "pointer")
        },
        **NO_FOG,
        **wall_regions(scene, None),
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
