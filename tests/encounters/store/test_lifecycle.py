import pytest
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from msgspec.structs import replace

from encounters import lifecycle, write
from encounters.models import Encounter, Entry, Participant, Receipt
from rules.commands.play import Act, EndTurn
from rules.commands.rulings import Adjust, Afflict, Change, Harm, Put, SetHold
from rules.commands.sheet import Acquire, Award, EditSheet
from rules.core.fighter import Build, Fighter
from rules.core.refusal import Refusal
from rules.engine import question
from rules.soundness import faults
from sheets.models import Armament, Character
from tests.factories import ArmamentFactory, BestiaryFactory, CampaignFactory, HeroFactory, UserFactory


def names(party, encounter):
    return [party.table(encounter).fighters[key].name for key in party.foes(encounter)]


def hurt(key, life):
    return Adjust(key, (Change("life", life),))


def test_copies_of_a_foe_are_their_own_and_keep_their_numbers(party):
    entry, fight = party.fighter(party.raider), party.fight(foes=3)
    first, second, third = party.foes(fight)
    party.rule(fight, hurt(second, 1))
    lifecycle.remove_fighters(party.guide, fight, [first, third])
    lifecycle.add_foes(party.guide, fight, party.raider, 1)
    assert names(party, fight) == ["Raider 2", "Raider 4"]
    assert [party.fighter(key).spent.life > 0 for key in party.foes(fight)] == [True, False]
    assert party.fighter(party.raider) == entry
    assert party.now.load(fight).names[first][0] == "Raider 1"


def test_a_lone_foe_has_no_number_and_disguises_are_numbered(party):
    made = party.prepare(foes=1)
    lifecycle.add_foes(party.guide, made, party.raider, 2, secrecy="disguised", alias="Pilgrim")
    assert names(party, made) == ["Raider", "Raider 2", "Raider 3"]
    assert [party.fighter(key).alias for key in party.foes(made)] == ["", "Pilgrim 1", "Pilgrim 2"]


def test_bad_foes_are_refused_and_leave_no_rows(party):
    made, theirs = party.prepare(), BestiaryFactory(campaign=CampaignFactory())
    rows = Character.objects.count()
    for entry, count in [(party.raider, 0), (party.raider, 199), (theirs.pk, 1), (party.warden, 1), ("²", 1)]:
        with pytest.raises(Refusal):
            lifecycle.add_foes(party.guide, made, entry, count)
    assert Character.objects.count() == rows


def test_adding_and_removing_fighters_leaves_the_turn_where_it_is(party):
    fight = party.fight()
    party.rule(fight, EndTurn())
    lifecycle.add_foes(party.guide, fight, party.raider, 3)
    lifecycle.remove_fighters(party.guide, fight, [party.warden])
    assert party.table(fight).turn == party.archer
    assert party.now.encounter_of(party.warden).encounter.is_camp


def test_removing_one_who_acts_holds_and_is_asked_leaves_a_sound_table(party):
    fight = party.fight()
    party.change(party.ann, typed_dice=True)
    party.rule(fight, Act(party.warden, "melee"), SetHold(party.warden, party.foes(fight)[0]))
    party.rule(fight, Afflict((party.warden,), "slowed", rounds=2))
    assert question(party.table(fight)).fighter == party.warden
    lifecycle.remove_fighters(party.guide, fight, [party.warden])
    table = party.table(fight)
    assert (table.turn, table.stack, table.holds, list(faults(table))) == (party.archer, [], [], [])
    assert party.fighter(party.warden).conditions == []


def test_damage_carries_over_into_an_encounter_that_was_prepared_earlier(party):
    later, fight = party.prepare(), party.fight()
    party.rule(fight, hurt(party.warden, 2), Afflict((party.warden,), "slowed", rounds=1))
    party.rule(later, Put(party.warden, 8))
    with pytest.raises(Refusal, match="Wren is in another fight"):
        lifecycle.begin(party.guide, later)
    lifecycle.end(party.guide, fight)
    lifecycle.begin(party.guide, later)
    warden = party.table(later).fighters[party.warden]
    assert (warden.current("life"), warden.passing.x) == (2, 8)


