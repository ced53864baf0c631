"""T13: builds by request."""

import json

import pytest

from encounters import lifecycle, write
from encounters.read import snapshot
from encounters.transfer.characters import import_character
from rules.commands.belongings import SetCounter, SetSkill
from rules.commands.sheet import Award, EditSheet
from rules.core.advancement import price_of
from rules.core.fighter import Build
from rules.core.prices import Change, Prices
from rules.core.refusal import Refusal
from sheets.models import ApiToken, Campaign, Character, SheetField, Technique
from tests.web.visitor import form_with, text


@pytest.fixture(autouse=True)
def by_request(campaign, guide, hero):
    Campaign.objects.update(builds_locked=True, takes_requests=True)
    SheetField.objects.create(campaign=campaign, kind="skill", name="Stealth")
    SheetField.objects.create(campaign=campaign, kind="counter", name="Luck")
    write.submit_for(guide.member, hero.pk, Award((str(hero.pk),), 25))


def sheet(hero):
    return Character.objects.get(pk=hero.pk).to_fighter()


def edit(who, hero, **changes):
    form = form_with(who.see("edit-character", hero), "name")
    return who.send("edit-character", hero, **form | changes)


def stamp(who):
    return form_with(who.see("party"), "stamp")["stamp"]


def answer(who, hero, verb, seen=None):
    return who.send("answer-request", hero, do=verb, stamp=seen or stamp(who))


@pytest.mark.parametrize(
    ("change", "price"),
    [
        (Change("build", "strength", "", 2, 4), 20),
        (Change("build", "strength", "", 2, 1), 0),
        (Change("build", "guard_override", "", None, 7), 12),
        (Change("build", "attack_die", "", None, 12), 16),
        (Change("build", "size", "", "medium", "small"), 10),
        (Change("technique", "parry", "", 0, 2), 10),
        (Change("technique", "parry", "", 1, 3), 8),
        (Change("technique", "parry", "", 2, 0), 0),
    ],
)
def test_each_step_up_has_its_price(change, price):
    assert price_of(change, Build(), Prices()) == price


@pytest.mark.parametrize(
    ("builds", "stored"), [("", (False, False)), ("request", (True, True)), ("on", (True, False))]
)
def test_builds_have_three_settings(guide, builds, stored):
    guide.send(
        "campaign-settings", **form_with(guide.see("campaign-settings"), "name") | {"builds_locked": builds}
    )
    assert Campaign.objects.values_list("builds_locked", "takes_requests").get() == stored


def test_a_players_edit_waits_as_a_request(player, hero):
    edit(player, hero, strength=4, name="Wren")
    assert (sheet(hero).build.strength, sheet(hero).name) == (3, "Wren")
    assert "Strength 3 → 4" in text(player.see("sheet", hero))


def test_approval_makes_every_change_at_its_price(guide, player, hero):
    edit(player, hero, strength=4, **{"skill-stealth": 1, "counter-luck": 4})
    player.send("change-gear", hero, do="learn", key="footwork")
    player.send("change-gear", hero, do="acquire", key="bow")
    assert "bow" not in sheet(hero).armaments
    assert answer(guide, hero, "approve").status_code == 204
    now = sheet(hero)
    assert (now.build.strength, now.skills["stealth"], now.counters["luck"].maximum) == (4, 1, 4)
    assert "footwork" in now.techniques and "bow" in now.armaments
    assert (now.experience, now.experience_spent, now.request) == (25, 23, [])
    assert "25 experience, 2 unspent" in text(guide.see("party"))


@pytest.mark.parametrize("verb", ["approve", "decline"])
def test_an_answer_can_be_undone(guide, player, hero, campaign, verb):
    edit(player, hero, strength=4)
    before = sheet(hero)
    answer(guide, hero, verb)
    assert not sheet(hero).request
    write.undo(guide.member, snapshot(campaign.pk).camp.encounter.pk, None)
    assert sheet(hero) == before


def test_a_player_can_withdraw(player, hero):
    edit(player, hero, strength=4)
    answer(player, hero, "withdraw")
    assert not sheet(hero).request


def test_setting_a_number_back_takes_it_out_of_the_request(player, hero):
    edit(player, hero, strength=4, will=5)
    edit(player, hero, strength=3)
    assert [change.key for change in sheet(hero).request] == ["will"]


def test_a_player_cannot_approve(player, hero):
    edit(player, hero, strength=4)
    assert answer(player, hero, "approve").status_code == 403


def test_a_teammate_is_not_shown_the_request(player, teammate, hero):
    edit(player, hero, strength=4)
    assert 'name="stamp"' not in text(teammate.see("party")) + text(teammate.see("sheet", hero))


