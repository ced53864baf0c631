"""Abilities, conditions, items, the stash and sheet fields in exports."""

import json

import pytest
from django.urls import reverse

from encounters import lifecycle, read, write
from encounters.transfer.characters import import_character
from encounters.transfer.exporting import campaign_file, character_file
from encounters.transfer.reading import Unreadable
from rules.commands.belongings import Receive, SetCoin, SetCounter, SetItem, SetSkill
from rules.commands.play import Act, Answer
from rules.commands.rulings import Afflict
from rules.commands.sheet import Learn
from rules.core import ability
from rules.engine import question
from rules.items.goods import Goods
from sheets.models import Character, Condition, Item, Member, Stashed, Technique
from tests.encounters.homebrew import entry, field
from tests.encounters.transfer.saga import copy_of, latest_fight, unnumbered
from tests.factories import GuideFactory


@pytest.fixture
def brewed(saga):
    campaign, wren = saga.campaign, saga.warden
    field(campaign, "skill", "Herb lore")
    field(campaign, "counter", "Pluck", maximum=5, refill="never")
    field(campaign, "text", "Oath", retired=True)
    saga.chill = entry(Condition, campaign, "Test chill", passive={"movement": -2})
    saga.fever = entry(
        Condition, campaign, "Test fever", when="turn-end", effects=[{"condition": saga.chill.slug}]
    )
    saga.hex = entry(
        Technique,
        campaign,
        "Test hex",
        cost={"pluck": 1},
        targets={"who": "any", "range": "any"},
        resist={"check": "herb-lore"},
        effects=[{"harm": "1d4"}, {"condition": saga.fever.slug}],
    )
    saga.charm = entry(Item, campaign, "Test charm", price=9, passive={"immune": [saga.chill.slug]})
    saga.rule(
        saga.camp,
        Learn(wren, saga.hex.to_rules(), 2),
        SetItem(wren, saga.charm.to_rules(), 2),
        SetItem(wren, ability.Item(slug="", name="Odd key"), 1),
        Act(wren, "put-on", (f"item {saga.charm.slug}",)),
        SetCoin(wren, 900_001),
        SetSkill(wren, "herb-lore", 3),
        SetCounter(wren, "pluck", 2, 4),
        Afflict((wren,), saga.fever.slug, listed=True),
        Receive(Goods(amount=999_999)),
        Receive(Goods(item=saga.charm.to_rules())),
        Act(wren, "stash", (f"with {saga.blade.slug}",)),
    )
    saga.change(Character(pk=wren), calling="Warden", bonds="**Ash**", texts={"oath": "Never again"})
    return saga


def pause_at_the_hex(saga):
    saga.type_dice()
    fight = saga.fight()
    saga.rule(fight, Act(saga.warden, f"ability-{saga.hex.slug}", (f"target {saga.foes(fight)[0]}",)))
    lifecycle.pause(saga.guide, fight)


def wren_file(saga):
    return character_file(Character.objects.get(pk=saga.warden))


def test_a_campaign_comes_back_whole(brewed):
    pause_at_the_hex(brewed)
    original = brewed.file()
    guide = copy_of(original)
    assert unnumbered(campaign_file(guide)) == unnumbered(original)
    assert f"-c{brewed.campaign.pk}".encode() + b'"' not in campaign_file(guide).replace(
        brewed.blade.slug.encode(), b""
    )
    assert Stashed.objects.filter(campaign=guide.campaign).count() == 2


def test_prices_and_a_waiting_request_follow_the_campaign(brewed):
    ward = entry(Technique, None, "Test ward", passive={"armor": 1})
    brewed.change(brewed.campaign, builds_locked=True, takes_requests=True, prices={"rank": 7})
    ann = Member.objects.get(pk=brewed.ann.pk)
    write.submit(ann, brewed.camp, Learn(brewed.warden, ward.to_rules(), 1))
    content = brewed.file()
    ward.delete()
    campaign = copy_of(content).campaign
    assert (campaign.by_request, campaign.prices) == (True, {"rank": 7})
    (asked,) = campaign.characters.get(name="Wren").request
    assert asked["key"] == campaign.techniques.get(name="Test ward").slug