def test_a_prepared_encounter_changes_its_foes_but_never_its_heroes(party):
    made = party.prepare()
    foe = party.foes(made)[0]
    write.submit_for(party.guide, foe, EditSheet(foe, name="Grix"))
    assert names(party, made)[0] == "Grix"
    for command in (hurt(party.warden, 1), Harm((party.warden,), 3)):
        with pytest.raises(Refusal, match="only be placed"):
            party.rule(made, command)


def test_a_benched_hero_stays_behind(party):
    fight = party.prepare()
    party.change(Character(pk=party.archer), benched=True)
    lifecycle.begin(party.guide, fight)
    assert party.now.encounter_of(party.archer).encounter.is_camp
    with pytest.raises(Refusal, match="Ash is benched"):
        lifecycle.add_heroes(party.guide, fight, [party.archer])


def test_a_hero_moves_between_fights_and_is_never_in_two(party):
    one, other = party.fight([party.warden]), party.fight([party.archer])
    lifecycle.add_heroes(party.guide, other, [party.warden])
    assert party.warden not in party.table(one).fighters
    assert "leaves" in str(party.now.load(one).log[-1].events)
    assert party.warden in party.table(other).order
    with pytest.raises(IntegrityError):
        Participant.objects.create(encounter_id=one, character_id=party.warden)


def test_run_again_starts_from_the_plan_with_fresh_foes(party):
    fight = party.prepare()
    first, second = party.foes(fight)
    party.rule(fight, Put(first, 12), Afflict((first,), "slowed", "end", second))
    lifecycle.begin(party.guide, fight, roll=False)
    party.rule(fight, hurt(first, 1), Put(first, 0))
    lifecycle.remove_fighters(party.guide, fight, [second])
    lifecycle.end(party.guide, fight)
    again = lifecycle.run_again(party.guide, fight, "tap")
    assert lifecycle.run_again(party.guide, fight, "tap") == again
    table, (one, two) = party.table(again.pk), party.foes(again.pk)
    assert (names(party, again.pk), table.phase) == (["Raider 1", "Raider 2"], "prepared")
    assert table.order == [party.warden, party.archer, one, two]
    fresh = table.fighters[one]
    assert (fresh.spent.life, fresh.passing.x, fresh.conditions[0].fighter) == (0, 12, two)


def test_deleting_an_encounter_takes_its_foes_and_spares_its_heroes(party):
    fight = party.fight()
    with pytest.raises(Refusal, match="End this fight"):
        lifecycle.delete_encounter(party.guide, fight)
    lifecycle.end(party.guide, fight)
    lifecycle.delete_encounter(party.guide, fight)
    assert [row.name for row in party.campaign.characters.all()] == ["Wren", "Ash"]


def test_deleting_a_campaign_takes_all_of_its_play(party):
    own = ArmamentFactory(campaign=party.campaign)
    write.submit(party.guide, party.fight(), Acquire(party.warden, own.to_rules()), "tap")
    party.campaign.delete()
    assert not any(model.objects.exists() for model in (Encounter, Entry, Participant, Receipt))


def test_staging_is_the_guides(party):
    made = party.prepare()
    for call, *arguments in [
        (lifecycle.create_encounter, "Mine"),
        (lifecycle.add_heroes, made, [party.warden]),
        (lifecycle.add_foes, made, party.raider, 1),
        (lifecycle.remove_fighters, made, [party.warden]),
        (lifecycle.rest, [party.warden, party.archer], "rest"),
        (lifecycle.change_rules, "braces", False, {}),
        (lifecycle.create_character, Fighter(id="", name="Pet"), "bestiary"),
        *((call, made) for call in (lifecycle.begin, lifecycle.end, lifecycle.pause, lifecycle.resume)),
        *((call, made) for call in (lifecycle.run_again, lifecycle.delete_encounter)),
    ]:
        with pytest.raises(PermissionDenied):
            call(party.ann, *arguments)


