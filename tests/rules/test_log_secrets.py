"""A player's log shows dice and outcomes, but none of a foe's numbers."""

import pytest
from msgspec.structs import replace

from rules.commands.encounter import EndEncounter, Rest
from rules.commands.rulings import Adjust, Change, Conceal, Harm
from tests.rules.fight import Fight, refused


def strike(fight):
    fight.act("ana", "melee", "target bo").roll("ana", 8)


def break_the_blocker(fight):
    fight.act("ana", "melee", "target bo").roll("ana", 4).roll("ana", 8)


def grapple(fight):
    fight.act("ana", "take-hold", "target bo").roll("ana", 8).say("ana", "grapple").roll("ana", 8)


def compel(fight):
    fight.act("ana", "compel", "target bo").roll("ana", 8)


def stand_fast(fight):
    fight.turn("bo").act("bo", "stand-fast").roll("bo", 8).turn("bo")


def contests(fight):
    fight.turn("bo").act("bo", "restrain", "target cy").roll("bo", 6, 6).roll("cy", 1, 1)
    fight.turn("bo").act("bo", "escalate").roll("bo", 5, 5).roll("cy", 2, 2).say("bo")


def technique(fight):
    fight.teach("bo", rank=fight["bo"].build.will, pool="stamina", amount=-9).act("bo", "use")


def rulings(fight):
    fight.sheet("bo", vigor=9).do(Adjust("bo", (Change("guard", 1),)), Harm(("bo",), 9)).roll("bo", 5)
    fight.do(EndEncounter(), Rest(("bo",))).say("bo", "recover 2")


@pytest.mark.parametrize(
    "play", [strike, break_the_blocker, grapple, compel, stand_fast, contests, technique, rulings]
)
def test_two_foes_with_other_numbers_leave_the_same_log(play):
    fights = []
    for score in (2, 3):
        fight = Fight(
            control=True,
            ana={"wields": ["heavy-mace"]},
            bo={"strength": score, "will": score, "vigor": 2 * score, "armor": score - 2, "wields": ["club"]},
        )
        club = fight["bo"].armaments["club"]
        club.armament = replace(club.armament, guard_bonus=score - 1, durability=score)
        fight["bo"].build = replace(fight["bo"].build, agility=4 - score)
        play(fight)
        fights.append(fight)
    one, other = fights
    assert one.log() != other.log()
    assert one.log(secret=["bo"]) == other.log(secret=["bo"])


@pytest.mark.parametrize("action", ["melee", "take-hold", "compel", "restrain"])
@pytest.mark.parametrize("target", ["bo", "nobody"])
def test_aiming_at_a_hidden_foe_is_refused_like_aiming_at_nobody(action, target):
    with refused(f"^“target {target}” is not on offer here.$"):
        Fight(control=True).do(Conceal(("bo",), "hidden")).act("ana", action, f"target {target}")


def test_outside_an_encounter_no_foe_is_offered_as_a_target():
    fight = Fight()
    fight.table.phase, fight.table.turn, fight.table.order = "outside", "", []
    against = fight.offer("ana", "compel").form.fields[0]
    assert [option.word for option in against.options] == ["unopposed", "target cy"]
