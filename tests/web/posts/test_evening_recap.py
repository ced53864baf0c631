from datetime import timedelta

import pytest
from django.db.models import F

from encounters import belongings, lifecycle, write
from encounters.models import Entry
from encounters.visibility import look
from rules.commands.checks import CallCheck, MakeCheck
from rules.commands.play import Act, Answer
from rules.commands.rulings import Conceal
from rules.commands.sheet import Award, EditSheet
from rules.core.ability import Item
from tests.web.belongings.test_recap import settle, visit, win
from tests.web.play.cast import Cast
from tests.web.play.test_abilities_in_play import teach
from tests.web.visitor import form_with


@pytest.fixture
def cast(db):
    return Cast("braces", ana={"wields": "arming-sword"}, foe={"life": 2, "survives": False})


def draft(cast, **query):
    return form_with(visit(cast).see("write-recap", **query), "text").get("text", "")


def at_camp(cast, *commands):
    write.submit(cast.guide, look(cast.campaign.pk).camp.encounter, commands)


def test_it_tells_fights_checks_loot_and_advances(cast):
    belongings.change_coin(cast.guide, cast.foe, 9)
    cast.do(MakeCheck(fighter=cast.cy, score="will"))
    settle(cast)
    win(cast)
    belongings.hand_out(cast.guide, cast.fight, [(cast.foe, "coin", 9)], "")
    belongings.change_items(cast.guide, cast.ana, Item(slug="", name="Brass *key*"), 2)
    at_camp(cast, Award((cast.ana, cast.cy), 3), EditSheet(cast.cy, {"will": 3}))
    assert draft(cast).splitlines() == [
        "- **The ford.** Ana and Cy faced Brute for 1 round.",
        "- Ana brought down Brute.",
        "- **Checks.** Cy succeeded at Will.",
        r"- **Loot.** 9 coin and Brass \*key\* × 2.",
        "- **Experience.** Ana and Cy earned 3.",
        "- **Advances.** Cy raised Will to 3.",
    ]


@pytest.mark.parametrize("secrecy", ["hidden", "disguised"])
def test_a_guides_draft_keeps_a_secret_foe(cast, secrecy):
    cast.do(Conceal((cast.foe,), secrecy, "Monk"))
    lifecycle.end(cast.guide, cast.fight, override=True)
    assert "The ford" in draft(cast) and "Brute" not in draft(cast)


def test_it_says_who_did_how_well_at_what(cast):
    cast.do(CallCheck(fighters=(cast.ana, cast.cy), score="will", purpose="hold *the* line"))
    cast.do(Answer(cast.ana, faces=(8,)), Answer(cast.cy, faces=(1,)))
    what = r"Will (hold \*the\* line)"
    assert f"**Checks.** Ana succeeded at {what}. Cy failed at {what}." in draft(cast)


def test_a_roll_to_resist_an_ability_is_not_told(cast):
    keys = {"targets": {"who": "ally", "range": "any"}, "resist": {"check": "will"}, "effects": [{"harm": 1}]}
    cast.do(Act(cast.ana, teach(cast, cast.ana, **keys), (f"target {cast.cy}",)))
    cast.do(Answer(cast.cy, faces=(8,)))
    assert "The ford" in draft(cast) and "Checks" not in draft(cast)


def test_an_opposed_check_is_told_by_what_the_hero_rolled(cast):
    cast.do(MakeCheck(fighter=cast.cy, score="will", target=cast.foe))
    cast.do(Answer(cast.cy, faces=(1,)), Answer(cast.foe, faces=(4,)))
    assert draft(cast).endswith("**Checks.** Cy failed at Will.")


def test_of_many_checks_those_with_a_purpose_are_told(cast):
    for purpose in ("", *"abcdefgh"):
        cast.do(MakeCheck(fighter=cast.cy, score="will", purpose=purpose), Answer(cast.cy, faces=(1,)))
    assert draft(cast).endswith("Will (h). And 1 more.")


def test_numbered_foes_are_counted(cast):
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 9)
    lifecycle.end(cast.guide, cast.fight)
    assert "faced Brute × 10 for" in draft(cast)


def test_a_private_check_is_left_out(cast):
    cast.do(MakeCheck(fighter=cast.cy, score="will", private=True))
    settle(cast)
    assert draft(cast) == "- **The ford**: not over yet."


def test_what_only_changes_hands_is_no_loot(cast):
    win(cast)
    belongings.change_coin(cast.guide, cast.ana, 5)
    at_camp(cast, Act(cast.ana, "give", (f"target {cast.cy}", "coin", "amount 5")))
    assert "**Loot.** 5 coin." in draft(cast)


def test_an_earlier_evening_comes_only_when_asked_for(cast):
    win(cast)
    Entry.objects.update(at=F("at") - timedelta(days=7))
    at_camp(cast, Award((cast.ana,), 1))
    assert draft(cast) == "- **Experience.** Ana earned 1."
    assert "The ford" in draft(cast, evenings=2)


def test_a_long_evening_fits_in_a_dozen_lines(cast):
    win(cast)
    for number in range(13):
        room = lifecycle.create_encounter(cast.guide, f"Room {number}").pk
        lifecycle.add_heroes(cast.guide, room, [cast.ana])
        lifecycle.add_foes(cast.guide, room, cast.entry, 1)
        lifecycle.begin(cast.guide, room, roll=False)
        lifecycle.end(cast.guide, room, override=True)
    assert draft(cast).splitlines()[11:] == ["- Then came Room 10, Room 11 and Room 12."]
