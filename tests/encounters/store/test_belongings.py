"""Items, the stash, catalog conditions and the campaign's own sheet fields, through the write path."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import RestrictedError

from encounters import lifecycle, write
from rules.commands.belongings import Receive, SetCoin, SetCounter, SetItem, SetSkill
from rules.commands.checks import CallCheck, MakeCheck
from rules.commands.play import Act
from rules.commands.rulings import Afflict
from rules.commands.sheet import Learn
from rules.core import ability
from rules.core.refusal import Refusal
from rules.items.goods import Goods
from sheets.models import Character, Condition, Item, Technique
from sheets.starter.bestiary import FOES
from tests.encounters.homebrew import entry, field
from tests.encounters.store.party import Party
from tests.factories import CampaignFactory


class Stocked(Party):
    def __init__(self):
        super().__init__()
        self.tonic = entry(Item, self.campaign, "Test tonic", price=5, effects=[{"heal": 2}])
        self.lore = field(self.campaign, "skill", "Herb lore")
        self.luck = field(self.campaign, "counter", "Pluck")

    def by_ann(self, *commands):
        write.submit(self.ann, self.camp, commands)

    def tonics(self, quantity):
        return SetItem(self.warden, named(self.tonic.slug), quantity)

    def goods(self, key):
        return {owned.item.name: owned.quantity for owned in self.fighter(key).items.values()}


def named(slug="", name=""):
    return ability.Item(slug=slug, name=name)


@pytest.fixture
def party(db):
    return Stocked()


def test_the_catalogs_item_is_used_and_not_the_senders(party):
    party.by_ann(SetItem(party.warden, ability.Item(slug=party.tonic.slug, name="Forged", kept=True), 2))
    assert (
        party.table(party.camp).fighters[party.warden].items[party.tonic.slug].item == party.tonic.to_rules()
    )
    assert "Forged" not in str(party.now.camp.log)


def test_a_one_off_item_stacks_by_name_and_is_in_no_catalog(party):
    party.by_ann(
        SetItem(party.warden, named(name="Odd key"), 1), SetItem(party.warden, named(name="odd KEY"), 2)
    )
    assert party.goods(party.warden) == {"Odd key": 3}
    assert not Item.objects.shown_to(party.guide).filter(name="Odd key")


@pytest.mark.parametrize("why", ["guide_only", "retired", "foreign"])
def test_a8_a_player_cannot_add_what_their_catalog_lacks(party, why):
    columns = {"campaign": CampaignFactory()} if why == "foreign" else {why: True}
    move = entry(Technique, party.campaign, "Sly move", effects=[{"heal": 1}])
    for row in (party.tonic, move):
        party.change(row, **columns)
    for command in (party.tonics(1), Learn(party.warden, move.to_rules(), 1)):
        with pytest.raises(Refusal, match="not in this campaign’s catalog"):
            party.by_ann(command)


def test_a_player_acts_only_for_their_own_hero(party):
    other = party.archer
    for command in (
        *(SetItem(other, named(name="Rock"), 1), SetCoin(other, 1), SetSkill(other, party.lore.slug, 1)),
        *(
            SetCounter(other, party.luck.slug, 1),
            MakeCheck(other, "will"),
            CallCheck((party.warden,), "will"),
        ),
        Receive(Goods(amount=5), party.warden),
    ):
        with pytest.raises(PermissionDenied):
            party.by_ann(command)


def test_locked_builds_stop_gains_but_not_spending(party):
    party.by_ann(party.tonics(2))
    party.change(party.campaign, builds_locked=True)
    key = party.warden
    for command in (
        party.tonics(3),
        SetSkill(key, party.lore.slug, 1),
        SetCounter(key, party.luck.slug, None, 9),
    ):
        with pytest.raises(Refusal, match="locked builds"):
            party.by_ann(command)
    party.by_ann(party.tonics(1), SetCounter(key, party.luck.slug, 1), SetItem(key, named(name="Rock"), 1))
    assert party.goods(key) == {"Test tonic": 1, "Rock": 1}


def test_the_stash_is_stored_undone_and_redone(party):
    party.by_ann(party.tonics(3))
    before = party.stored()
    party.by_ann(Act(party.warden, "stash", (f"item {party.tonic.slug}", "amount 2")))
    after = party.stored()
    assert party.reread().camp.table.stash.items[party.tonic.slug].quantity == 2
    party.undo(party.camp)
    assert party.stored() == before
    party.redo(party.camp)
    assert party.stored() == after


def test_a_catalog_edit_reaches_the_stash(party):
    party.rule(party.camp, Receive(Goods(item=named(party.tonic.slug))))
    revision, party.tonic.name = party.now.campaign.revision, "Bitter tonic"
    party.tonic.save()
    assert party.now.campaign.revision > revision
    assert party.table(party.camp).stash.items[party.tonic.slug].item.name == "Bitter tonic"


def test_what_is_in_the_stash_cannot_be_deleted_but_its_campaign_can(party):
    party.rule(party.camp, Receive(Goods(item=named(party.tonic.slug))))
    with pytest.raises(RestrictedError):
        party.tonic.delete()
    party.campaign.delete()
    assert not Item.objects.filter(name="Test tonic")


def test_a_retired_condition_stays_on_its_bearer_and_goes_on_nobody_else(party):
    numb = entry(Condition, None, "Test numbness", passive={"armor": 1})
    party.rule(party.camp, Afflict((party.warden,), numb.slug, listed=True))
    numb.retired = True
    numb.save()
    assert party.now.rules.condition(party.fighter(party.warden).conditions[0].entry) == numb.to_rules()
    with pytest.raises(Refusal, match="not in this campaign’s catalog"):
        party.rule(party.camp, Afflict((party.archer,), numb.slug, listed=True))


def test_a_renamed_condition_is_renamed_on_its_bearers(party):
    numb = entry(Condition, None, "Test numbness")
    party.rule(party.camp, Afflict((party.warden,), numb.slug, listed=True))
    numb.name = "Deadened"
    numb.save()
    assert [each.word for each in party.fighter(party.warden).conditions] == ["Deadened"]


def test_a_field_that_is_renamed_retired_and_restored_keeps_its_values(party):
    party.by_ann(SetSkill(party.warden, party.lore.slug, 4))
    party.lore.name, party.lore.retired = "Simples", True
    party.lore.save()
    assert party.lore.slug not in [skill.slug for skill in party.now.rules.skills]
    party.lore.retired = False
    party.lore.save()
    assert party.now.rules.name_of("herb-lore") == "Simples"
    assert party.fighter(party.warden).skills["herb-lore"] == 4


def test_a_field_never_takes_a_word_of_the_rules(party):
    assert field(party.campaign, "counter", "Guard").slug == "guard-2"


def test_foes_and_plans_copy_what_the_bestiary_entry_has(party):
    made = lifecycle.create_character(party.guide, FOES["raider"].fighter, "bestiary", calling="Reaver")
    party.raider = key = str(made.pk)
    party.rule(
        party.camp,
        SetItem(key, named(party.tonic.slug), 2),
        SetCoin(key, 7),
        SetSkill(key, party.lore.slug, 3),
    )
    fight = party.fight(foes=1)
    party.rule(fight, SetItem(party.foes(fight)[0], named(party.tonic.slug), 0))
    lifecycle.end(party.guide, fight, override=True)
    (foe,) = party.foes(lifecycle.run_again(party.guide, fight).pk)
    row = Character.objects.get(pk=foe)
    assert (party.goods(foe)["Test tonic"], row.coin, row.skills["herb-lore"]) == (2, 7, 3)
    assert row.calling == "Reaver"


def test_two_simultaneous_gifts_of_the_last_item_move_it_once(transactional_db):
    party, together = Stocked(), Barrier(2)
    camp, third = party.camp, party.hero("duellist", "Dee")
    party.by_ann(party.tonics(1))

    def give(member, ally):
        gift = Act(party.warden, "give", (f"target {ally}", f"item {party.tonic.slug}"))
        together.wait()
        try:
            write.submit(member, camp, gift)
        except Refusal:
            return "refused"
        finally:
            connection.close()
        return "given"

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(give, (party.ann, party.guide), (party.archer, third))) == ["given", "refused"]
    held = [party.goods(key).get("Test tonic", 0) for key in (party.warden, party.archer, third)]
    assert held in ([0, 1, 0], [0, 0, 1])
