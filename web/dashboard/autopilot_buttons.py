"""The autopilot's buttons on the dashboard."""

from encounters.autopilot import next_up
from encounters.read import LoadedEncounter
from rules.core import marks
from web.render_cache import draw


def autopilot_markup(loaded: LoadedEncounter) -> str:
    if not (key := next_up(loaded)):
        return ""
    table = loaded.table
    marked = table.fighters[key].passing.marks
    begun = bool(table.stack) or marks.ACTIONS in marked or marks.WALKED in marked
    return draw(
        "dashboard/autopilot",
        label="Answer" if key != table.turn else "Carry on" if begun else "Play turn",
        serial=table.serial,
        campaign=loaded.encounter.campaign_id,
        encounter=loaded.encounter.pk,
    )
