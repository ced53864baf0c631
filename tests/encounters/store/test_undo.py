import pytest
from django.core.exceptions import PermissionDenied

from encounters import lifecycle, read, write
from encounters.models import Encounter, Entry
from encounters.store import formats
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Adjust, Afflict, Change, Put, SetHold
from rules.commands.scene import Paint, SetMode
from rules.commands.sheet import Acquire, Award, EditSheet, SetArmament
from rules.core.refusal import Refusal
from rules.engine import question
from sheets.models import Character
from tests.factories import ArmamentFactory


def hurt(key, life):
    return Adjust(key, (Change("life", life),))


def test_undo_restores_pools_uses_armaments_holds_and_durations(party):
    fight = party.fight()
    before, warden = party.stored(), party.fighter(party.warden)
    party.rule(
        fight,
        Adjust(party.warden, (Change("life", 1), Change(f"uses {next(iter(warden.techniques))}", 0))),
        SetArmament(party.warden, next(iter(warden.armaments)), discard=True),
        SetHold(party.warden, party.foes(fight)[0]),
        Afflict((party.archer,), "slowed", rounds=2),
    )
    assert party.stored() != before
    party.undo(fight)
    assert party.stored() == before


def test_redo_gives_the_same_dice_and_the_log_marks_what_was_undone(party):
    party.rule(party.camp, FreeRoll("20d100"))
    rolled = party.now.camp.log[-1]
    party.undo(party.camp)
    assert [entry.undone for entry in party.now.camp.log] == [True]
    party.redo(party.camp)
    assert party.now.camp.log == [rolled]


def test_a_new_command_ends_redo_but_the_undone_step_stays_in_the_log(party):
    party.rule(party.camp, Award((party.warden,), 1))
    party.undo(party.camp)
    party.rule(party.camp, Award((party.warden,), 2))
    with pytest.raises(Refusal, match="nothing to redo"):
        party.redo(party.camp)
    assert [entry.undone for entry in read.full_log(party.now.camp.encounter)] == [True, False]


def test_two_guides_pressing_undo_take_back_one_step(party):
    party.rule(party.camp, Award((party.warden,), 1))
    party.rule(party.camp, Award((party.warden,), 2))
    seen = party.now.camp.undo.id
    write.undo(party.guide, party.camp, seen, "one")
    write.undo(party.guide, party.camp, seen, "one")
    with pytest.raises(Refusal, match="happened since"):
        write.undo(party.guide, party.camp, seen, "two")
    assert party.fighter(party.warden).experience == 1


@pytest.mark.slow
def test_undo_reaches_past_the_recent_log(party):
    for _ in range(45):
        party.rule(party.camp, Award((party.warden,), 1))
    for _ in range(45):
        party.undo(party.camp)
    assert party.fighter(party.warden).experience == 0
    assert (len(party.now.camp.log), party.now.camp.undo) == (40, None)


def test_a_rest_of_the_party_is_one_step(party):
    party.rule(party.camp, hurt(party.warden, 1), hurt(party.archer, 1))
    before = party.stored()
    lifecycle.rest(party.guide, [party.warden, party.archer], "downtime")
    assert party.fighter(party.archer).spent.life == 0
    party.undo(party.camp)
    assert party.stored() == before


def test_a_form_for_an_undone_question_does_not_answer_the_next(party):
    party.change(party.guide, typed_dice=True)
    party.rule(party.camp, FreeRoll("d6"))
    old = question(party.now.camp.table).ticket
    party.undo(party.camp)
    party.rule(party.camp, FreeRoll("d8"))
    with pytest.raises(Refusal, match="no longer open"):
        party.rule(party.camp, Answer("", faces=(3,), ticket=old))


def test_it_is_refused_where_the_same_field_changed_elsewhere(party):
    fight = party.fight()
    party.rule(fight, hurt(party.warden, 2))
    lifecycle.end(party.guide, fight)
    party.rule(party.camp, hurt(party.warden, 3), Award((party.archer,), 5))
    party.undo(fight)
    with pytest.raises(Refusal, match="Wren’s Life changed elsewhere"):
        party.undo(fight)
    assert party.fighter(party.archer).experience == 5


def test_a_hero_is_never_pulled_out_of_a_later_fight(party):
    party.rule(party.camp, Award((party.warden,), 1))
    first = party.fight()
    lifecycle.end(party.guide, first)
    party.fight([party.warden])
    for encounter in (first, party.camp):
        with pytest.raises(Refusal, match="Wren is now in another fight"):
            party.undo(encounter)


