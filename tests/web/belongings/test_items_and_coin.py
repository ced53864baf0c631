import pytest

from encounters import belongings, lifecycle, read, write
from sheets.models import Campaign
from tests.web.visitor import form_with, text, toast


def stored(character):
    return read.snapshot(character.campaign_id).encounter_of(character.pk).table.fighters[str(character.pk)]


def carried(character, name):
    return sum(owned.quantity for owned in stored(character).items.values() if owned.item.name == name)


def test_adding_from_the_catalog_adds_to_what_is_carried(player, hero, potion):
    for _ in range(2):
        player.send("belongings", hero, do="add", item=potion.slug, amount=2)
    assert carried(hero, "Plum draught") == 4


def test_a_repeated_request_adds_once(player, hero):
    for _ in range(2):
        player.send("belongings", hero, do="add", name="Odd key", command_id="same")
    assert carried(hero, "Odd key") == 1


def test_a_typed_name_finds_the_catalogs_item(player, hero, potion):
    player.send("belongings", hero, do="add", name=" plum  DRAUGHT")
    assert potion.slug in stored(hero).items


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ({"do": "add"}, "Choose an item"),
        ({"do": "add", "name": "Key", "item": "key"}, "not both"),
        ({"do": "add", "name": "Key", "amount": "lots"}, "whole number"),
        ({"do": "add", "item": "nothing"}, "not in this campaign’s catalog"),
        ({"do": "spend", "amount": 99_999}, "more than the"),
    ],
)
def test_a_bad_change_says_why(player, hero, sent, reason):
    reply = player.send("belongings", hero, **sent)
    assert reply.status_code == 422 and reason in text(reply)


def test_a_quantity_that_changed_meanwhile_is_refused(player, hero, potion, grant):
    grant(hero, potion, 3)
    reply = player.send("belongings", hero, do="count", slug=potion.slug, was=2, quantity=9)
    assert "meanwhile" in text(reply) and carried(hero, "Plum draught") == 3


def test_coin_is_gained_and_spent(player, hero):
    before = stored(hero).coin
    player.send("belongings", hero, do="gain", amount=10)
    player.send("belongings", hero, do="spend", amount=3)
    assert stored(hero).coin == before + 7


def test_locked_builds_leave_a_player_only_one_offs(player, hero, potion, campaign):
    Campaign.objects.update(builds_locked=True)
    lifecycle.touch(campaign.pk)
    assert "locked builds" in text(player.send("belongings", hero, do="add", item=potion.slug))
    assert player.send("belongings", hero, do="add", name="Odd key").status_code == 200


def test_the_sheets_button_puts_an_item_on(player, hero, coat, grant):
    grant(hero, coat)
    assert f'do/put-on/" name="w-thing" value="item {coat.slug}"' in text(player.see("sheet", hero))
    player.send("act", hero, "put-on", **{"w-thing": f"item {coat.slug}"})
    assert stored(hero).items[coat.slug].worn


def test_a_prepared_foe_is_dressed_in_the_editor(guide, ambush, coat):
    guide.send("belongings", ambush.foe, do="add", item=coat.slug)
    guide.send("belongings", ambush.foe, do="put-on", slug=coat.slug)
    assert "Take off Plum coat" in text(guide.see("edit-character", ambush.foe))


def test_a_potion_at_full_health_warns_first(player, hero, potion, grant):
    grant(hero, potion)
    assert "Already at full health" in text(player.see("sheet", hero))
    assert "Already at full health" in text(player.see("act", hero, f"item-{potion.slug}"))


def test_a_guide_only_item_shows_its_bearer_only_a_name(guide, player, hero, campaign, make_item, grant):
    grant(hero, make_item(campaign, "Dull ring", text="It is cursed.", guide_only=True, passive={"armor": 3}))
    for page in ("sheet", "belongings", "edit-character", "print-character"):
        shown = text(player.see(page, hero))
        assert "Dull ring" in shown and "It is cursed" not in shown and "+3 Armor" not in shown
    assert "It is cursed" in text(guide.see("sheet", hero))


def test_the_inventory_text_is_only_for_those_who_play_the_hero(player, teammate, hero, campaign):
    type(hero).objects.filter(pk=hero.pk).update(inventory="A stolen spoon")
    lifecycle.touch(campaign.pk)
    assert "A stolen spoon" in text(player.see("sheet", hero))
    assert "A stolen spoon" not in text(teammate.see("sheet", hero))


def test_a_gift_moves_from_sheet_to_sheet(player, hero, archer, potion, grant):
    grant(hero, potion, 3)
    words = {"w-target": f"target {archer.pk}", "w-goods": f"item {potion.slug}", "amount": 2}
    player.send("act", hero, "give", **words)
    assert (carried(hero, "Plum draught"), carried(archer, "Plum draught")) == (1, 2)


def test_the_last_thing_in_the_stash_is_taken_once(guide, player, teammate, hero, archer):
    guide.send("change-stash", do="add", name="Odd key")
    first, second = (form_with(each.see("party"), "take") for each in (player, teammate))
    player.send("change-stash", **first, do="take")
    assert "empty" in toast(teammate.send("change-stash", **second, do="take"))
    assert (carried(hero, "Odd key"), carried(archer, "Odd key")) == (1, 0)


def test_a_player_cannot_stock_the_stash_or_take_for_another(guide, player, hero, archer):
    belongings.stock_stash(guide.member, None, 5)
    assert player.send("change-stash", do="coin", amount=5).status_code == 403
    assert player.send("change-stash", do="take", hero=archer.pk, word="coin").status_code == 403


def test_undo_takes_back_an_added_item(guide, player, hero, campaign):
    player.send("belongings", hero, do="add", name="Odd key")
    write.undo(guide.member, read.snapshot(campaign.pk).camp.encounter.pk, None)
    assert carried(hero, "Odd key") == 0


def test_the_form_for_the_stash_stays_open_after_adding(guide):
    assert 'id="stocking" open' not in guide.see("party").text
    assert 'id="stocking" open' in guide.get(guide.send("change-stash", do="coin", amount=5).url).text
