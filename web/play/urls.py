"""The routes under /c/<campaign_id>/ that every live screen uses."""

from django.urls import include, path

from web.play import checks, log, odds_views, orders, rewind, rolls, views
from web.verbs import ByVerb

rewind_step = ByVerb({"undo": rewind.undo, "redo": rewind.redo, "take-back": rewind.take_back})

_of_fighter = [
    path("do/<slug:action>/", views.act, name="act"),
    path("odds/<slug:action>/", odds_views.of_action, name="action-odds"),
    path("rest/", views.rest, name="rest-hero"),
    path("orders/", orders.set_orders, name="orders"),
    path("roll/", rolls.roll, name="roll"),
    path("check/<str:score>/", checks.make_check, name="check"),
    path("check-odds/", checks.odds_of_check, name="check-odds"),
]
_of_table = [
    path("answer/", views.answer, name="answer"),
    path("odds/", odds_views.of_question, name="question-odds"),
    path("end-turn/", views.end_turn, name="end-turn"),
    path("earlier/", log.show_earlier, name="earlier-log"),
    path("cancel/", views.cancel, name="cancel"),
    path("roll/", rolls.roll_as_guide, name="guide-roll"),
    path("call-check/", checks.call_check, name="call-check"),
    path("call-odds/", checks.odds_of_call, name="call-odds"),
    path("rewind/<slug:verb>/<int:entry_id>/", rewind_step, name="rewind"),
]
urlpatterns = [
    path("how-to-play/", views.show_primer, name="primer"),
    path("sheet/<int:character_id>/", include(_of_fighter)),
    path("table/<int:encounter_id>/", include(_of_table)),
]
