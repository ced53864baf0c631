"""The Guide's dashboard."""

from encounters import presence
from encounters.models import Encounter
from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility import SeenTable, Viewer, see, view_of
from rules.control.impact import FORBIDS
from rules.engine import asked_of
from web.dashboard.autopilot_buttons import autopilot_markup
from web.maps.regions import map_regions
from web.play.kit import kit_in_brief
from web.play.log import log_markup
from web.play.order import order_markup
from web.play.question import question_markup
from web.play.turn import actions_markup, turn_left, turn_spent
from web.render_cache import draw, region, url
from web.table_view.regions import current


def dashboard_regions(snapshot: Snapshot, viewer: Viewer, encounter: int) -> dict[str, str]:
    loaded = snapshot.load(encounter) if encounter else current(snapshot)
    seen, campaign = see(snapshot, loaded, viewer), snapshot.campaign.pk
    order = order_markup(seen, campaign, ruling=seen.status != "ended") or draw(
        "dashboard/nobody", campaign=campaign
    )
    kit = kit_in_brief(loaded.table, seen.turn, campaign) if seen.turn and loaded.table.fighting else ""
    notes = loaded.encounter.notes
    return {
        **region("bar", _bar(snapshot, loaded, seen), "bar-row"),
        **map_regions(view_of(snapshot, loaded, viewer)),
        **region("order", order),
        **region("ask", _question(snapshot, loaded, viewer, seen)),
        **region("now", _now(snapshot, loaded, viewer, seen), "stack"),
        **region("kit", kit, "large-only"),
        **region("notes", notes and draw("dashboard/scene_notes", notes=notes), "large-only"),
        **region("log", log_markup(seen.sight, loaded.log, campaign, 20)),
        **region("people", _people(snapshot), "row tight"),
    }


def _perilous(seen: SeenTable) -> bool:
    return any(fighter.state in ("dying", "detached") for fighter in seen.fighters.values())


def _bar(snapshot: Snapshot, loaded: LoadedEncounter, seen: SeenTable) -> str:
    campaign = snapshot.campaign.pk
    tables = [snapshot.camp, *snapshot.fights]
    head = draw(
        "dashboard/bar",
        campaign=campaign,
        encounter=seen.encounter,
        name=seen.name,
        status=seen.status,
        round=seen.round,
        perilous=_perilous(seen),
        others=tuple(
            (s.encounter.pk, s.encounter.name, s.encounter.status)
            for s in tables
            if s.encounter.pk != seen.encounter
        ),
        heroes=tuple((f.id, f.name) for f in seen.fighters.values() if f.side == "heroes"),
    )
    steps = (("undo", "u", loaded.undo), ("redo", "y", loaded.redo))
    ways = tuple(
        (way, key, entry and entry.label, entry and url("rewind", campaign, seen.encounter, way, entry.id))
        for way, key, entry in steps
    )
    return head + draw("dashboard/rewind", ways=ways)


def _question(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, seen: SeenTable) -> str:
    form = question_markup(snapshot, loaded, viewer)
    if not form:
        return ""
    step = loaded.table.stack[-1]
    asked = seen.fighters.get(asked_of(loaded.table))
    cancel = "" if step.essential else url("cancel", snapshot.campaign.pk, seen.encounter)
    return draw(
        "dashboard/waiting",
        form=form,
        name=seen.waiting,
        player=asked and asked.player,
        cancel=cancel,
        ticket=step.ticket,
    )


def _now(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, seen: SeenTable) -> str:
    campaign, table = snapshot.campaign.pk, loaded.table
    if seen.status == "camp":
        return _between_fights(snapshot, seen)
    acting = seen.fighters.get(seen.turn)
    here = {"campaign": campaign, "encounter": seen.encounter}
    if seen.status != "running":
        return draw("dashboard/not_running", status=seen.status, **here)
    verdict = seen.verdict or ("Nobody is left standing" if seen.stalled else "")
    decided = verdict and draw("dashboard/decided", verdict=verdict, perilous=_perilous(seen), **here)
    if seen.stalled or acting is None:
        return decided
    banner = draw(
        "dashboard/acting",
        fighter=acting,
        autopilot=autopilot_markup(view_of(snapshot, loaded, viewer)),
        forbids=FORBIDS[acting.restrained],
        left=turn_left(table, acting.id),
        busy=bool(table.stack),
        spent=not verdict and turn_spent(table, acting.id),
        serial=table.serial,
        **here,
    )
    return decided + banner + ("" if table.stack else actions_markup(snapshot, loaded, viewer, acting.id))


def _between_fights(snapshot: Snapshot, seen: SeenTable) -> str:
    encounters = Encounter.objects.filter(campaign=snapshot.campaign).values_list("pk", "name")
    return draw(
        "dashboard/camp",
        campaign=snapshot.campaign.pk,
        encounter=seen.encounter,
        prepared=tuple(encounters.filter(status="prepared").order_by("pk")[:6]),
        ended=encounters.filter(status="ended").order_by("-pk").first(),
        heroes=tuple(key for key in seen.fighters if not snapshot.characters[key].benched),
    )


def _people(snapshot: Snapshot) -> str:
    here = presence.connected(snapshot.campaign.pk)
    people = tuple((member.name, key in here) for key, member in snapshot.members.items())
    return draw("dashboard/people", people=people, campaign=snapshot.campaign.pk)
