"""F1 to F3 on the pages, in storage and through the API."""

import re

import pytest
from django.urls import reverse

from encounters import forces, lifecycle, play_on, write
from encounters.models import Encounter
from encounters.visibility import look
from encounters.visibility.forces import deeds
from rules.commands.play import EndTurn
from rules.commands.rulings import Conceal
from rules.core.orders import order_of
from sheets.models import Character
from tests.encounters.store.party import Party

pytestmark = pytest.mark.django_db


@pytest.fixture
def party(client):
    party = Party()
    party.id = party.fight(foes=3)
    party.first, party.second, party.third = party.foes(party.id)
    client.force_login(party.guide.user)
    return party


def url(party, name, *args):
    return reverse(name, args=[party.campaign.pk, *args])


def tap(client, party, deed, *keys):
    return client.post(url(party, "forces", party.id, deed), {"fighter": keys})


def seen(party, member, encounter=None):
    return look(party.campaign.pk, member).table(encounter or party.id).seen


def add(client, party, encounter, **fields):
    data = {"do": "foes", "foe": party.raider, "count": 2} | fields
    assert client.post(url(party, "change-roster", encounter), data).status_code == 200
    return list(seen(party, party.guide, encounter).fighters.values())[-2:]


def test_f1_foes_added_together_are_a_group(client, party):
    one, other = add(client, party, party.prepare())
    assert one.group == other.group == one.id


def test_f1_the_guide_can_add_them_alone(client, party):
    assert [each.group for each in add(client, party, party.prepare(), order="alone")] == ["", ""]


def test_f1_an_encounter_from_before_groups_makes_none_unasked(client, party):
    old = Encounter.objects.create(campaign=party.campaign, name="Old").pk
    assert [each.group for each in add(client, party, old)] == ["", ""]


def test_f1_one_tap_groups_a_foe_with_its_like(client, party):
    tap(client, party, "ungroup", party.first, party.second)
    tap(client, party, "group", party.third)
    assert {seen(party, party.guide).fighters[key].group for key in party.foes(party.id)} == {party.first}


def test_f1_the_group_tab_sets_who_is_in_it(client, party):
    address = f"{url(party, 'rule', party.id, 'group')}?fighter={party.first}"
    client.post(address, {"members": [party.first, party.third]})
    fighters = seen(party, party.guide).fighters
    assert [fighters[key].group for key in party.foes(party.id)] == [party.first, "", party.first]


def test_f1_a_group_gives_away_no_hidden_or_disguised_member(party):
    party.rule(party.id, Conceal((party.first,), "hidden"), Conceal((party.second,), "disguised", "Monk"))
    assert {each.group for each in seen(party, party.ann).fighters.values()} == {""}


def test_f2_allies_are_added_from_the_bestiary(client, party):
    ally, _ = add(client, party, party.prepare(), side="heroes", secrecy="hidden")
    assert (ally.side, ally.ally, ally.hidden) == ("heroes", True, False)


@pytest.mark.parametrize("page", ["choose-hero", "party"])
def test_f2_an_ally_is_offered_to_no_player(client, party, page):
    tap(client, party, "ally", party.first)
    client.force_login(party.ann.user)
    assert "Raider" not in client.get(url(party, page)).text
    assert client.get(url(party, "sheet", party.first)).status_code == 404


@pytest.fixture
def lent(client, party):
    Character.objects.filter(pk=party.first).update(notes="A spy")
    tap(client, party, "ally", party.first)
    client.post(
        url(party, "change-roster", party.id), {"do": "lend", "fighter": party.first, "player": party.ann.pk}
    )
    client.force_login(party.ann.user)
    return party.first


def test_f2_a_player_plays_a_lent_ally(party, lent):
    party.rule(party.id, EndTurn(), EndTurn())
    write.submit(party.ann, party.id, EndTurn(lent))
    assert party.table(party.id).turn == party.second


def test_f2_a_lent_ally_asks_its_player(party, lent):
    assert order_of(party.table(party.id).fighters[lent], "melee-response") == "ask"