def test_a_paused_ability_lands_the_copys_own_condition(brewed):
    pause_at_the_hex(brewed)
    guide = copy_of(brewed.file())
    fight = latest_fight(guide)
    while asked := question(table := read.snapshot(guide.campaign_id).load(fight).table):
        write.submit(guide, fight, Answer(asked.fighter, faces=(1,) * len(asked.dice)))
    foe = next(each for each in table.fighters.values() if each.side == "foes")
    assert [each.entry for each in foe.conditions] == [guide.campaign.conditions.get(name="Test fever").slug]


def test_a_character_brings_all_that_their_abilities_name(brewed):
    guide = GuideFactory()
    field(guide.campaign, "skill", "herb LORE", slug="simples")
    made, added = import_character(guide, wren_file(brewed))
    assert {"Pluck", "Oath", "Test chill", "Test fever", "Test hex", "Test charm"} <= set(added)
    assert (made.skills["simples"], made.texts, made.calling) == (3, {"oath": "Never again"}, "Warden")
    workings = guide.campaign.techniques.get(name="Test hex").to_rules().ability
    assert workings.resist.check == "simples"
    assert workings.effects[1].condition == made.conditions[0]["entry"] != brewed.fever.slug


def test_a_player_imports_their_own_export_and_adds_nothing(brewed):
    made, added = import_character(brewed.ann, wren_file(brewed))
    ours, theirs = made.to_fighter(), brewed.fighter(brewed.warden)
    assert not added
    assert (ours.items, ours.counters, ours.conditions) == (theirs.items, theirs.counters, theirs.conditions)


def test_an_entry_that_names_a_changed_condition_is_copied_too(brewed):
    content = wren_file(brewed)
    brewed.change(brewed.chill, lasting=True)
    assert set(import_character(brewed.guide, content)[1]) == {
        *("Test chill", "Test fever", "Test hex", "Test charm")
    }


def test_a8_a_players_export_has_no_entry_for_the_guide_alone(brewed, client):
    for row in (brewed.hex, brewed.fever, brewed.charm):
        brewed.change(row, guide_only=True)
    url = reverse("export-character", args=[brewed.campaign.pk, brewed.warden])
    for member, shown in ((brewed.ann, False), (brewed.guide, True)):
        client.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
        text = client.get(url).text.lower()
        assert "odd key" in text
        assert [word in text for word in ("hex", "fever", "test charm")] == [shown] * 3


def test_a8_a_player_cannot_import_their_way_to_a_secret_entry(brewed):
    brewed.change(brewed.hex, guide_only=True)
    with pytest.raises(Unreadable, match="has no Test hex"):
        import_character(brewed.ann, wren_file(brewed))


def stash(data):
    return next(each for each in data["encounters"] if each["status"] == "camp")["state"]["stash"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: stash(data).update(coin=-1), "coin"),
        (lambda data: stash(data).update(owned=[]), "does not match"),
        (lambda data: stash(data).pop("carried"), "must have just"),
        (lambda data: data["sheet_fields"][0].update(slug="will"), "already use"),
        (lambda data: data["sheet_fields"].append(data["sheet_fields"][0]), "same slug"),
        (lambda data: data["conditions"][0].update(ability={"action": "small"}), "no such key"),
        (lambda data: [each.update(price=1) for each in data["items"]], "only a name"),
        (lambda data: data["characters"][0].update(texts={"oath": "x" * 20_001}), "at most 20,000"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(brewed, damage, cause):
    data = json.loads(brewed.file())
    damage(data)
    with pytest.raises(Unreadable, match=cause):
        copy_of(json.dumps(data).encode())
