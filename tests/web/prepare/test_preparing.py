import pytest

from encounters import lifecycle
from encounters.models import Encounter
from encounters.read import snapshot
from sheets.models import Character
from tests.web.visitor import form_with, text, toast


def table(encounter):
    return snapshot(encounter.campaign_id).load(encounter.pk).table


def names(encounter):
    now = table(encounter)
    return [now.fighters[key].name for key in now.order]


def status(encounter):
    return Encounter.objects.get(pk=encounter.pk).status


def test_a_new_encounter_starts_with_the_party_that_is_present(guide, hero, archer):
    Character.objects.filter(pk=archer.pk).update(benched=True)
    page = guide.see("encounters")
    assert "Nothing is prepared" in text(page)
    assert "Give it a name" in text(guide.send("encounters"))
    form = form_with(page, "party") | {"name": "Ford"}
    replies = [guide.send("encounters", **form) for _ in range(2)]
    ford = Encounter.objects.get(name="Ford")
    assert {reply.url for reply in replies} == {guide.url("prepare", ford)}
    assert names(ford) == ["Warden"]


def test_four_raiders_come_in_one_step_and_go_in_one_undo(guide, ambush, raider):
    form = form_with(guide.see("prepare", ambush), "count") | {
        "foe": raider.pk,
        "count": 4,
        "secrecy": "hidden",
    }
    guide.send("change-roster", ambush, **form)
    roster = guide.send("change-roster", ambush, **form)
    assert [each.secrecy for each in table(ambush).fighters.values()].count("hidden") == 4
    assert "5 × Raider" in text(guide.see("encounters"))
    guide.send("change-roster", ambush, **form_with(roster, "undo"), do="undo")
    assert names(ambush) == ["Warden", "Raider"]


def test_secrecy_places_and_the_order_last_into_the_fight(guide, hero, ambush):
    key = str(ambush.foe.pk)
    for data in (
        {"do": "secrecy", "secrecy": "disguised"},
        {"do": "secrecy", "secrecy": "disguised", "alias": "Monk"},
        {"do": "place", "x": "12.5"},
        {"do": "earlier"},
    ):
        assert guide.send("change-roster", ambush, fighter=key, **data).status_code == 200
    assert guide.send("run-encounter", ambush, do="begin").url == guide.url("encounter-dashboard", ambush)
    foe = table(ambush).fighters[key]
    assert (foe.secrecy, foe.alias, foe.passing.x, table(ambush).turn) == ("disguised", "Monk", 12.5, key)


def test_a_bad_change_says_why_and_changes_nothing(guide, hero, ambush, raider):
    before, foe = table(ambush), ambush.foe.pk
    for data, code, said in (
        ({"do": "foes", "foe": raider.pk, "count": 0, "secrecy": "rough"}, 422, "from 1 to 200"),
        ({"do": "foes", "foe": raider.pk, "count": 200, "secrecy": "rough"}, 422, "at most 200"),
        ({"do": "foes", "foe": hero.pk, "count": 1, "secrecy": "rough"}, 422, "from the list"),
        ({"do": "heroes", "heroes": raider.pk}, 409, "not one of"),
        ({"do": "place", "fighter": foe, "x": "nan"}, 409, "not a number"),
        ({"do": "secrecy", "fighter": hero.pk, "secrecy": "hidden"}, 409, "Only foes"),
        ({"do": "secrecy", "fighter": foe, "secrecy": "disguised", "alias": ""}, 409, "A disguise"),
        ({"do": "later", "fighter": "0"}, 409, "not in the order"),
        ({"do": "remove"}, 409, "not at this table"),
    ):
        reply = guide.send("change-roster", ambush, **data)
        assert (reply.status_code, said in text(reply)) == (code, True), data
    assert table(ambush) == before


