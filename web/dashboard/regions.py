"""The Guide's dashboard."""

from encounters import presence
from encounters.visibility import CampaignView, SeenQuestion, SeenTable, TableView
from encounters.visibility.forces import pacing
from web.dashboard.autopilot_buttons import autopilot_markup, stop_markup
from web.dashboard.order import desk_order_regions
from web.maps.regions import map_regions
from web.play.called import called_markup
from web.play.kit import kit_in_brief
from web.play.log import log_regions
from web.play.question import question_markup
from web.play.requests import requests_sign
from web.play.turn import actions_markup
from web.posts.regions import raised_region
from web.render_cache import draw, draw_uncached, region, url


def dashboard_regions(now: CampaignView, encounter: int) -> dict[str, str]:
    view = now.table(encounter) if encounter else now.current
    seen, campaign, notes = view.seen, view.campaign, view.backstage.notes
    nobody = draw("dashboard/nobody", campaign=campaign, away=bool(now.fights) and seen.status == "camp")
    due = pacing(view).due
    questions = [asked for asked in view.questions if not (due and _piloted(seen, asked.fighter))]
    return {
        **region("bar", _bar(now, view), "contents"),
        **region("rewind", _rewind(view), "contents"),
        **map_regions(view),
        **desk_order_regions(view, nobody),
        **region("stop", stop_markup(view)),
        **region("called", called_markup(view)),
        **region("ask", "".join(_question(view, asked) for asked in questions)),
        **region("now", _now(view, due=due), "stack"),
        **region("kit", kit_in_brief(view, seen.turn) if seen.turn and seen.fighting else "", "large-only"),
        **region("notes", notes and draw("dashboard/scene_notes", notes=notes), "large-only"),
        **log_regions(view),
        **raised_region(view),
        **region("people", _people(view), "row tight"),
    }


def _piloted(seen: SeenTable, key: str) -> bool:
    fighter = seen.fighters.get(key)
    return bool(fighter and (fighter.side == "foes" or fighter.ally) and not (fighter.kept or fighter.player))


def _perilous(seen: SeenTable) -> bool:
    return any(fighter.state in ("dying", "detached") for fighter in seen.fighters.values())


def _tv(now: CampaignView, view: TableView) -> str:
    """Whether this fight is on the TV or could be, if there are several to choose from."""
    shown = now.on_tv
    if len(now.fights) < 2 or view.seen.status != shown.seen.status:
        return ""
    return "shown" if shown.encounter == view.encounter else "offered"


def _rewind(view: TableView) -> str:
    """Between fights, the last thing done may be the end of a fight, which is in that fight's journal."""
    undo, table = view.backstage.undo, view.encounter
    if view.seen.status == "camp" and (agenda := view.agenda).ended and agenda.ending:
        undo, table = agenda.ending, agenda.ended[0]
    steps = (("undo", "u", table, undo), ("redo", "y", view.encounter, view.backstage.redo))
    ways = tuple(
        (way, key, entry and entry.label, entry and url("rewind", view.campaign, where, way, entry.id))
        for way, key, where, entry in steps
    )
    # The fight that is taken up again is at another address than the table between fights.
    then = "" if table == view.encounter else url("dashboard", view.campaign)
    return draw("dashboard/rewind", ways=ways, then=then)


def _bar(now: CampaignView, view: TableView) -> str:
    seen, backstage, campaign = view.seen, view.backstage, view.campaign
    head = draw(
        "dashboard/bar",
        campaign=campaign,
        encounter=seen.encounter,
        name=seen.name,
        status=seen.status,
        round=seen.round,
        perilous=_perilous(seen),
        others=backstage.tables,
        tv=_tv(now, view),
        then=url("recap", view.campaign, view.encounter),
        heroes=tuple((f.id, f.name) for f in seen.fighters.values() if f.side == "heroes"),
    )
    return head + requests_sign(now)


def _question(view: TableView, asked: SeenQuestion) -> str:
    if not (form := question_markup(view, asked)):
        return ""
    fighter = view.seen.fighters.get(asked.fighter)
    return draw_uncached(
        "dashboard/waiting",
        form=form,
        name=asked.name,
        player=fighter and fighter.player,
        cancel=url("cancel", view.campaign, view.encounter) if asked.cancellable else "",
        encounter=view.encounter,
        ticket=asked.ticket,
    )


def _now(view: TableView, *, due: bool) -> str:
    seen, campaign = view.seen, view.campaign
    if seen.status == "camp":
        return _between_fights(view)
    acting = seen.fighters.get(seen.turn)
    here = {"campaign": campaign, "encounter": seen.encounter}
    if seen.status != "running":
        return draw("dashboard/not_running", status=seen.status, mapped=seen.scene.mode == "tactical", **here)
    if seen.exploring:
        return draw("dashboard/exploring", **here)
    verdict = seen.verdict or ("Nobody is left standing" if seen.stalled else "")
    decided = verdict and draw(
        "dashboard/decided",
        verdict=verdict,
        perilous=_perilous(seen),
        then=url("recap", view.campaign, view.encounter),
        **here,
    )
    if seen.stalled or acting is None:
        return decided
    allowance = view.allowance(acting.id)
    banner = draw_uncached(
        "dashboard/acting",
        fighter=acting,
        autopilot=autopilot_markup(view),
        forbids=acting.forbids,
        left=allowance.left,
        busy=seen.busy or due,
        spent=not verdict and allowance.spent,
        serial=seen.serial,
        **here,
    )
    if seen.busy or due:
        return decided + banner
    return decided + banner + actions_markup(view, acting.id, view.actions(acting.id, view.offers(acting.id)))


def _between_fights(view: TableView) -> str:
    agenda = view.agenda
    return draw(
        "dashboard/camp",
        campaign=view.campaign,
        encounter=view.encounter,
        prepared=agenda.prepared,
        ended=agenda.ended,
        heroes=agenda.party,
    )


def _people(view: TableView) -> str:
    here = presence.connected(view.campaign)
    people = tuple((name, key in here) for key, name in view.backstage.members)
    return draw("dashboard/people", people=people, campaign=view.campaign)
