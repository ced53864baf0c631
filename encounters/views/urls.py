"""The routes under /c/<campaign_id>/ for live play."""

from django.urls import include, path

from encounters.views import autopilot, habits, odds, play, rulings, screens, stage

_of_fighter = [
    path("", screens.show_sheet, name="sheet"),
    path("do/<slug:action>/", play.act, name="act"),
    path("odds/<slug:action>/", odds.of_action, name="action-odds"),
    path("rest/", play.rest, name="rest-hero"),
    path("orders/", habits.set_orders, name="orders"),
    path("roll/", habits.roll, name="roll"),
]
_of_table = [
    path("answer/", play.answer, name="answer"),
    path("odds/", odds.of_question, name="question-odds"),
    path("autopilot/", autopilot.play, name="autopilot"),
    path("suggest/", autopilot.suggest, name="suggest"),
    path("end-turn/", play.end_turn, name="end-turn"),
    path("cancel/", play.cancel, name="cancel"),
    path("roll/", habits.roll_as_guide, name="guide-roll"),
    path("rewind/<slug:way>/<int:entry_id>/", play.rewind, name="rewind"),
    path("rule/<slug:kind>/", rulings.rule, name="rule"),
    path("remove/<int:character_id>/", rulings.remove, name="remove-fighter"),
    path("stage/<slug:change>/", stage.stage, name="stage"),
]
urlpatterns = [
    path("dashboard/", screens.show_dashboard, name="dashboard"),
    path("dashboard/<int:encounter_id>/", screens.show_dashboard, name="encounter-dashboard"),
    path("dashboard/invite/", screens.show_invite, name="invite"),
    path("dashboard/rest/", stage.rest_party, name="rest-all"),
    path("how-to-play/", screens.show_primer, name="primer"),
    path("sheet/<int:character_id>/", include(_of_fighter)),
    path("table/<int:encounter_id>/", include(_of_table)),
]
