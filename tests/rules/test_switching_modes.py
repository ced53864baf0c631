"""A change of mode ends no hold, and changing back moves nobody (T4)."""

from itertools import permutations

import pytest

from rules.commands.encounter import Join
from rules.commands.rulings import Put, SetHold
from rules.commands.scene import SetMode
from rules.core.fighter import Fighter
from tests.rules.battlefield import Battle


def places(fight):
    return {key: fighter.place for key, fighter in fight.table.fighters.items()}


@pytest.mark.parametrize("modes", list(permutations(("story", "tactical", "cinematic"), 2)))
@pytest.mark.parametrize("held", [1, 6, 12])
def test_t4_holds_survive_every_change_of_mode_in_a_crowded_zone(modes, held):
    fight = Battle("A. ..", "braces", "cinematic")
    foes = [Fighter(id=f"f{n}", name="Foe", side="foes") for n in range(12)]
    fight.do(Join(tuple(foes)), *(Put(foe.id, 4, 4) for foe in foes))
    fight.do(*(SetHold(foe.id, "ana") for foe in foes[-held:]), SetHold("f0", "f11"))
    holds = list(fight.table.holds)
    assert fight.do(*map(SetMode, modes)).table.holds == holds


@pytest.mark.parametrize("by_way_of", [("cinematic",), ("story",), ("cinematic", "story")])
def test_t4_there_and_back_moves_nobody(by_way_of):
    fight = Battle("....AB...D C......!..").do(SetHold("ana", "bo"))
    fight["dax"].passing.x, fight["dax"].passing.y = 14, 2  # In the pit.
    before = places(fight)
    fight.do(*map(SetMode, by_way_of), SetMode("tactical"))
    assert (places(fight), len(fight.table.holds)) == (before, 1)


def test_t4_whoever_moved_meanwhile_stays_where_they_went():
    fight = Battle("A........B .......... ..........").do(SetMode("cinematic"), Put("ana", 14, 4))
    assert fight.do(SetMode("tactical")).at("ana") == "H3"
