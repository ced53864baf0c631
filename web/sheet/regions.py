"""One fighter's sheet."""

from django.http import Http404

from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility import SeenTable, Viewer, see, view_of
from encounters.visibility.table import seen_fighter
from rules.control.impact import FORBIDS
from rules.engine import asked_of
from web.maps.regions import map_regions
from web.play.kit import kit_markup
from web.play.log import latest_markup, log_markup
from web.play.order import order_markup
from web.play.primer import STATES
from web.play.question import question_markup
from web.play.turn import actions_markup, turn_left, turn_spent
from web.render_cache import draw, region, url


def sheet_encounter(snapshot: Snapshot, viewer: Viewer, key: str) -> LoadedEncounter:
    """Any member may look at a hero. A foe's sheet is the Guide's."""
    row = snapshot.characters.get(key)
    if not viewer.guide and (row is None or row.kind != "hero"):
        raise Http404
    loaded = snapshot.encounter_of(key)
    if key not in loaded.table.fighters:
        raise Http404
    return loaded


def sheet_regions(snapshot: Snapshot, viewer: Viewer, key: str) -> dict[str, str]:
    loaded = sheet_encounter(snapshot, viewer, key)
    table, campaign = loaded.table, snapshot.campaign.pk
    seen, me = see(snapshot, loaded, viewer), seen_fighter(snapshot, loaded, viewer, key)
    plight = STATES.get(me.state) or FORBIDS[me.restrained]
    vitals = draw("sheet/vitals", fighter=me, plight=plight, campaign=campaign)
    playing = viewer.controls(key) and (viewer.guide or seen.status != "paused")
    row = snapshot.characters.get(key) if viewer.controls(key) else None
    return {
        **region("vitals", vitals, "card"),
        **region("status", _status(snapshot, loaded, viewer, key)),
        **region("now", actions_markup(snapshot, loaded, viewer, key) if playing else ""),
        **region("ask", question_markup(snapshot, loaded, viewer, only=key), "bottom-sheet"),
        **map_regions(view_of(snapshot, loaded, viewer), key),
        **snapshot.once(("sheets", seen.encounter, viewer.guide), lambda: _shared(loaded, seen, campaign)),
        **region("kit", kit_markup(table, key, campaign), "stack"),
        **region(
            "notes",
            draw(
                "sheet/notes",
                notes=tuple(row.notes.splitlines()),
                inventory=tuple(row.inventory.splitlines()),
            )
            if row
            else "",
        ),
    }


def preview_regions(snapshot: Snapshot, guide: Viewer, key: str) -> dict[str, str]:
    """A hero's sheet as its player sees it."""
    return sheet_regions(snapshot, Viewer(guide.member, own=frozenset([key])), key)


def _shared(loaded: LoadedEncounter, seen: SeenTable, campaign: int) -> dict[str, str]:
    """What is the same on everyone's sheet."""
    return {
        **region("latest", latest_markup(seen.sight, loaded.log), "latest small-only"),
        **region("order", order_markup(seen, campaign)),
        **region("log", log_markup(seen.sight, loaded.log, campaign, 12)),
    }


def _status(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, key: str) -> str:
    table, campaign = loaded.table, snapshot.campaign.pk
    seen, member = see(snapshot, loaded, viewer), snapshot.members.get(viewer.member)
    mine = table.turn == key and viewer.controls(key) and seen.status == "running"
    last = loaded.take_back(member) if member and not member.is_guide else None
    order = list(seen.fighters)
    asked = viewer.controls(key) and asked_of(table) == key
    at_ease = seen.status == "camp" and viewer.controls(key) and not asked
    return draw(
        "sheet/status",
        status=seen.status,
        round=seen.round,
        mine=mine,
        left=turn_left(table, key) if mine else (),
        spent=mine and turn_spent(table, key),
        verdict=seen.verdict,
        acting=seen.sight.name(seen.turn) if seen.turn else "",
        next_up=seen.turn in order and order[(order.index(seen.turn) + 1) % len(order)] == key,
        waiting=seen.waiting,
        asked=asked,
        fighter=key,
        serial=table.serial,
        end_url=url("end-turn", campaign, seen.encounter) if mine else "",
        rest_url=url("rest-hero", campaign, key) if at_ease else "",
        roll_url=url("roll", campaign, key) if at_ease else "",
        take_back=last and (last.label, url("rewind", campaign, seen.encounter, "take-back", last.id)),
    )
