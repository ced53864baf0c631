"""The forecast panel on a prepared encounter's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from encounters.forecast import chart, runs
from encounters.read import Sitting, snapshot
from encounters.views.common import refusing
from rules.forecast import bars_forecast, summarise
from sheets.access import guide_of


def _sitting(request: HttpRequest, campaign_id: int, encounter_id: int) -> Sitting:
    guide_of(request, campaign_id)
    return snapshot(campaign_id).sitting(encounter_id)


def _panel(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    table, progress = runs.table_to_play(sitting), runs.latest(sitting.encounter.pk)
    stale = progress is not None and progress.digest != runs.digest(table)
    context = {
        "encounter": sitting.encounter,
        "barred": bars_forecast(table),
        "stale": stale,
        "progress": None if stale else progress,
        "assumes": chart.ASSUMES,
    }
    if progress and progress.tally.fights and not stale:
        forecast = summarise(progress.tally)
        context |= {"forecast": forecast, "chances": chart.chances(forecast), "costs": chart.costs(forecast)}
    return render(request, "forecast/panel.html", context)


@require_GET
def show(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    return _panel(request, _sitting(request, campaign_id, encounter_id))


@require_POST
@refusing
def start(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    sitting = _sitting(request, campaign_id, encounter_id)
    runs.start(encounter_id, runs.table_to_play(sitting))
    return _panel(request, sitting)


@require_POST
def cancel(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    sitting = _sitting(request, campaign_id, encounter_id)
    runs.cancel(encounter_id)
    return _panel(request, sitting)
