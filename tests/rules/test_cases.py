"""Every case in cases/ passes, and every rule has a test that names it."""

import re
import tomllib
from pathlib import Path

import pytest

from rules.exchanges.techniques import TECHNIQUES
from rules.replay.run import run_case

HERE = Path(__file__).parent
CASES = {
    f"{path.stem}: {case['name']}": case
    for path in sorted(HERE.glob("cases/*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
}
LAST = {"T": 12, "K": 12, "B": 15, "X": 15, "Q": 9, "G": 12, "C": 6, "R": 3, "A": 8, "I": 3}
RULES = {f"{letter}{number}" for letter, last in LAST.items() for number in range(1, last + 1)}
RULES |= {technique.rule for technique in TECHNIQUES.values()}
COVERED = {rule for case in CASES.values() for rule in case.get("covers", [])}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    assert run_case(CASES[name]) == []


def test_every_rule_is_named_by_a_case_or_a_test():
    code = "\n".join(path.read_text(encoding="utf-8") for path in HERE.rglob("test_*.py"))
    prefixes = re.findall(r"^def test_((?:[a-z]\d+_)+)", code, re.MULTILINE)
    named = {rule.upper() for prefix in prefixes for rule in prefix.split("_")}
    assert sorted(RULES - COVERED - named) == []


def test_cases_cover_only_rules_that_exist():
    assert sorted(COVERED - RULES) == []
