"""Where an encounter's forecast stands, for a Guide."""

from typing import NamedTuple

from encounters.forecast import job, runs
from encounters.visibility.guide import unfiltered
from encounters.visibility.view import TableView
from rules.forecast import bars_forecast


class SeenForecast(NamedTuple):
    barred: str
    stale: bool  # The last one was for the table as it used to be.
    progress: job.Progress | None


def seen_forecast(view: TableView) -> SeenForecast:
    table, progress = runs.table_to_play(unfiltered(view)), runs.latest(view.encounter)
    stale = progress is not None and progress.digest != runs.digest(table)
    return SeenForecast(bars_forecast(table), stale, None if stale else progress)


def start_forecast(view: TableView) -> None:
    """Of the very table that the Guide is looking at."""
    runs.start(view.encounter, runs.table_to_play(unfiltered(view)))
