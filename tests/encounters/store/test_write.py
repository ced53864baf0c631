from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.http import Http404
from msgspec.structs import replace

from encounters import lifecycle, write
from encounters.store import cache
from encounters.store.draft import throw
from rules.commands.encounter import Join
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Adjust, Afflict, Change, Harm
from rules.commands.sheet import Acquire, Award, EditSheet, Learn
from rules.core.refusal import Refusal
from rules.engine import question
from sheets.models import Character, Member
from tests.encounters.store.party import Party
from tests.factories import ArmamentFactory, CampaignFactory, GuideFactory, TechniqueFactory, UserFactory


def at_once(*jobs):
    def run(job):
        try:
            return job()
        except Refusal as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(run, jobs))


def test_a_repeat_acts_once_even_after_an_undo(party):
    for _ in range(2):
        write.submit(party.guide, party.camp, Award((party.warden,), 5), "tap")
    assert party.fighter(party.warden).experience == 5
    party.undo(party.camp)
    write.submit(party.guide, party.camp, Award((party.warden,), 5), "tap")
    assert party.fighter(party.warden).experience == 0


def test_a_refusal_changes_nothing_and_does_not_use_up_its_id(party):
    before = party.stored()
    with pytest.raises(Refusal):
        write.submit(party.guide, party.camp, [Award((party.warden,), 5), EndTurn()], "tap")
    assert party.stored() == before
    write.submit(party.guide, party.camp, Award((party.warden,), 5), "tap")
    assert party.fighter(party.warden).experience == 5


def test_simultaneous_commands_all_land_and_repeats_do_not(committed):
    party, camp = committed, committed.camp
    award = Award((party.warden,), 1)
    at_once(*(lambda n=n: write.submit(party.guide, camp, award, f"tap {n // 2}") for n in range(40)))
    assert party.fighter(party.warden).experience == party.now.fighters[party.warden].experience == 20


def test_two_people_ending_a_turn_skip_nobody(committed):
    party, fight = committed, committed.fight()
    serial = party.table(fight).serial
    said = at_once(
        lambda: write.submit(party.guide, fight, EndTurn(turn=serial)),
        lambda: write.submit(party.ann, fight, EndTurn(party.warden, serial)),
    )
    assert set(said) == {None, "That was for a turn that is over."}
    assert party.table(fight).turn == party.archer


def test_simultaneous_edits_both_land_or_one_says_why(committed):
    party, camp, life = committed, committed.camp, committed.fighter(committed.warden).current("life")
    said = at_once(
        lambda: write.submit(party.ann, camp, EditSheet(party.warden, {"will": 7})),
        lambda: party.rule(camp, EditSheet(party.warden, {"agility": 7})),
        *(lambda n=n: party.rule(camp, Adjust(party.warden, (Change("life", n, life),))) for n in (1, 2)),
    )
    build = party.fighter(party.warden).build
    assert (build.will, build.agility) == (7, 7)
    assert ["meanwhile" in reason for reason in said if reason] == [True]


def test_a_rolled_back_change_is_never_shown(committed):
    party = committed
    with transaction.atomic():
        party.rule(party.camp, Award((party.warden,), 5))
        transaction.set_rollback(True)
    lifecycle.touch(party.campaign.pk)
    assert party.now.fighters[party.warden].experience == 0


def test_a_restart_resumes_at_the_open_question(committed):
    party, fight = committed, committed.fight()
    party.change(party.ann, typed_dice=True)
    write.submit(party.ann, fight, Act(party.warden, "melee"))
    asked = question(party.table(fight))
    cache.clear()
    assert asked
    assert question(party.table(fight)) == asked
    write.submit(party.ann, fight, Answer(party.warden, faces=asked.dice, ticket=asked.ticket))
    assert question(party.table(fight)) != asked


def test_submit_with_plays_until_it_has_no_command_as_one_step(party):
    fight = party.fight()
    write.submit_with(party.guide, fight, lambda table: EndTurn() if table.round == 1 else None)
    assert party.table(fight).round == 2
    party.undo(fight)
    assert (party.table(fight).round, party.table(fight).turn) == (1, party.warden)


