from encounters import lifecycle, write
from rules.commands.rulings import Adjust, Change
from sheets.models import Character
from tests.web.visitor import form_with, text, toast


def tire(guide, *heroes):
    for hero in heroes:
        write.submit_for(guide.member, hero.pk, Adjust(str(hero.pk), (Change("stamina", 0),)))


def tired():
    return set(Character.objects.filter(spent_stamina__gt=0))


def test_a_player_sees_everyone_but_cannot_call_the_party(player, hero, archer):
    page = text(player.see("party"))
    assert "Archer" in page and "Tam" in page and "Stamina" in page
    assert player.url("sheet", hero) in page and player.url("sheet", archer) in page
    assert player.url("call-party") not in page


def test_the_whole_party_rests_after_asking_and_it_can_be_undone(guide, hero, archer):
    tire(guide, hero, archer)
    page = guide.see("party")
    assert 'data-confirm="Rest the party' in text(page)
    guide.send("call-party", **form_with(page, "rest-all"), do="rest-all")
    assert not tired()
    undo = form_with(guide.see("party"), "undo")
    guide.send("call-party", **undo, do="undo")
    assert tired() == {hero, archer}
    assert "Something else" in toast(guide.send("call-party", **undo | {"command_id": "other"}, do="undo"))
    guide.send("call-party", **form_with(guide.see("party"), "redo"), do="redo")
    assert not tired()


def test_downtime_is_for_the_chosen_and_not_in_a_fight(guide, hero, archer, ambush):
    lifecycle.begin(guide.member, ambush.pk)
    tire(guide, hero, archer)
    assert "is in a fight" in text(guide.send("call-party", do="downtime", heroes=[hero.pk, archer.pk]))
    guide.send("call-party", do="downtime", heroes=[archer.pk])
    assert tired() == {hero}
    assert toast(guide.send("call-party", do="rest-all")) == "Rest for Archer."


def test_experience_reaches_a_split_party_once_or_not_at_all(guide, hero, archer, ambush):
    lifecycle.begin(guide.member, ambush.pk)
    form = form_with(guide.see("party"), "award") | {"do": "award", "experience": 7}
    guide.send("call-party", **form)
    guide.send("call-party", **form)
    guide.send("call-party", do="award", heroes=hero.pk, experience=3)
    assert "Experience must be" in text(
        guide.send("call-party", **form | {"experience": -9, "command_id": "b"})
    )
    assert [row.experience for row in Character.objects.filter(kind="hero")] == [10, 7]


def test_a_bad_call_says_why(guide, hero, raider):
    assert "Pick at least one" in text(guide.send("call-party", do="rest"))
    assert "Pick again" in text(guide.send("call-party", do="rest", heroes=raider.pk))
    assert "Say how much" in text(guide.send("call-party", do="award", heroes=hero.pk))
    assert "whole number" in toast(guide.send("call-party", do="undo", entry="last"))


def test_an_open_page_that_follows_leaves_messages_for_the_next_one(guide, hero):
    guide.send("call-party", do="award", heroes=hero.pk, experience=2)
    followed = text(guide.get(guide.url("party"), headers={"X-Following": "1"}))
    assert "2 experience" in followed and "for 1 hero" not in followed
    assert "for 1 hero" in text(guide.see("party"))