def test_f2_a_lent_allys_sheet_keeps_the_guides_notes(client, party, lent):
    page = client.get(url(party, "sheet", lent))
    assert (page.status_code, "A spy" in page.text) == (200, False)


def test_f2_a_lent_allys_sheet_has_no_dead_link(client, party, lent):
    links = set(re.findall(r'(?:href|hx-get)="(/c/[^"#]*)', client.get(url(party, "sheet", lent)).text))
    assert [link for link in links if client.get(link).status_code >= 400] == []


@pytest.mark.parametrize("ending", ["foe", "end"])
def test_f2_a_loan_lapses(client, party, lent, ending):
    if ending == "foe":
        forces.carry_out(party.guide, party.id, "foe", [lent])
    else:
        lifecycle.end(party.guide, party.id)
    assert client.get(url(party, "sheet", lent)).status_code == 404


def test_f2_a_foe_cannot_be_lent(client, party):
    reply = client.post(
        url(party, "change-roster", party.id), {"do": "lend", "fighter": party.first, "player": party.ann.pk}
    )
    assert "Only an ally" in reply.text


def test_f3_a_hero_who_flees_is_back_at_the_camp(client, party):
    tap(client, party, "flee", party.warden)
    assert party.warden in party.table(party.camp).fighters


def test_f3_a_heros_surrender_is_lifted_between_fights(client, party):
    tap(client, party, "surrender", party.warden)
    lifecycle.end(party.guide, party.id)
    assert party.fighter(party.warden).state == "subdued"
    client.post(url(party, "forces", party.camp, "lift"), {"fighter": party.warden})
    assert party.fighter(party.warden).state == "active"


def test_f3_the_fight_is_decided_when_every_foe_has_fled(client, party):
    tap(client, party, "flee", *party.foes(party.id))
    assert seen(party, party.ann).verdict == "No foe is left standing"


def test_f3_the_recap_tells_who_gave_up_and_who_ran(client, party):
    tap(client, party, "surrender", party.first)
    tap(client, party, "flee", party.second)
    lifecycle.end(party.guide, party.id)
    told = re.findall(
        r'(Raider \d)</span> <span class="tag \w+">(\w+)', client.get(url(party, "recap", party.id)).text
    )
    assert told == [("Raider 1", "Surrendered"), ("Raider 2", "Fled")]


def test_f3_the_encounters_page_marks_a_foe_as_one_that_breaks(client, party):
    data = {"do": "forces", "deed": "breaks", "fighter": party.first}
    assert "Fights to the end" in client.post(url(party, "change-roster", party.id), data).text
    assert party.fighter(party.first).breaks


def test_f3_the_editor_marks_a_foe_as_one_that_breaks(client, party):
    address = url(party, "edit-character", party.first)
    form = client.get(address).context["form"]
    data = {
        field.name: field.value()
        for field in form
        if field.value() not in (None, "") and field.value() is not False
    }
    client.post(address, data | {"breaks": "on"})
    assert party.fighter(party.first).breaks


@pytest.mark.parametrize("deed", ["surrender", "flee", "ally", "ungroup", "keep", "boss"])
def test_each_deed_on_offer_is_undone_whole(client, party, deed):
    offered = deeds(look(party.campaign.pk, party.guide).table(party.id), party.second)
    assert deed in [each.verb for each in offered]
    before = party.stored()
    assert tap(client, party, deed, party.second).status_code == 204
    assert party.stored() != before
    party.undo(party.id)
    assert party.stored() == before


def test_run_again_keeps_the_forces_as_prepared(party):
    made = party.prepare(foes=3)
    first, second, _ = party.foes(made)
    for verb, key in (("ally", first), ("keep", second), ("boss", second)):
        forces.carry_out(party.guide, made, verb, [key])
    play_on.set_unasked(party.guide, made, True)
    again = lifecycle.run_again(party.guide, made).pk
    ally, boss, minion = list(seen(party, party.guide, again).fighters.values())[2:]
    assert (ally.ally, boss.kept, boss.boss, minion.group) == (True, True, True, boss.id)
    assert party.table(again).unasked
