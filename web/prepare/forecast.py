"""The forecast panel on a prepared encounter's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from encounters.forecast import chart, runs
from encounters.read import LoadedEncounter, snapshot
from rules.forecast import bars_forecast, summarise
from web.access import guide_of
from web.play.seat import refusing


def _loaded(request: HttpRequest, campaign_id: int, encounter_id: int) -> LoadedEncounter:
    guide_of(request, campaign_id)
    return snapshot(campaign_id).load(encounter_id)


def _panel(request: HttpRequest, loaded: LoadedEncounter) -> HttpResponse:
    table, progress = runs.table_to_play(loaded), runs.latest(loaded.encounter.pk)
    stale = progress is not None and progress.digest != runs.digest(table)
    context = {
        "encounter": loaded.encounter,
        "barred": bars_forecast(table),
        "stale": stale,
        "progress": None if stale else progress,
        "assumes": chart.ASSUMES,
    }
    if progress and progress.tally.fights and not stale:
        forecast = summarise(progress.tally)
        context |= {"forecast": forecast, "chances": chart.chances(forecast), "costs": chart.costs(forecast)}
    return render(request, "prepare/forecast.html", context)


@require_GET
def show(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    return _panel(request, _loaded(request, campaign_id, encounter_id))


@require_POST
@refusing
def start(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    loaded = _loaded(request, campaign_id, encounter_id)
    runs.start(encounter_id, runs.table_to_play(loaded))
    return _panel(request, loaded)


@require_POST
def cancel(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    loaded = _loaded(request, campaign_id, encounter_id)
    runs.cancel(encounter_id)
    return _panel(request, loaded)
