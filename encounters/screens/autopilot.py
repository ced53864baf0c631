"""The autopilot's buttons on the dashboard."""

from encounters.autopilot import next_up
from encounters.read import Sitting
from encounters.screens.draw import draw


def autopilot_markup(sitting: Sitting) -> str:
    if not (key := next_up(sitting)):
        return ""
    table = sitting.table
    marks = table.fighters[key].passing.marks
    begun = bool(table.stack) or "actions" in marks or "walked" in marks
    return draw(
        "autopilot",
        label="Answer" if key != table.turn else "Carry on" if begun else "Play turn",
        serial=table.serial,
        campaign=sitting.encounter.campaign_id,
        encounter=sitting.encounter.pk,
    )
