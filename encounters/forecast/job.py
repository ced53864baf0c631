"""One forecast for a page. It reads a table from standard input, and keeps its progress in a file.

Any web worker can read that file, and none of it touches the database that live tables write to.
"""

import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec.structs import replace

from encounters.forecast.pool import SEED, tallies
from rules.codec import table_from
from rules.core.table import Table
from rules.forecast import Tally

SECONDS: Final = 60
LAST_WRITE_TRIES: Final = 100  # No later write will make up for that one.
State = Literal["running", "done", "cancelled", "out of time", "failed"]


class Progress(msgspec.Struct, frozen=True):
    digest: str  # Of the table, so that a page can tell when the result is out of date.
    wanted: int
    state: State = "running"
    tally: Tally = Tally()


def read(file: Path) -> Progress:
    return msgspec.json.decode(file.read_bytes(), type=Progress)


def write(file: Path, progress: Progress, tries: int = 1) -> None:
    draft = file.with_suffix(".draft")
    draft.write_bytes(msgspec.json.encode(progress))
    for attempt in range(tries):
        time.sleep(0.05 if attempt else 0)
        with suppress(PermissionError):  # Windows, while a page reads it.
            draft.replace(file)
            return


def stop_sign(file: Path) -> Path:
    return file.with_suffix(".stop")


def run(file: Path, table: Table, seconds: float = SECONDS) -> None:
    progress = read(file)
    state: State = "failed"
    try:
        with closing(tallies(table, progress.wanted, SEED, seconds)) as growing:
            for tally in growing:
                if stop_sign(file).exists():
                    state = "cancelled"
                    return
                write(file, progress := replace(progress, tally=tally))
        state = "done" if progress.tally.fights == progress.wanted else "out of time"
    except KeyboardInterrupt:
        state = "cancelled"
    finally:
        write(file, replace(progress, state=state), LAST_WRITE_TRIES)


if __name__ == "__main__":
    run(Path(sys.argv[1]), table_from(msgspec.json.decode(sys.stdin.buffer.read())))
