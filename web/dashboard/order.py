"""The Guide's list of fighters."""

from typing import Final

from msgspec import Struct

from encounters.visibility import SeenFighter, TableView
from encounters.visibility.forces import Deed, deeds
from encounters.visibility.table import Pool, Tag
from web.play.order import Gauge, gauges, meters, portrait_url, rows_of
from web.render_cache import draw, draw_uncached, url

# These are on the row itself. The rest are under its fold.
_QUICK: Final = ("group", "ungroup", "ally", "foe", "surrender", "lift", "flee")


class Button(Struct, frozen=True):
    deed: Deed
    url: str


class Line(Struct, frozen=True, kw_only=True):
    """One fighter, alone or in a group."""

    id: str
    name: str
    short: str  # What tells them from the rest of their group.
    acting: bool
    out: bool
    health: str
    left: int  # Of the pool that stands for Life.
    most: int
    spoken: str
    lessened: tuple[Gauge, ...]  # The other pools that are not full.
    meters: str
    tags: tuple[Tag, ...]
    where: str
    forbids: str
    opens: str
    buttons: tuple[Button, ...]  # A group member's own.


def _is_lessened(pool: Pool, *, vital: bool) -> bool:
    return bool(pool.used) if vital else pool.left != pool.most


def _buttons(view: TableView, offered: tuple[Deed, ...]) -> tuple[Button, ...]:
    return tuple(Button(deed, url("forces", view.campaign, view.encounter, deed.verb)) for deed in offered)


def _line(view: TableView, fighter: SeenFighter, stem: str, own: tuple[Deed, ...]) -> Line:
    pools, ruling = gauges(fighter), url("rule", view.campaign, view.encounter, "harm")
    vital = pools[0].pool  # The module that resolves attacks lists its own first.
    engaged = ", ".join(map(view.sight.name, fighter.engaged))
    place = fighter.where or fighter.player
    return Line(
        id=fighter.id,
        name=fighter.name,
        short=fighter.name.removeprefix(stem).strip() or fighter.name,
        acting=fighter.acting,
        out=fighter.state != "active",
        health=fighter.health,
        left=vital.left + vital.used,
        most=vital.most,
        spoken=pools[0].spoken,
        lessened=tuple(g for g in pools if _is_lessened(g.pool, vital=g.pool is vital)),
        meters=meters(fighter.pools),
        tags=fighter.tags,
        where=f"{place} · Engaged with {engaged}" if engaged else place,
        forbids=fighter.forbids,
        opens="" if view.seen.status == "ended" else f"{ruling}?fighter={fighter.id}",
        buttons=_buttons(view, own),
    )


def _stem(members: list[SeenFighter]) -> str:
    """The name that numbered copies share."""
    stems = {member.name.rstrip("0123456789").strip() for member in members}
    return stems.pop() if len(members) > 1 and len(stems) == 1 else ""


def _shared_tags(lines: tuple[Line, ...]) -> tuple[tuple[Tag, str], ...]:
    """Each tag of a group once, with who has it unless all who stand do."""
    standing = [line for line in lines if not line.out]
    bearers: dict[Tag, list[str]] = {}
    for line in standing:
        for tag in line.tags:
            bearers.setdefault(tag, []).append(line.short)
    return tuple((tag, "" if len(who) == len(standing) else ", ".join(who)) for tag, who in bearers.items())


def _row(view: TableView, members: list[SeenFighter]) -> str:
    offered = {member.id: deeds(view, member.id) for member in members}
    return view.lasting("row", members[0].id, lambda: _draw_row(view, members, offered), members, offered)


def _draw_row(view: TableView, members: list[SeenFighter], offered: dict[str, tuple[Deed, ...]]) -> str:
    """A group's button goes to each member for whom it is open."""
    first, stem, grouped = members[0], _stem(members), len(members) > 1
    name = stem or (f"{first.name}’s group" if grouped else first.name)
    takers: dict[Deed, list[str]] = {}
    for key, each in offered.items():
        for deed in each:
            takers.setdefault(deed, []).append(key)
    buttons = [(button, tuple(takers[button.deed])) for button in _buttons(view, tuple(takers))]
    quick = [(button, keys) for verb in _QUICK for button, keys in buttons if button.deed.verb == verb]
    lines = tuple(_line(view, member, stem, offered[member.id] if grouped else ()) for member in members)
    return draw_uncached(
        "dashboard/row",
        key=first.id,
        side=first.side,
        name=name,
        one=None if grouped else lines[0],
        lines=lines,
        standing=sum(not line.out for line in lines),
        acting=any(line.acting for line in lines),
        boss=any(member.boss for member in members),
        kept=any(member.kept for member in members),
        shared=_shared_tags(lines) if grouped else (),
        portrait=portrait_url(first, view.campaign, ""),
        quick=draw("dashboard/row_quick", quick=tuple(quick), key=first.id, name=name),
        deeds=draw("dashboard/row_deeds", buttons=tuple(dict.fromkeys([*quick, *buttons])), grouped=grouped),
    )


def desk_order_regions(view: TableView, otherwise: str) -> dict[str, str]:
    """`otherwise` is shown if there is nobody."""
    groups: dict[str, list[SeenFighter]] = {}
    for fighter in view.seen.fighters.values():
        groups.setdefault(fighter.group or fighter.id, []).append(fighter)
    return rows_of({members[0].id: _row(view, members) for members in groups.values()}, otherwise)
