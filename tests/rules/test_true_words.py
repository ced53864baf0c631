"""The log, the questions and the turn's banner say what is so."""

import pytest

from rules.commands.encounter import EndEncounter, Rest
from rules.commands.rulings import Adjust, Afflict
from rules.engine import game_of, question
from tests.rules.fight import Fight


def blocked(armament):
    fight = Fight(ana={"wields": [armament]}, bo={"wields": ["shield"]})
    return fight.act("ana", "melee", "target bo").roll("ana", 4)


@pytest.mark.parametrize(("secret", "ending"), [((), " of 3, leaving 2."), (("bo",), ".")])
def test_a_break_takes_only_that_armament_s_guard(secret, ending):
    fight = blocked("heavy-mace")
    fight.roll("ana", 8)
    assert fight.log(secret).endswith(f"bo loses that armament’s Guard bonus{ending}")


@pytest.mark.parametrize(("armament", "rule"), [("heavy-mace", "B13"), ("axe", "B14")])
def test_the_roll_against_a_blocker_cites_its_own_rule(armament, rule):
    assert question(blocked(armament).table).rule == rule


def test_someone_who_cannot_move_is_offered_no_metres():
    fight = Fight("exchanges").do(Afflict(("ana",), "prone"))
    game = game_of(fight.table)
    assert game.combat.allowances(game, game["ana"])[-1] == "Cannot move"


def recovering():
    return Fight().do(Adjust("ana", state="stable"), EndEncounter(), Rest(("ana",)))


def test_recovery_offers_waking_first():
    assert recovering().choices[0] == "recover 1"


def test_an_empty_answer_to_recovery_gives_nothing_up():
    assert recovering().say("ana")["ana"].state == "stable"
