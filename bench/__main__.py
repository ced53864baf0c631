"""`python -m bench [PART ...]`. It exits with 1 if any target is missed."""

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
from typing import Final

import django

from bench.report import Row, table

# Each part's function, and the seconds after which it is given up.
PARTS: Final = {
    "action": ("actions.measure", 90),
    "click": ("browsers.clicks", 60),
    "bytes": ("browsers.weights", 60),
    "pace": ("pace.measure", 600),
    "scale": ("scale.measure", 90),
    "fog": ("fog.measure", 240),
    "crowd": ("crowd.measure", 180),
    "long": ("long.measure", 400),
    "odds": ("odds.odds", 30),
    "forecast": ("odds.forecast", 70),
}


class OutOfTime(SystemExit):
    """asyncio lets this kind through, where it would log and swallow another."""


def _give_up(*_: object) -> None:
    raise OutOfTime


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m bench", description="Measure Standfast against its targets."
    )
    parser.add_argument("parts", metavar="PART", nargs="*", help=f"{', '.join(PARTS)}; by default, all")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")

    # These settings keep clear of any install that the shell is set up for. The server uses the real ones.
    os.environ.pop("TEST_DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.server import Server

    signal.signal(signal.SIGALRM, _give_up)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    rows: list[Row] = []
    start, load = time.monotonic(), os.getloadavg()[0]
    with tempfile.TemporaryDirectory(prefix="standfast-bench-") as folder:
        server = Server(Path(folder) / "data")
        server.program = [sys.executable, "-m", "bench.serve"]
        try:
            server.start()
            for part in parts:
                print(f"Measuring {part}, at {time.monotonic() - start:.0f} s", flush=True)
                name, seconds = PARTS[part]
                module, function = name.split(".")
                measure: Callable[[Server], list[Row]] = getattr(import_module(f"bench.{module}"), function)
                signal.alarm(seconds)
                try:
                    rows += measure(server)
                except OutOfTime:
                    rows.append(Row(part, f"ends within {seconds} s", "timed out", "", met=False))
                except Exception as error:
                    traceback.print_exc()
                    rows.append(Row(part, "no errors", type(error).__name__, "", met=False))
                finally:
                    signal.alarm(0)
                if " ERROR " in server.output:
                    print(server.output, file=sys.stderr)
                    rows.append(Row(part, "the server logs no error", "it did", "", met=False))
                    server.restart()
        finally:
            server.kill()
    print(f"\n{table(rows)}\n")
    print(
        f"{os.cpu_count()} cores ({platform.machine()} {platform.system()}), load {load:.1f} at the start, "
        f"Python {platform.python_version()}, SQLite. It took {time.monotonic() - start:.0f} s."
    )
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
