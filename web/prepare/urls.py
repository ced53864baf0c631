"""The routes under /c/<campaign_id>/ for preparing encounters."""

from django.urls import include, path

from web.prepare import encounter_list, forecast, logs, roster

of_encounter = [
    path("", roster.prepare, name="prepare"),
    path("roster/", roster.change_roster, name="change-roster"),
    path("run/", encounter_list.run_encounter, name="run-encounter"),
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
