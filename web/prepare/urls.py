"""The routes under /c/<campaign_id>/ for preparing encounters."""

from django.urls import include, path

from web.prepare import encounter_list, forecast, lifecycle, logs, roster, roster_changes
from web.verbs import ByVerb

change_roster = ByVerb(
    {
        "foes": roster_changes.add_foes,
        "heroes": roster_changes.add_heroes,
        "remove": roster_changes.remove,
        "withdraw": roster_changes.withdraw,
        "earlier": roster_changes.move_earlier,
        "later": roster_changes.move_later,
        "place": roster_changes.place,
        "secrecy": roster_changes.set_secrecy,
        "alias": roster_changes.set_alias,
        "forces": roster_changes.change_forces,
        "join": roster_changes.join_group,
        "lend": roster_changes.lend,
        "unasked": roster_changes.set_unasked,
        "undo": roster_changes.undo,
        "redo": roster_changes.redo,
    }
)
run_encounter = ByVerb(
    {
        "explore": lifecycle.explore,
        "begin": lifecycle.begin,
        "roll": lifecycle.roll_and_begin,
        "pause": lifecycle.pause,
        "resume": lifecycle.resume,
        "end": lifecycle.end,
        "again": lifecycle.run_again,
        "delete": lifecycle.delete,
    }
)

of_encounter = [
    path("", roster.prepare, name="prepare"),
    path("roster/", change_roster, name="change-roster"),
    path("run/", run_encounter, name="run-encounter"),
    path("log/", logs.show_log, name="encounter-log"),
    path("log.md", logs.download_log, name="download-log"),
    path("forecast/", forecast.show, name="forecast"),
    path("forecast/start/", forecast.start, name="start-forecast"),
    path("forecast/cancel/", forecast.cancel, name="cancel-forecast"),
]
urlpatterns = [
    path("encounters/", encounter_list.list_encounters, name="encounters"),
    path("encounters/<int:encounter_id>/", include(of_encounter)),
]
