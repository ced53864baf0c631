"""`python -m bench [PART ...]`. It exits with 1 if any target is missed, or else 2 if any is inconclusive."""

import argparse
import os
import platform
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Final

import django

from bench import machine
from bench.report import Row, table
from config.tuning import allow_many_sockets

if TYPE_CHECKING:
    from tests.server import Server

# Each part's function, and the seconds after which it is given up.
PARTS: Final = {
    "action": ("actions.measure", 90),
    "click": ("browsers.clicks", 60),
    "bytes": ("browsers.weights", 60),
    "pace": ("pace.measure", 600),
    "scale": ("scale.measure", 90),
    "fog": ("fog.measure", 240),
    "crowd": ("crowd.hundred", 240),
    "throng": ("crowd.throng", 480),
    "memory": ("memory.measure", 2400),
    "long": ("long.measure", 600),
    "odds": ("odds.odds", 30),
    "forecast": ("odds.forecast", 70),
}


class OutOfTime(SystemExit):
    """asyncio lets this kind through, where it would log and swallow another."""


def _give_up(*_: object) -> None:
    raise OutOfTime


def _measure(part: str, server: "Server") -> list[Row]:
    name, seconds = PARTS[part]
    module, function = name.split(".")
    measure: Callable[[Server], list[Row]] = getattr(import_module(f"bench.{module}"), function)
    signal.alarm(seconds)
    try:
        rows = measure(server)
    except OutOfTime:
        rows = [Row(part, f"ends within {seconds} s", "timed out", "", met=False, timed=True)]
    except Exception as error:
        traceback.print_exc()
        rows = [Row(part, "no errors", type(error).__name__, "", met=False)]
    finally:
        signal.alarm(0)
    if " ERROR " in server.output:
        print(server.output, file=sys.stderr)
        rows.append(Row(part, "the server logs no error", "it did", "", met=False))
        server.restart()
    return rows


def _watched(part: str, server: "Server") -> list[Row]:
    """A part's rows, with what the machine was doing beside each that is timed."""
    before, start = machine.others(), machine.Clock.read()
    rows = _measure(part, server)
    used = start.elapsed()
    # The lesser, because our own browsers and server take a moment to settle.
    why = machine.disturbance(used, min(before, machine.others()))
    if why and any(row.timed for row in rows):
        print(f"  It was disturbed: {why}.")
    steal, whole = ("", "") if used.steal is None else (f"{used.steal:.1%}", f"{used.busy:.0f} s in all")
    return [
        row._replace(cpu=row.cpu or whole, steal=steal, disturbed=bool(why)) if row.timed else row
        for row in rows
    ]


def _run(parts: list[str], tries: int, folder: Path) -> list[Row]:
    from tests.server import Server

    def new_server() -> Server:
        made = Server(Path(tempfile.mkdtemp(dir=folder)) / "data")
        made.program = (sys.executable, "-m", "bench.serve")
        made.start()
        return made

    rows, start, server = list[Row](), time.monotonic(), new_server()
    try:
        for part in parts:
            for attempt in range(tries):
                if attempt:  # The first try has filled the caches and the database.
                    server.kill()
                    server = new_server()
                print(f"Measuring {part}, at {time.monotonic() - start:.0f} s", flush=True)
                found = _watched(part, server)
                if not any(row.disturbed for row in found):
                    break
            rows += found
    finally:
        server.kill()
    return rows


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m bench", description="Measure Standfast against its targets."
    )
    parser.add_argument("parts", metavar="PART", nargs="*", help=f"{', '.join(PARTS)}; by default, all")
    parser.add_argument(
        "--tries",
        type=int,
        choices=range(1, 6),
        default=2,
        help="for a part that is disturbed; by default, 2",
    )
    options = parser.parse_args()
    parts = options.parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")

    # These settings keep clear of any install that the shell is set up for. The server uses the real ones.
    os.environ.pop("TEST_DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    allow_many_sockets()
    signal.signal(signal.SIGALRM, _give_up)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    start, load = time.monotonic(), os.getloadavg()[0]
    with tempfile.TemporaryDirectory(prefix="standfast-bench-") as folder:
        rows = _run(parts, options.tries, Path(folder))
    print(f"\n{table(rows)}\n")
    print(
        f"{os.cpu_count()} cores ({platform.machine()} {platform.system()}), load {load:.1f} at the start, "
        f"Python {platform.python_version()}, SQLite. It took {time.monotonic() - start:.0f} s."
    )
    results = {row.result for row in rows}
    return 1 if "missed" in results else 2 if "inconclusive" in results else 0


if __name__ == "__main__":
    sys.exit(main())