def test_only_this_campaigns_heroes_are_added_or_rested(party):
    fight = party.fight()
    with pytest.raises(Refusal, match="campaign’s heroes"):
        lifecycle.add_heroes(party.guide, fight, [HeroFactory().pk])
    with pytest.raises(Refusal, match="Wren is in a fight"):
        lifecycle.rest(party.guide, [party.warden], "rest")


def test_a_player_creates_one_hero_of_their_own_from_the_catalog(party):
    fighter = replace(party.fighter(party.warden), name="Cal")
    retired = fighter.give(ArmamentFactory(retired=True).to_rules())
    made = {
        lifecycle.create_character(party.ann, fighter, command_id="tap", player=party.bo) for _ in range(2)
    }
    (row,) = made
    assert row.player == party.ann
    assert list(row.to_fighter().armaments) == [key for key in fighter.armaments if key != retired.key]
    with pytest.raises(Refusal, match="Life must be"):
        lifecycle.create_character(party.ann, Fighter(id="", name="Giant", build=Build(life=10**12)))


def test_house_numbers_change_at_any_time_and_the_rule_set_between_fights(party):
    fight = party.fight()
    lifecycle.pause(party.guide, fight)
    lifecycle.change_rules(party.guide, "combined", False, {"band": 3, "wound_table": [1, 2]})
    assert party.table(fight).rules.house.wound_table == (1, 2)
    with pytest.raises(Refusal, match="running or paused"):
        lifecycle.change_rules(party.guide, "braces", False, {})
    with pytest.raises(Refusal, match="from 1 to 30"):
        lifecycle.change_rules(party.guide, "combined", False, {"band": 0})
    party.rule(fight, hurt(party.warden, 2))
    lifecycle.end(party.guide, fight)
    before = party.fighter(party.warden)
    lifecycle.change_rules(party.guide, "exchanges", True, {})
    assert (party.now.rules.name, party.fighter(party.warden)) == ("exchanges", before)


def test_the_admin_shows_encounters_and_cannot_change_them(party, client):
    fight = party.fight()
    client.force_login(
        UserFactory(is_staff=True, is_superuser=True), "django.contrib.auth.backends.ModelBackend"
    )
    for model, key in (("encounter", fight), ("entry", Entry.objects.last().pk)):
        assert b"The ford" in client.get(f"/admin/encounters/{model}/").content
        assert client.get(f"/admin/encounters/{model}/{key}/change/").status_code == 200
        assert client.post(f"/admin/encounters/{model}/{key}/change/").status_code == 403


class TestCatalogEdits:
    def test_an_edit_reaches_every_table_and_leaves_undo_alone(self, committed):
        party = committed
        fight, later = party.fight(), party.prepare()
        party.rule(fight, Award((party.warden,), 1))
        for armament in Armament.objects.all():
            armament.hands, armament.damage = 2, 42
            armament.save()
        for encounter in (fight, later):
            table = party.table(encounter)
            assert not list(faults(table))
            assert {c.armament.damage for f in table.fighters.values() for c in f.armaments.values()} == {42}
        party.undo(fight)
        assert party.fighter(party.warden).experience == 0

    def test_a_retired_entry_breaks_neither_a_sheet_nor_an_action_under_way(self, party):
        fight = party.fight()
        party.change(party.ann, typed_dice=True)
        party.rule(fight, Act(party.warden, "melee"))
        asked, sheet = question(party.table(fight)), party.fighter(party.warden)
        for armament in Armament.objects.all():
            armament.retired = True
            armament.save()
        assert (question(party.table(fight)), party.fighter(party.warden)) == (asked, sheet)
        write.roll_for(party.ann, fight, asked.ticket)
        assert party.now.load(fight).undo.rolled