def test_name_and_notes_are_saved_and_a_clash_is_refused(guide, ambush):
    form = form_with(guide.see("prepare", ambush), "notes")
    guide.send("prepare", ambush, **form | {"name": "Ford", "notes": "It floods."})
    assert "It floods." in text(guide.send("prepare", ambush, **form | {"notes": "It is dry."}))
    assert Encounter.objects.values_list("name", "notes").get(pk=ambush.pk) == ("Ford", "It floods.")


def test_reinforcements_and_removal_leave_the_turn_where_it_is(guide, hero, ambush, raider):
    guide.send("run-encounter", ambush, do="begin")
    guide.send("change-roster", ambush, do="foes", foe=raider.pk, count=2, secrecy="rough")
    guide.send("change-roster", ambush, do="remove", fighter=ambush.foe.pk)
    assert (sorted(names(ambush)), table(ambush).turn) == (["Raider 2", "Raider 3", "Warden"], str(hero.pk))


def test_undoing_begin_redraws_the_whole_page(guide, ambush):
    guide.send("run-encounter", ambush, do="begin")
    reply = guide.send("change-roster", ambush, **form_with(guide.see("prepare", ambush), "undo"), do="undo")
    assert (reply["HX-Refresh"], status(ambush)) == ("true", "prepared")


def test_a_hero_moves_between_two_fights(guide, hero, archer, ambush):
    cellar = lifecycle.create_encounter(guide.member, "Cellar")
    guide.send("change-roster", cellar, do="heroes", heroes=f"{hero.pk},{archer.pk}")
    guide.send("run-encounter", ambush, do="roll")
    assert "in another fight" in toast(guide.send("run-encounter", cellar, do="roll"))
    guide.send("change-roster", cellar, do="remove", fighter=hero.pk)
    guide.send("run-encounter", cellar, do="roll")
    assert "Move Warden here from Ambush" in text(guide.see("prepare", cellar))
    guide.send("change-roster", cellar, do="heroes", heroes=hero.pk)
    assert (names(ambush), sorted(names(cellar))) == (["Raider"], ["Archer", "Warden"])


def test_the_party_splits_from_the_second_encounters_page(guide, hero, archer, ambush):
    lifecycle.add_heroes(guide.member, ambush.pk, [archer.pk])
    cellar = lifecycle.create_encounter(guide.member, "Cellar")
    lifecycle.add_heroes(guide.member, cellar.pk, [archer.pk])
    lifecycle.begin(guide.member, ambush.pk, roll=False)
    form = form_with(guide.see("prepare", cellar), "withdraw")
    for other in (hero, ambush.foe):
        assert guide.send("change-roster", cellar, do="withdraw", fighter=other.pk).status_code == 409
    assert "cannot begin yet" not in text(guide.send("change-roster", cellar, **form, do="withdraw"))
    guide.send("run-encounter", cellar, do="roll")
    assert (names(ambush), names(cellar), status(cellar)) == (["Warden", "Raider"], ["Archer"], "running")


def test_pause_resume_end_run_again_and_delete(guide, ambush):
    for do, then in (
        ("roll", "running"),
        ("pause", "paused"),
        ("delete", "paused"),
        ("resume", "running"),
        ("end", "ended"),
    ):
        guide.send("run-encounter", ambush, do=do)
        assert status(ambush) == then
        assert "Ambush" in text(guide.see("encounters")) and "Raider" in text(guide.see("prepare", ambush))
    guide.send("run-encounter", ambush, do="again")
    guide.send("run-encounter", ambush, do="delete")
    again = Encounter.objects.get(name="Ambush")
    assert (again.status, again.notes, names(again)) == (
        "prepared",
        "The bridge is cut.",
        ["Warden", "Raider"],
    )


@pytest.mark.parametrize("page", ["prepare", "encounter-log", "download-log"])
def test_an_unknown_encounter_is_not_found(guide, outsider, page):
    foreign = lifecycle.create_encounter(outsider.member, "Theirs")
    assert [guide.see(page, each).status_code for each in (foreign, 0, 10**30)] == [404] * 3
