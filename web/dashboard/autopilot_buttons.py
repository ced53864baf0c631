"""The autopilot's buttons on the dashboard."""

from encounters.visibility import TableView
from encounters.visibility.forces import pacing
from encounters.visibility.guide import piloted
from web.render_cache import draw, url


def autopilot_markup(view: TableView) -> str:
    pace = pacing(view)
    foe, acting = None if pace.due else piloted(view), view.seen.fighters.get(view.seen.turn)
    if pace.barred and not foe:
        return ""
    return draw(
        "dashboard/autopilot",
        pace=pace,
        next_press=bool(foe and foe.own_turn and acting and not acting.kept),
        label=foe and ("Answer" if not foe.own_turn else "Carry on" if foe.begun else "Play turn"),
        serial=view.seen.serial,
        campaign=view.campaign,
        encounter=view.encounter,
    )


def stop_markup(view: TableView) -> str:
    """A region of its own, above the turn: a press is lost if its button is redrawn or moves."""
    address = url("stop-playing", view.campaign, view.encounter)
    return draw("dashboard/stop", address=address) if pacing(view).on else ""
