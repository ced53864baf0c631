import pytest

from encounters.forecast import pool
from rules.core.refusal import Refusal
from rules.forecast import fights
from sheets.starter.builds import BUILDS
from tests.rules.arena import begun, prepared


@pytest.fixture
def table():
    return prepared(next(iter(BUILDS)), "raider")


def test_workers_play_each_fight_once(table):
    *_, whole = pool.tallies(table, 150, 3, 60)
    assert whole == fights(table, 3, range(150))


def test_a_workers_failure_is_raised(table):
    with pytest.raises(Refusal, match="has not begun"):
        list(pool.tallies(begun(table), 5, 3, 60))