def test_the_dashboard_has_a_sign(guide, player, hero):
    assert "to advance" not in text(guide.see("dashboard"))
    edit(player, hero, strength=4)
    assert "1 request to advance" in text(guide.see("dashboard"))


def test_what_cannot_be_paid_is_refused(guide, player, hero):
    edit(player, hero, strength=6)
    assert "costs 30 experience, and Warden has 25 unspent" in text(answer(guide, hero, "approve"))


def test_a_number_that_has_moved_makes_it_stale(guide, player, hero):
    edit(player, hero, strength=4)
    edit(guide, hero, strength=5)
    assert "Strength was 3 when this was asked, and is now 5" in text(answer(guide, hero, "approve"))


def test_a_retired_technique_makes_it_stale(guide, player, hero):
    player.send("change-gear", hero, do="learn", key="footwork")
    Technique.objects.filter(slug="footwork").update(retired=True)
    assert "no longer offers Footwork" in text(answer(guide, hero, "approve"))
    assert sheet(hero).experience_spent == 0


def test_the_guide_never_approves_more_than_they_saw(guide, player, hero):
    edit(player, hero, strength=4)
    seen = stamp(guide)
    edit(player, hero, will=5)
    assert "has changed meanwhile" in text(answer(guide, hero, "approve", seen))


def test_the_guides_prices_are_charged(guide, player, hero):
    edit(player, hero, strength=4)
    guide.send("prices", **form_with(guide.see("prices"), "attribute") | {"attribute": 7})
    answer(guide, hero, "approve")
    assert (sheet(hero).experience_spent, Campaign.objects.get().prices) == (7, {"attribute": 7})


def test_spent_experience_cannot_be_taken_away(guide, player, hero):
    edit(player, hero, strength=4)
    answer(guide, hero, "approve")
    with pytest.raises(Refusal, match="has spent 10"):
        write.submit_for(guide.member, hero.pk, Award((str(hero.pk),), -16))


def test_the_write_path_itself_turns_edits_into_requests(player, hero):
    key, before = str(hero.pk), sheet(hero)
    edits = [EditSheet(key, {"life": 9}), SetSkill(key, "stealth", 9), SetCounter(key, "luck", 1, 9)]
    write.submit_for(player.member, key, edits)
    now = sheet(hero)
    assert (now.build, now.skills, now.counters["luck"].maximum) == (before.build, before.skills, None)
    assert len(now.request) == 3


def test_a_player_has_no_other_way_to_a_build(player, hero):
    player.send("new-hero", **form_with(player.see("edit-character", hero), "name") | {"strength": 9})
    player.send("keep-character", hero, do="duplicate")
    with pytest.raises(Exception, match="locked builds"):
        import_character(player.member, player.see("export-character", hero).getvalue())
    assert player.member.heroes.count() == 1


def test_a_request_can_be_approved_in_a_fight(guide, player, hero, ambush):
    edit(player, hero, strength=4)
    lifecycle.begin(guide.member, ambush.pk)
    answer(guide, hero, "approve")
    assert sheet(hero).build.strength == 4


def test_a_request_survives_export(guide, player, hero):
    edit(player, hero, strength=4)
    copy, _ = import_character(guide.member, guide.see("export-character", hero).getvalue())
    assert sheet(copy).request == sheet(hero).request != []


def test_a_request_by_the_api(guide, player, hero):
    def call(who, path, **body):
        headers = {"Authorization": f"Bearer {ApiToken.issue(who.member, 'bot')[1]}"}
        url, body = f"/api/v1/characters/{hero.pk}/{path}", json.dumps({"command_id": path, **body})
        return who.post(url, body, "application/json", headers=headers).json()

    asked = call(player, "build", build={"will": 5}, skills={"stealth": 1}, techniques={"parry": 3})[
        "request"
    ]
    assert asked["cost"] == 17
    after = call(guide, "request/approve", stamp=asked["stamp"])
    assert (after["skills"]["stealth"], after["experience"]) == (1, {"earned": 25, "unspent": 8})


def test_only_what_the_rule_set_has_is_priced(guide, player, hero):
    Campaign.objects.update(rule_set="braces")
    for page in (guide.see("prices"), player.see("edit-character", hero)):
        assert [word in text(page) for word in ("Life, +1", "Effort, +1", "Mental Die")] == [
            True,
            False,
            False,
        ]


def test_a_price_that_is_out_of_sight_is_kept(guide):
    Campaign.objects.update(rule_set="braces", prices={"effort": 9})
    guide.send("prices", **form_with(guide.see("prices"), "life") | {"life": 7})
    assert Campaign.objects.get().prices == {"effort": 9, "life": 7}
