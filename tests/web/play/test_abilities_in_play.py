"""Abilities and conditions on the live screens and in the API."""

import pytest

from encounters import lifecycle
from encounters.lifecycle import locked_campaign
from encounters.visibility import look
from rules.abilities.reading import read_condition, read_item, read_technique
from rules.commands.belongings import SetItem
from rules.commands.play import Act, EndTurn
from rules.commands.rulings import Conceal
from rules.commands.sheet import Learn
from rules.engine import questions
from sheets.models import Campaign, Condition, Item, Technique
from tests.web.api.conftest import Bot
from web.sheet.regions import sheet_regions

BLAST = {
    "text": "A roar of flame.",
    "targets": {"who": "any", "range": 50, "burst": 40},
    "resist": {"check": "agility"},
    "effects": [{"harm": 2}],
}


def teach(cast, who, **keys):
    """The word of its action."""
    row = Technique.from_rules(read_technique({"name": "Power", **keys}), campaign=cast.campaign, slug="")
    row.save()
    cast.do(Learn(who, row.to_rules(), 2))
    return f"ability-{row.slug}"


def sheet(cast):
    return sheet_regions(look(cast.campaign.pk, cast.players[0]).sheet(cast.ana), cast.ana)


def preview(cast, client, word, **data):
    return client.get(cast.url("action-odds", cast.ana, word), data or {"at": "1"}).text


def poison(cast, guide, **keys):
    entry = read_condition({"name": "Blighted", "text": "It burns.", **keys})
    row = Condition.from_rules(entry, campaign=cast.campaign)
    row.save()
    data = {"listed": row.slug, "lasts": "rounds 3", "whom": cast.ana}
    assert guide.post(cast.url("rule", cast.fight, "condition"), data).status_code == 204


def test_an_ability_s_form_has_its_text_and_whom_it_takes(cast, player):
    page = player.get(cast.url("act", cast.ana, teach(cast, cast.ana, **BLAST))).text
    assert all(part in page for part in ("A roar of flame.", 'name="at"', "It will harm an ally: Cy."))


@pytest.mark.parametrize("secret", [False, True])
def test_an_item_s_form_says_what_it_does_unless_that_is_secret(cast, player, secret):
    entry = read_item({"name": "Cordial", "effects": [{"heal": 7}], "guide_only": secret})
    row = Item.from_rules(entry, campaign=cast.campaign, slug="")
    row.save()
    cast.do(SetItem(cast.ana, row.to_rules(), 1))
    page = player.get(cast.url("act", cast.ana, f"item-{row.slug}")).text
    assert ("Cordial" in page, "heals 7" in page) == (True, not secret)


def test_a_preview_is_the_same_whether_or_not_a_hidden_foe_is_in_the_area(cast, player):
    word = teach(cast, cast.ana, **BLAST)
    cast.do(Conceal((cast.foe,), "hidden"))
    with_foe = preview(cast, player, word)
    lifecycle.remove_fighters(cast.guide, cast.fight, [cast.foe])
    assert preview(cast, player, word) == with_foe


def test_a_player_gets_odds_only_on_those_whose_numbers_they_know(cast, player, guide):
    word = teach(cast, cast.ana, **BLAST)
    assert [preview(cast, seat, word).count("Success") for seat in (player, guide)] == [1, 2]


def test_an_area_is_listed_with_the_odds_turned_off(cast, guide):
    word = teach(cast, cast.ana, **BLAST)
    with locked_campaign(cast.campaign.pk):
        Campaign.objects.update(show_odds=False)
    page = preview(cast, guide, word)
    assert ("Brute" in page, "%" in page, "average" in page) == (True, False, False)


def test_a_place_out_of_range_says_so(cast, player):
    assert "Out of range." in preview(cast, player, teach(cast, cast.ana, **BLAST), at="400")


def test_everyone_who_must_resist_is_asked_at_once(cast, player):
    player.post(cast.url("act", cast.ana, teach(cast, cast.ana, **BLAST)), {"at": "1"})
    assert {asked.fighter for asked in questions(cast.table)} == {cast.cy, cast.foe}


def test_several_targets_can_be_picked(cast, player):
    word = teach(cast, cast.ana, targets={"who": "any", "count": 2, "range": 50}, effects=[{"harm": 1}])
    address = cast.url("act", cast.ana, word)
    assert 'data-most="2"' in player.get(address).text
    player.post(address, {"w-target": [f"target {cast.cy}", f"target {cast.foe}"]})
    assert [cast[key].spent.ad_wounded for key in (cast.cy, cast.foe)] == [1, 1]


@pytest.mark.parametrize("order", ["ask", "always"])
def test_a_trigger_is_offered_unless_a_standing_order_answers(cast, player, order):
    slug = teach(cast, cast.ana, when="turn-end", effects=[{"heal": 1}]).removeprefix("ability-")
    assert f"use {slug}" in player.get(cast.url("orders", cast.ana)).text
    player.post(cast.url("orders", cast.ana), {f"use {slug}": order})
    cast.do(EndTurn())
    assert ("Use Power?" in sheet(cast)["ask"], cast[cast.ana].techniques[slug].uses) == (
        (True, 2) if order == "ask" else (False, 1)
    )


def test_a_condition_shows_its_text_and_time_left(cast, guide):
    poison(cast, guide)
    assert all(part in sheet(cast)["conditions"] for part in ("Blighted, 3 rounds", "It burns."))


def test_a8_a_secret_condition_shows_only_its_name(cast, guide):
    poison(cast, guide, guide_only=True)
    seen = "".join(sheet(cast).values())
    assert ("Blighted" in seen, "It burns." in seen) == (True, False)


@pytest.mark.parametrize("who", ["ana", "foe"])
def test_a8_a_secret_ability_is_named_without_its_text(cast, who):
    key = getattr(cast, who)
    cast.do(Conceal((cast.foe,), "full"))
    cast.do(Act(key, teach(cast, key, text="Never told.", guide_only=True)))
    bot = Bot(cast.players[0])
    bot.table(cast.fight)
    bot.actions(cast.fight, cast.ana)
    for seen in ("".join(sheet(cast).values()), "".join(bot.heard)):
        assert ("uses Power" in seen, "Never told" in seen) == (True, False)


def test_the_api_offers_an_ability(cast):
    word = teach(cast, cast.ana, **BLAST)
    offer = next(
        each for each in Bot(cast.players[0]).actions(cast.fight, cast.ana) if each["action"] == word
    )
    assert (offer["text"], offer["area"]) == ("A roar of flame.", {"shape": "burst", "metres": 40})


def test_the_api_says_whom_an_area_takes(cast):
    path = f"encounters/{cast.fight}/fighters/{cast.ana}/targets?action={teach(cast, cast.ana, **BLAST)}"
    targets = Bot(cast.players[0]).get(f"{path}&words=at+1&words=target+{cast.cy}")["targets"]
    assert [(one["fighter"], one["harm"] is None) for one in targets] == [(cast.foe, True), (cast.cy, False)]


def test_the_api_gives_a_fighter_s_abilities_and_conditions(cast, guide):
    teach(cast, cast.ana, **BLAST)
    poison(cast, guide)
    ana = Bot(cast.players[0]).table(cast.fight)["fighters"][0]
    assert [(each["name"], each["lasts"]) for each in ana["conditions"]] == [("Blighted", "3 rounds")]
    assert [(each["name"], each["uses"]) for each in ana["abilities"]] == [("Parry", 2), ("Power", 2)]
