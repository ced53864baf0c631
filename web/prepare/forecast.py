"""The forecast panel on a prepared encounter's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from encounters.forecast import chart, runs
from encounters.visibility import TableView, look
from encounters.visibility.forecast import seen_forecast, start_forecast
from rules.forecast import summarise
from web.access import guide_of
from web.play.seat import refusing


def _view(request: HttpRequest, campaign_id: int, encounter_id: int) -> TableView:
    return look(campaign_id, guide_of(request, campaign_id)).table(encounter_id)


def _panel(request: HttpRequest, view: TableView) -> HttpResponse:
    barred, stale, progress = seen_forecast(view)
    context = {
        "encounter": {"pk": view.encounter, "campaign_id": view.campaign},
        "barred": barred,
        "stale": stale,
        "progress": progress,
        "assumes": chart.ASSUMES,
    }
    if progress and progress.tally.fights:
        forecast = summarise(progress.tally)
        context |= {"forecast": forecast, "chances": chart.chances(forecast), "costs": chart.costs(forecast)}
    return render(request, "prepare/forecast.html", context)


@require_GET
def show(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    return _panel(request, _view(request, campaign_id, encounter_id))


@require_POST
@refusing
def start(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    view = _view(request, campaign_id, encounter_id)
    start_forecast(view)
    return _panel(request, view)


@require_POST
def cancel(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    view = _view(request, campaign_id, encounter_id)
    runs.cancel(encounter_id)
    return _panel(request, view)
