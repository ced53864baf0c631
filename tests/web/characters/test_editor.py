import pytest

from encounters import lifecycle
from encounters.read import snapshot
from sheets.models import Armament, Campaign, Character
from tests.factories import ArmamentFactory, CampaignFactory
from tests.web.visitor import form_with, text, toast
from web.characters import pickers


def opened(visitor, character):
    return form_with(visitor.see("edit-character", character), "initial-name")


def now(character):
    return Character.objects.get(pk=character.pk).to_fighter()


def test_two_peoples_edits_both_land(guide, player, hero):
    theirs, mine = opened(guide, hero), opened(player, hero)
    guide.send("edit-character", hero, **theirs | {"strength": 6, "guard_override": 12})
    player.send("edit-character", hero, **mine | {"agility": 5, "name": "Kestrel  Vane"})
    fighter = now(hero)
    assert (fighter.build.strength, fighter.build.guard_override, fighter.build.agility) == (6, 12, 5)
    assert fighter.name == "Kestrel Vane"


def test_an_edit_of_the_same_field_is_refused_until_it_is_saved_again(guide, player, hero):
    theirs, mine = opened(guide, hero), opened(player, hero)
    guide.send("edit-character", hero, **theirs | {"strength": 6})
    refused = player.send("edit-character", hero, **mine | {"strength": 4, "will": 1})
    assert "it is now “6”" in text(refused)
    assert (now(hero).build.strength, now(hero).build.will) == (6, 4)
    player.send("edit-character", hero, **form_with(refused, "initial-name"))
    assert (now(hero).build.strength, now(hero).build.will) == (4, 1)


@pytest.mark.parametrize("rule_set", ["combined", "braces", "exchanges"])
def test_saving_loses_nothing_that_the_form_hides(campaign, player, hero, rule_set):
    Campaign.objects.filter(pk=campaign.pk).update(rule_set=rule_set)
    Character.objects.filter(pk=hero.pk).update(brace_die=12, md=2, stamina_override=0)
    before = now(hero)
    assert player.send("edit-character", hero, **opened(player, hero)).status_code == 302
    assert now(hero) == before
    assert snapshot(campaign.pk).camp.undo is None
    assert "Arming sword" in text(player.see("print-character", hero))


def test_a_preview_saves_nothing_and_survives_a_bad_number(player, hero):
    preview = player.send(
        "edit-character", hero, **opened(player, hero) | {"will": 9, "strength": "x"}, preview=1
    )
    assert "<dd>12 <small>Brace d12" in text(preview)
    assert now(hero).build.will == 4


def test_locked_builds_hold_for_a_player_but_not_for_the_guide(campaign, guide, player, hero):
    stale = opened(player, hero)
    Campaign.objects.filter(pk=campaign.pk).update(builds_locked=True)
    assert "locked builds while" in text(player.send("edit-character", hero, **stale | {"agility": 9}))
    assert player.send("change-gear", hero, do="rank", key="parry", number=5).status_code == 409
    form = opened(player, hero)
    assert "agility" not in form
    player.send("edit-character", hero, **form | {"name": "Kestrel"})
    guide.send("edit-character", hero, **opened(guide, hero) | {"will": 7})
    assert (now(hero).name, now(hero).build.agility, now(hero).build.will) == ("Kestrel", 2, 7)


def test_gear_is_added_counted_and_discarded(player, hero):
    for data in (
        {"do": "acquire", "key": "bow", "command_id": "twice"},
        {"do": "acquire", "key": "bow", "command_id": "twice"},
        {"do": "ammo", "key": "bow", "number": 3},
        {"do": "discard", "key": "dagger"},
        {"do": "learn", "key": "breach"},
        {"do": "rank", "key": "breach", "number": 3},
        {"do": "forget", "key": "parry"},
    ):
        assert player.send("change-gear", hero, **data).status_code == 200
    fighter = now(hero)
    assert {key: each.ammo for key, each in fighter.armaments.items()} == {
        "arming-sword": 0,
        "shield": 0,
        "bow": 3,
    }
    assert {slug: each.rank for slug, each in fighter.techniques.items()} == {
        "brace-reaction": 2,
        "breach": 3,
    }


