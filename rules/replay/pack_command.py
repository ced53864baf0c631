"""`standfast pack check FILE...`, which needs no database."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from rules.packs.pack import MAX_BYTES, BadPack
from rules.packs.reading import read_pack
from rules.replay.command import outcome, print_any_text
from rules.starter import STARTER

SUMMARY = "Check a pack for faults, and play its cases."


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="standfast pack", description="Work with packs.")
    check = parser.add_subparsers(required=True, metavar="check").add_parser(
        "check", help=SUMMARY, description=SUMMARY
    )
    check.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a pack, in TOML")
    print_any_text()
    results = [_check(path) for path in parser.parse_args(argv).files]
    return 0 if all(results) else 1


def _check(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            pack = read_pack(file.read(MAX_BYTES + 1), STARTER)
    except OSError as error:
        print(f"{path}: cannot be read: {error.strerror}")
        return False
    except BadPack as bad:
        print(*(f"{path}: {fault}" for fault in bad.faults), sep="\n")
        return False
    print(f"{pack.name}, version {pack.version}: {pack.contents}")
    failed, scope = 0, pack.over(STARTER)
    for number, case in enumerate(pack.cases, 1):
        if failures := outcome(case, scope):
            failed += 1
            print(f"FAILED {case.get('name') or f'case {number}'}", *(f"  {it}" for it in failures), sep="\n")
    print(f"{len(pack.cases) - failed} passed, {failed} failed" if pack.cases else "No faults, and no cases")
    return not failed