def test_a_move_between_fights_is_undone_in_both(party):
    one, other = party.fight([party.warden]), party.fight([party.archer])
    party.rule(one, SetHold(party.warden, party.foes(one)[0]))
    before = party.stored()
    lifecycle.add_heroes(party.guide, other, [party.warden])
    with pytest.raises(Refusal, match="done elsewhere"):
        party.undo(one)
    party.undo(other)
    assert party.stored() == before


def test_it_is_refused_when_a_catalog_entry_is_gone(party):
    blade = ArmamentFactory()
    party.rule(party.camp, Acquire(party.warden, blade.to_rules()))
    party.rule(party.camp, SetArmament(party.warden, blade.slug, discard=True))
    blade.delete()
    with pytest.raises(Refusal, match="gone from the catalog"):
        party.undo(party.camp)


def test_it_is_refused_when_the_result_would_be_unsound(party):
    hero = str(Character.objects.create(campaign=party.campaign, name="Cal").pk)
    blade, club = ArmamentFactory.create_batch(2)
    party.rule(party.camp, Acquire(hero, blade.to_rules()), Acquire(hero, club.to_rules()))
    party.rule(party.camp, SetArmament(hero, club.slug, carry="stowed"))
    blade.hands = 2
    blade.save()
    with pytest.raises(Refusal, match="more than two hands"):
        party.undo(party.camp)


def test_a_fight_is_not_resumed_under_another_rule_set(party):
    fight = party.fight()
    lifecycle.end(party.guide, fight)
    lifecycle.change_rules(party.guide, "braces", False, {})
    with pytest.raises(Refusal, match="another rule set"):
        party.undo(fight)


def test_a_map_is_not_copied_into_entries_that_leave_it_alone(party):
    fight = party.fight()
    party.rule(fight, SetMode("tactical"), Paint(((3, 3),), "blocked"))
    party.rule(fight, Put(party.warden, 10, 10))
    assert list(Entry.objects.last().changes["encounters"][str(fight)]) == [f"passing/{party.warden}"]


def test_state_and_journal_stored_in_an_older_format_are_upgraded(party, monkeypatch):
    fight = party.fight(foes=1)
    party.rule(fight, EndTurn())
    encounter, entry = Encounter.objects.get(pk=fight), Entry.objects.last()
    for records in (encounter.state, entry.changes["encounters"][str(fight)]):
        records["whose"] = records.pop("turn")
    encounter.save()
    entry.save()

    def rename(records):
        return {"turn" if path == "whose" else path: value for path, value in records.items()}

    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, formats.Upgrade(records=rename)])
    assert party.table(fight).turn == party.archer
    party.undo(fight)
    assert party.table(fight).turn == party.warden
    assert Encounter.objects.get(pk=fight).state["version"] == formats.current()


class TestTakingBack:
    def test_a_player_takes_back_their_own_action(self, party):
        fight = party.fight()
        before = party.stored()
        write.submit(party.ann, fight, Act(party.warden, "move", ("by 3",)))
        loaded = party.now.load(fight)
        assert (loaded.take_back(party.ann).label, loaded.take_back(party.bo)) == ("Move", None)
        write.take_back(party.ann, fight, loaded.undo.id)
        assert party.stored() == before

    def test_until_a_die_is_rolled(self, party):
        write.submit(party.ann, party.camp, FreeRoll("d6", party.warden))
        with pytest.raises(Refusal, match="too late"):
            write.take_back(party.ann, party.camp, None)

    def test_or_someone_else_has_acted(self, party):
        fight = party.fight()
        write.submit(party.ann, fight, EndTurn(party.warden))
        write.submit(party.bo, fight, Act(party.archer, "move", ("by 3",)))
        with pytest.raises(Refusal, match="too late"):
            write.take_back(party.ann, fight, None)

    def test_or_a_fight_has_come_between(self, party):
        write.submit(party.ann, party.camp, EditSheet(party.warden, {"will": 0}))
        lifecycle.end(party.guide, party.fight())
        with pytest.raises(Refusal, match="too late"):
            write.take_back(party.ann, party.camp, None)

    def test_it_is_no_way_round_locked_builds(self, party):
        write.submit(party.ann, party.camp, EditSheet(party.warden, {"will": 0}))
        party.change(party.campaign, builds_locked=True)
        with pytest.raises(Refusal, match="locked builds"):
            write.take_back(party.ann, party.camp, None)

    @pytest.mark.parametrize("rewind", [write.undo, write.redo])
    def test_undo_and_redo_are_the_guides(self, party, rewind):
        with pytest.raises(PermissionDenied):
            rewind(party.ann, party.camp, None)
