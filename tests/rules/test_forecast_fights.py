import pytest
from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.table import Rules
from rules.forecast import MAX_ROUNDS, Tally, fights, summarise
from tests.rules.arena import begun, prepared


def test_the_result_depends_on_the_seed_and_not_on_how_fights_are_shared():
    table = prepared("warden archer", "raider raider")
    before = table.copy()
    whole = fights(table, 7, range(12))
    assert whole == fights(table, 7, range(1, 12, 2)) + fights(table, 7, range(0, 12, 2))
    assert whole != fights(table, 8, range(12))
    assert table == before


@pytest.mark.parametrize(
    ("foes", "verdict"), [("bilge-rat", "easy"), ("cairn-colossus barrow-bear", "deadly")]
)
def test_the_plain_word(foes, verdict):
    assert summarise(fights(prepared("warden breaker", foes), 1, range(20))).verdict == verdict


def test_a_fight_that_cannot_end_is_cut_short():
    table = prepared("warden", "raider", gap=50)
    for fighter in table.fighters.values():
        fighter.build = replace(fighter.build, base_movement=0)
    tally = fights(table, 1, range(1))
    assert (tally.won, tally.unfinished, tally.rounds) == (0, 1, MAX_ROUNDS)


def test_hidden_foes_are_fought_too():
    table = prepared("breaker", "bilge-rat")
    table.fighters["f0"].secrecy = "hidden"
    assert fights(table, 1, range(5)).won == 5


def test_the_dying_roll_on_after_the_fight_is_lost():
    assert fights(prepared("archer", "cairn-colossus"), 1, range(60)).died > 0


@pytest.mark.parametrize("table", [prepared("warden", ""), begun(prepared("warden", "raider"))])
def test_it_needs_two_sides_who_have_not_begun(table):
    with pytest.raises(Refusal):
        fights(table, 1, range(1))


def test_margins():
    found = summarise(Tally(fights=100, won=50, rounds=300, rounds_squared=1000))
    assert (found.win.low, found.win.high) == (0.404, 0.596)
    assert (found.hero_dies.low, found.hero_dies.high) == (0, 0.037)
    assert (found.rounds.low, found.rounds.estimate, found.rounds.high) == (2.8, 3, 3.2)


@pytest.mark.parametrize(("gap", "early"), [(2, 5), (200, 0)])
def test_a_hero_is_out_early_only_before_ending_a_second_turn(gap, early):
    table = prepared("wrestler", "cairn-colossus cairn-colossus cairn-colossus", gap=gap)
    tally = fights(table, 1, range(5))
    assert (tally.down, tally.early) == (5, early)


def test_actions_are_counted_by_word_with_free_grapples_and_shoves():
    tally = fights(prepared("wrestler", "toll-guard", Rules("braces")), 1, range(10))
    actions = summarise(tally).actions
    assert actions["take-hold"] == tally.actions["take-hold"] / 10
    assert actions.get("grapple", 0) + actions.get("shove", 0) > 0