@pytest.mark.parametrize("name", ["Bell\x07", "Half\ud800", "Nul\0"])
def test_a_name_that_cannot_be_stored_is_refused(party, name):
    with pytest.raises(Refusal):
        party.rule(party.camp, EditSheet(party.warden, name=name))


@pytest.mark.parametrize("command_id", ["x" * 101, "a\0", "\ud800"])
def test_a_bad_command_id_is_refused(party, command_id):
    with pytest.raises(Refusal, match="printable"):
        write.submit(party.guide, party.camp, Award((party.warden,), 1), command_id)


class TestDice:
    def waits(self, party, member, fighter=""):
        write.submit(member, party.camp, FreeRoll("d6", fighter))
        return bool(party.now.camp.table.stack)

    def test_the_app_throws_every_face_and_no_other(self):
        assert {throw(4) for _ in range(300)} == {1, 2, 3, 4}

    def test_the_app_rolls_in_the_same_step(self, party):
        assert not self.waits(party, party.ann, party.warden)
        assert [entry.rolled for entry in party.now.camp.log] == [True]

    def test_a_borrower_rolls_their_own_way(self, party):
        party.change(party.ann, typed_dice=True)
        party.change(Character(pk=party.warden), lent_to=party.bo)
        assert not self.waits(party, party.bo, party.warden)

    def test_the_acting_guide_rolls_for_the_unclaimed(self, party):
        second, stray = GuideFactory(campaign=party.campaign, typed_dice=True), party.hero("warden", "Cal")
        assert not self.waits(party, party.guide, stray)
        assert self.waits(party, second, stray)

    def test_the_first_guide_rolls_for_a_foe_when_a_player_acts(self, party):
        fight = party.fight([party.warden], foes=1)
        (foe,) = party.foes(fight)
        party.change(party.ann, typed_dice=True)
        party.change(party.guide, typed_dice=True)
        party.rule(fight, FreeRoll("d6", foe))
        write.submit(party.ann, fight, EditSheet(party.warden, name="Wren the Bold"))
        assert question(party.table(fight)).fighter == foe

    def test_typed_dice_take_every_face_and_nothing_else(self, party):
        party.change(party.ann, typed_dice=True)
        for face in range(1, 7):
            assert self.waits(party, party.ann, party.warden)
            with pytest.raises(Refusal, match="1 to 6"):
                write.submit(party.ann, party.camp, Answer(party.warden, faces=(face + 6,)))
            write.submit(party.ann, party.camp, Answer(party.warden, faces=(face,)))

    def test_one_who_types_may_let_the_app_roll(self, party):
        party.change(party.ann, typed_dice=True)
        assert self.waits(party, party.ann, party.warden)
        ticket = question(party.now.camp.table).ticket
        with pytest.raises(PermissionDenied):
            write.roll_for(party.bo, party.camp, ticket)
        write.roll_for(party.ann, party.camp, ticket)
        with pytest.raises(Refusal, match="no longer open"):
            write.roll_for(party.ann, party.camp, ticket)


