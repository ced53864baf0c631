"""The list of fighters, as a sheet and the table view show it."""

from functools import lru_cache
from typing import Final

from django.utils.safestring import SafeString, mark_safe
from msgspec import Struct

from encounters.visibility import SeenFighter, SeenTable, Sight
from encounters.visibility.table import Pool
from rules.core.scene import band
from web.render_cache import draw, draw_uncached, region, url

ROW: Final = "row-"


class Gauge(Struct, frozen=True):
    pool: Pool
    pips: tuple[str, ...]  # For dice; any other pool is a bar.
    spoken: str


def gauges(fighter: SeenFighter) -> tuple[Gauge, ...]:
    return tuple(_gauge(pool) for pool in fighter.pools)


def _gauge(pool: Pool) -> Gauge:
    if not pool.look.dice:
        return Gauge(pool, (), f"{pool.label} {pool.left} of {pool.most}")
    pips = ("",) * pool.left + ("used",) * pool.used + ("wounded",) * pool.wounded
    spoken = f"{pool.label}: {pool.left} Ready, {pool.used} Used, {pool.wounded} Wounded"
    return Gauge(pool, pips, spoken)


@lru_cache(maxsize=1024)
def meters(pools: tuple[Pool, ...]) -> SafeString:
    """Each is drawn alone, because an action seldom changes more than one."""
    return mark_safe(" ".join(draw("play/meter", gauge=_gauge(pool)) for pool in pools))


def away(metres: float) -> str:
    return "Close" if band(metres) == "Close" else f"{band(metres)}, {metres:g} m"


def portrait_url(fighter: SeenFighter, campaign: int, token: str) -> str:
    if not fighter.portrait:
        return ""
    address = url("table-portrait", token, fighter.id) if token else url("portrait", campaign, fighter.id)
    return f"{address}?v={fighter.portrait}"


def rows_of(rows: dict[str, str], otherwise: str = "") -> dict[str, str]:
    """Each row is a region, so a push carries only those that changed. `order-index` lists them."""
    named = {ROW + key: row for key, row in rows.items()}
    index = f'<i hidden data-rows="{" ".join(named)}"></i>{"" if rows else otherwise}'
    return {**region("order-index", index), **named}


def order_regions(seen: SeenTable, campaign: int, *, token: str = "") -> dict[str, str]:
    """The table view gives its `token`."""
    return rows_of({key: _row(one, seen.sight, campaign, token) for key, one in seen.fighters.items()})


@lru_cache(maxsize=2048)
def _row(fighter: SeenFighter, sight: Sight, campaign: int, token: str) -> str:
    return draw_uncached(
        "play/row",
        fighter=fighter,
        engaged=", ".join(map(sight.name, fighter.engaged)),
        meters=meters(fighter.pools),
        portrait=portrait_url(fighter, campaign, token),
    )
