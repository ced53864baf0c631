"""`standfast replay FILE...`."""

import argparse
import io
import sys
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from rules.decoding import decode
from rules.packs.pack import Pack
from rules.replay.run import run_case
from rules.starter import BASICS


def outcome(case: object, pack: Pack = BASICS) -> list[str]:
    try:
        return run_case(case, pack)
    except Exception as error:  # Cases are how faults are reported, so one must not stop the rest.
        return [f"Standfast itself failed, which is worth reporting: {error!r}"]


def _results(path: Path) -> Iterator[tuple[str, list[str]]]:
    try:
        data = tomllib.loads(decode(path.read_bytes()).text)
    except OSError as error:
        yield str(path), [f"cannot be read: {error.strerror}"]
        return
    except (ValueError, RecursionError) as error:
        yield str(path), [f"is not TOML in UTF-8: {error}"]
        return
    cases = data.pop("case", None)
    if data:
        yield str(path), [f"unknown key “{key}”" for key in data]
    if not isinstance(cases, list) or not cases:
        yield str(path), ["has no [[case]]"]
        return
    for number, case in enumerate(cases, 1):
        name = case.get("name") if isinstance(case, dict) else None
        yield f"{path}: {name or f'case {number}'}", outcome(case)


def print_any_text() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="standfast replay", description="Play rule cases through the engine."
    )
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a TOML file of cases")
    print_any_text()
    passed = failed = 0
    for path in parser.parse_args(argv).files:
        for name, failures in _results(path):
            passed, failed = passed + (not failures), failed + bool(failures)
            if failures:
                print(f"FAILED {name}", *(f"  {failure}" for failure in failures), sep="\n")
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0