class TestPermissions:
    def test_a_hidden_foe_another_hero_and_nobody_get_the_same_answer(self, party):
        fight = party.fight(secrecy="hidden")
        said = set()
        for key in (party.foes(fight)[0], party.archer, "999999", "x"):
            for submit, where in ((write.submit, fight), (write.submit_for, key)):
                with pytest.raises(PermissionDenied) as denied:
                    submit(party.ann, where, EndTurn(key))
                said.add(str(denied.value))
        assert len(said) == 1

    def test_rulings_are_the_guides(self, party):
        with pytest.raises(PermissionDenied):
            write.submit(party.ann, party.camp, Afflict((party.warden,), "prone"))

    @pytest.mark.parametrize("loss", ["removed", "moved", "demoted"])
    def test_the_seat_is_read_again_inside_the_lock(self, party, loss):
        seat = Member.objects.filter(pk=party.guide.pk)
        if loss == "removed":
            seat.delete()
        else:
            seat.update(**({"user": UserFactory()} if loss == "moved" else {"role": "player"}))
        with pytest.raises(PermissionDenied):
            party.rule(party.camp, Award((party.warden,), 1))

    def test_another_campaigns_tables_and_foes_do_not_exist(self, party):
        other = Party()
        theirs = other.prepare()
        for encounter_id in (theirs, 2**70):
            with pytest.raises(Http404):
                party.rule(encounter_id, EndTurn())
        with pytest.raises(Http404):
            party.now.encounter_of(other.foes(theirs)[0])

    def test_locked_builds_bar_a_players_build_and_gear_but_not_their_name(self, party):
        party.change(party.campaign, builds_locked=True)
        barred = [
            EditSheet(party.warden, {"will": 9}),
            Acquire(party.warden, ArmamentFactory().to_rules()),
            Learn(party.warden, TechniqueFactory().to_rules(), 1),
        ]
        for command in barred:
            with pytest.raises(Refusal, match="locked builds"):
                write.submit(party.ann, party.camp, command)
        party.rule(party.camp, *barred)
        write.submit(party.ann, party.camp, EditSheet(party.warden, {"will": 9}, name="Renamed"))
        assert party.fighter(party.warden).name == "Renamed"

    def test_gear_comes_from_the_campaigns_catalog(self, party):
        for extra in ({"retired": True}, {"campaign": CampaignFactory()}):
            with pytest.raises(Refusal, match="catalog"):
                party.rule(party.camp, Acquire(party.warden, ArmamentFactory(**extra).to_rules()))
            with pytest.raises(Refusal, match="catalog"):
                party.rule(party.camp, Learn(party.warden, TechniqueFactory(**extra).to_rules(), 1))
        blade = ArmamentFactory().to_rules()
        party.rule(party.camp, Acquire(party.warden, replace(blade, name="Doom", damage=99)))
        assert "Doom" not in str(party.now.camp.log[-1].events)

    def test_a_player_cannot_aim_at_the_bestiary(self, party):
        ally = replace(party.fighter(party.raider), side="heroes")
        entry = lifecycle.create_character(party.guide, ally, "bestiary")
        hexing = TechniqueFactory(pool="life", amount=-1, on_target=True)
        party.rule(party.camp, Learn(party.warden, hexing.to_rules(), 1))
        with pytest.raises(Refusal, match="not at this table"):
            write.submit(
                party.ann, party.camp, Act(party.warden, "use", (f"use {hexing.slug}", f"target {entry.pk}"))
            )
        assert party.fighter(entry.pk).spent.life == 0

    def test_a_paused_fight_takes_only_a_players_paperwork(self, party):
        fight = party.fight()
        lifecycle.pause(party.guide, fight)
        with pytest.raises(Refusal, match="paused"):
            write.submit(party.ann, fight, EndTurn(party.warden))
        write.submit_for(party.ann, party.warden, EditSheet(party.warden, {"will": 5}))
        assert party.now.load(fight).encounter.status == "paused"
        lifecycle.resume(party.guide, fight)
        write.submit(party.ann, fight, EndTurn(party.warden))
        assert party.table(fight).turn == party.archer

    def test_a_prepared_encounter_is_closed_to_players_and_an_ended_one_to_all(self, party):
        fight = party.prepare()
        with pytest.raises(PermissionDenied):
            write.submit(party.ann, fight, FreeRoll("d6", party.warden))
        lifecycle.begin(party.guide, fight)
        lifecycle.end(party.guide, fight)
        with pytest.raises(Refusal, match="has ended"):
            party.rule(fight, Harm((party.warden,), 1))

    def test_fighters_join_only_through_staging(self, party):
        with pytest.raises(Refusal, match="come and go"):
            party.rule(party.camp, Join((replace(party.fighter(party.warden), id="0"),)))
