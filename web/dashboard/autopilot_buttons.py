"""The autopilot's buttons on the dashboard."""

from encounters.visibility import TableView
from encounters.visibility.guide import piloted
from web.render_cache import draw


def autopilot_markup(view: TableView) -> str:
    if not (foe := piloted(view)):
        return ""
    return draw(
        "dashboard/autopilot",
        label="Answer" if not foe.own_turn else "Carry on" if foe.begun else "Play turn",
        serial=view.seen.serial,
        campaign=view.campaign,
        encounter=view.encounter,
    )
