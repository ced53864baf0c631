"""Start, watch and cancel the forecasts that pages ask for."""

import hashlib
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec
from django.conf import settings
from django.db import transaction
from msgspec.structs import replace

from encounters.forecast import job, pool
from encounters.read import LoadedEncounter
from rules.commands.encounter import Leave
from rules.core.refusal import Refusal, refuse
from rules.core.table import Table
from rules.engine import apply
from rules.forecast import bars_forecast
from sheets.models import Site

AT_ONCE: Final = 2
_SILENCE: Final = 20  # Seconds without a word, after which a job is taken to have died.
_KEPT: Final = 30 * 24 * 3600


def table_to_play(loaded: LoadedEncounter) -> Table:
    """The benched and the archived stay behind, as they do when the encounter really begins."""
    table, rows = loaded.table, loaded.characters
    absent = tuple(key for key in table.fighters if rows[key].benched or rows[key].archived)
    return apply(table, Leave(absent))[0] if absent and table.phase == "prepared" else table


def digest(table: Table) -> str:
    return hashlib.sha256(msgspec.json.encode(table, order="deterministic")).hexdigest()


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "forecasts"


def _files(encounter_id: int | str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(_folder().glob(f"{encounter_id}-*.json"))


def _progress(file: Path) -> job.Progress | None:
    try:
        silent = time.time() - file.stat().st_mtime > _SILENCE
        progress = job.read(file)
    except (OSError, msgspec.DecodeError):
        return None
    return replace(progress, state="failed") if silent and progress.state == "running" else progress


def _running(file: Path) -> bool:
    progress = _progress(file)
    return progress is not None and progress.state == "running"


def latest(encounter_id: int) -> job.Progress | None:
    for file in _files(encounter_id)[-1:]:
        if progress := _progress(file):
            stopping = progress.state == "running" and job.stop_sign(file).exists()
            return replace(progress, state="cancelled") if stopping else progress
    return None


def cancel(encounter_id: int) -> None:
    for file in filter(_running, _files(encounter_id)):
        job.stop_sign(file).touch()


def start(encounter_id: int, table: Table) -> None:
    """Asking again for the one that is running changes nothing."""
    refuse(bars_forecast(table))
    with transaction.atomic():
        Site.objects.select_for_update().get_or_create(pk=1)  # Web workers take turns to count.
        last = latest(encounter_id)
        if last and last.state == "running" and last.digest == digest(table):
            return
        cancel(encounter_id)
        if sum(map(_running, _files())) >= AT_ONCE:
            raise Refusal("The server is busy with other forecasts. Try again in a few seconds.")
        _folder().mkdir(parents=True, exist_ok=True)
        _tidy(encounter_id)
        file = _folder() / f"{encounter_id}-{time.time_ns():020}.json"
        job.write(file, job.Progress(digest(table), pool.FIGHTS))
    _launch(file, table)


def _tidy(encounter_id: int) -> None:
    for file in _folder().iterdir():
        with suppress(OSError):
            replaced = file.name.startswith(f"{encounter_id}-") and not _running(file.with_suffix(".json"))
            if replaced or time.time() - file.stat().st_mtime > _KEPT:
                file.unlink()


def _launch(file: Path, table: Table) -> None:
    with tempfile.TemporaryFile() as given:
        given.write(msgspec.json.encode(table))
        given.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-m", job.__name__, os.fspath(file.resolve())],
            stdin=given,
            stdout=subprocess.DEVNULL,
            cwd=Path(__file__).parents[2],
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
    threading.Thread(target=process.wait, daemon=True).start()
