"""One fighter's sheet."""

from django.http import Http404

from encounters.maps.regions import map_regions
from encounters.memory import url
from encounters.read import Sitting, Snapshot
from encounters.screens.draw import draw, region
from encounters.screens.kit import kit_markup
from encounters.screens.order import order_markup
from encounters.screens.primer import STATES
from encounters.screens.prose import latest_markup, log_markup
from encounters.screens.question import question_markup
from encounters.screens.turn import actions_markup, turn_left, turn_spent
from encounters.seen import SeenTable, Viewer, see
from encounters.seen.table import seen_fighter
from rules.control.impact import FORBIDS
from rules.engine import asked_of


def sheet_sitting(snapshot: Snapshot, viewer: Viewer, key: str) -> Sitting:
    """Any member may look at a hero. A foe's sheet is the Guide's."""
    row = snapshot.characters.get(key)
    if not viewer.guide and (row is None or row.kind != "hero"):
        raise Http404
    sitting = snapshot.sitting_of(key)
    if key not in sitting.table.fighters:
        raise Http404
    return sitting


def sheet_regions(snapshot: Snapshot, viewer: Viewer, key: str) -> dict[str, str]:
    sitting = sheet_sitting(snapshot, viewer, key)
    table, campaign = sitting.table, snapshot.campaign.pk
    seen, me = see(snapshot, sitting, viewer), seen_fighter(snapshot, sitting, viewer, key)
    plight = STATES.get(me.state) or FORBIDS[me.restrained]
    vitals = draw("vitals", fighter=me, plight=plight, campaign=campaign)
    playing = viewer.controls(key) and (viewer.guide or seen.status != "paused")
    row = snapshot.characters.get(key) if viewer.controls(key) else None
    return {
        **region("vitals", vitals, "card"),
        **region("status", _status(snapshot, sitting, viewer, key)),
        **region("now", actions_markup(snapshot, sitting, viewer, key) if playing else ""),
        **region("ask", question_markup(snapshot, sitting, viewer, only=key), "bottom-sheet"),
        **map_regions(snapshot, sitting, viewer, key),
        **snapshot.once(("sheets", seen.encounter, viewer.guide), lambda: _shared(sitting, seen, campaign)),
        **region("kit", kit_markup(table, key, campaign), "stack"),
        **region(
            "notes",
            draw("notes", notes=tuple(row.notes.splitlines()), inventory=tuple(row.inventory.splitlines()))
            if row
            else "",
        ),
    }


def _shared(sitting: Sitting, seen: SeenTable, campaign: int) -> dict[str, str]:
    """What is the same on everyone's sheet."""
    return {
        **region("latest", latest_markup(seen.sight, sitting.log), "latest small-only"),
        **region("order", order_markup(seen, campaign)),
        **region("log", log_markup(seen.sight, sitting.log, campaign, 12)),
    }


def _status(snapshot: Snapshot, sitting: Sitting, viewer: Viewer, key: str) -> str:
    table, campaign = sitting.table, snapshot.campaign.pk
    seen, member = see(snapshot, sitting, viewer), snapshot.members.get(viewer.member)
    mine = table.turn == key and viewer.controls(key) and seen.status == "running"
    last = sitting.take_back(member) if member and not member.is_guide else None
    order = list(seen.fighters)
    asked = viewer.controls(key) and asked_of(table) == key
    at_ease = seen.status == "camp" and viewer.controls(key) and not asked
    return draw(
        "status",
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
