"""The routes under /c/<campaign_id>/ for the dashboard."""

from django.urls import include, path

from web.dashboard import autopilot, forces, lifecycle, rulings, views
from web.verbs import ByVerb

stage = ByVerb(
    {
        "explore": lifecycle.explore,
        "begin": lifecycle.begin,
        "pause": lifecycle.pause,
        "resume": lifecycle.resume,
        "end": lifecycle.end,
        "show": lifecycle.show_on_tv,
    }
)

_of_table = [
    path("autopilot/", autopilot.play, name="autopilot"),
    path("play-on/", forces.start, name="play-on"),
    path("play-on/stop/", forces.stop, name="stop-playing"),
    path("play-on/unasked/", forces.set_unasked, name="play-unasked"),
    path("forces/<slug:deed>/", forces.change, name="forces"),
    path("suggest/", autopilot.suggest, name="suggest"),
    path("rule/<slug:kind>/", rulings.rule, name="rule"),
    path("remove/<int:character_id>/", rulings.remove, name="remove-fighter"),
    path("stage/<slug:verb>/", stage, name="stage"),
]
urlpatterns = [
    path("dashboard/", views.show_dashboard, name="dashboard"),
    path("dashboard/<int:encounter_id>/", views.show_dashboard, name="encounter-dashboard"),
    path("dashboard/invite/", views.show_invite, name="invite"),
    path("dashboard/rest/", lifecycle.rest_party, name="rest-all"),
    path("table/<int:encounter_id>/", include(_of_table)),
]