def test_bad_gear_changes_nothing(player, hero):
    foreign, before = ArmamentFactory(campaign=CampaignFactory()), now(hero)
    for data, status in (
        ({"do": "acquire", "key": foreign.slug}, 409),
        ({"do": "learn", "key": ""}, 409),
        ({"do": "ammo", "key": "dagger", "number": "-1"}, 409),
        ({"do": "rank", "key": "parry", "number": "0"}, 409),
        ({"do": "forget", "key": "breach"}, 409),
        ({"do": "stow", "key": "shield"}, 403),
        ({"do": "polish"}, 400),
    ):
        assert player.send("change-gear", hero, **data).status_code == status, data
    assert now(hero) == before


def test_a_huge_catalog_is_searched_instead_of_listed(player, hero):
    Armament.objects.bulk_create(Armament(slug=f"pike-{n}", name=f"Pike {n}") for n in range(pickers.SHOWN))
    last = f"Pike {pickers.SHOWN - 1}"
    page = text(player.see("edit-character", hero))
    assert "Search armaments" in page and "Greatsword" in page and last not in page
    assert last in text(player.see("change-gear", hero, kind="armament", q=last.lower()))


@pytest.mark.parametrize("begun", [False, True])
def test_a_foe_is_edited_without_its_bestiary_entry(guide, ambush, raider, begun):
    if begun:
        lifecycle.begin(guide.member, ambush.pk)
    before = now(raider)
    form = opened(guide, ambush.foe) | {"ad": 9, "temperament": "grappler", "survives": "on"}
    guide.send("edit-character", ambush.foe, **form)
    foe = now(ambush.foe)
    assert (foe.build.ad, foe.temperament, foe.build.survives) == (9, "grappler", True)
    assert now(raider) == before


def test_a_hero_is_duplicated_archived_and_restored(player, hero):
    Character.objects.filter(pk=hero.pk).update(notes="Owes money.", spent_stamina=2)
    player.send("keep-character", hero, do="duplicate")
    copy = player.member.heroes.get(name="Warden (copy)")
    assert (copy.notes, now(copy).armaments) == ("Owes money.", now(hero).armaments)
    assert copy.spent_stamina == 0
    player.send("keep-character", copy, do="archive")
    assert [card.character for card in player.see("party").context["cards"]] == [hero]
    assert "Restore it" in text(player.see("edit-character", copy))
    player.send("keep-character", copy, do="restore")
    assert len(player.see("party").context["cards"]) == 2


def test_a_hero_in_a_fight_or_on_loan_cannot_be_archived(guide, player, teammate, hero, ambush):
    lifecycle.begin(guide.member, ambush.pk)
    assert "is in a fight" in toast(player.send("keep-character", hero, do="archive"))
    Character.objects.filter(pk=hero.pk).update(lent_to=teammate.member)
    assert teammate.send("keep-character", hero, do="archive").status_code == 403
    assert not Character.objects.get(pk=hero.pk).archived


def test_changes_list_advances_but_not_play_or_what_was_undone(campaign, guide, player, hero):
    player.send("edit-character", hero, **opened(player, hero) | {"agility": 3, "brace_die": 6})
    player.send("change-gear", hero, do="rank", key="parry", number=3)
    player.send("change-gear", hero, do="discard", key="dagger")
    guide.send("change-gear", hero, do="stow", key="shield")
    guide.send("call-party", do="award", heroes=hero.pk, experience=5)
    player.send("change-gear", hero, do="acquire", key="maul")
    guide.send("call-party", do="undo", entry=snapshot(campaign.pk).camp.undo.id)
    advances = guide.see("character-changes", hero).context["advances"]
    assert [(each.by, sorted(each.changes)) for each in advances] == [
        ("Gale", ["Experience 0 → 5"]),
        ("Pia", ["Discarded: Dagger"]),
        ("Pia", ["Parry Rank 2 → 3"]),
        ("Pia", ["Agility 2 → 3", "Brace Die derived → d6"]),
    ]


@pytest.mark.parametrize(("rule_set", "shown"), [("combined", True), ("braces", False)])
def test_the_editor_lists_a_technique_only_where_it_works(campaign, player, hero, rule_set, shown):
    Campaign.objects.filter(pk=campaign.pk).update(rule_set=rule_set)
    assert ("Forget Parry" in text(player.see("edit-character", hero))) is shown
