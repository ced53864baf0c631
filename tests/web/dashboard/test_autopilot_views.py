import pytest
from django.urls import reverse

from encounters import write
from encounters.visibility import CampaignView, viewer_of
from rules.autopilot.pilot import suggest
from rules.commands.play import Answer, EndTurn
from tests.encounters.store.party import Party
from web import screens

pytestmark = pytest.mark.django_db


@pytest.fixture
def party(client, monkeypatch):
    monkeypatch.setattr("encounters.store.draft.throw", lambda sides: 1)
    party = Party()
    party.id = party.fight()
    party.rule(party.id, EndTurn(), EndTurn())
    client.force_login(party.guide.user)
    return party


def play(client, party, **given):
    given.setdefault("turn", party.table(party.id).serial)
    return client.post(reverse("autopilot", args=[party.campaign.pk, party.id]), given)


def dashboard(party):
    now = party.now
    return screens.regions(CampaignView(now, viewer_of(now, party.guide)), "dashboard", party.id)["now"]


def test_it_stops_for_each_player_and_carries_on_to_the_end_of_the_turn(client, party):
    first, second = party.foes(party.id)
    assert "Play turn" in dashboard(party)
    assert play(client, party).status_code == 204
    asked = party.table(party.id).stack[-1].fighter
    assert asked in (party.warden, party.archer)
    assert 'id="autopilot"' not in dashboard(party)
    assert play(client, party).status_code == 409
    while party.table(party.id).turn == first:
        write.submit(party.guide, party.id, Answer(party.table(party.id).stack[-1].fighter))
        assert "Carry on" in dashboard(party)
        play(client, party)
    table = party.table(party.id)
    assert (table.turn, table.stack, table.fighters[second].passing.marks) == (second, [], {})


def test_it_is_one_step_for_undo_and_a_repeat_acts_once(client, party):
    before = party.stored()
    assert [play(client, party, command_id="once").status_code for _ in range(2)] == [204, 204]
    assert party.now.load(party.id).undo.label == "Autopilot"
    party.undo(party.id)
    assert party.stored() == before


def test_it_plays_no_hero_and_no_other_turn(client, party):
    serial = party.table(party.id).serial
    party.rule(party.id, EndTurn())
    assert "turn that is over" in play(client, party, turn=serial).text
    party.rule(party.id, EndTurn())
    assert "not waiting for a foe" in play(client, party).text
    assert play(client, party, turn="soon").status_code == 409


def test_a_suggestion_changes_nothing(client, party):
    before = party.stored()
    page = client.get(reverse("suggest", args=[party.campaign.pk, party.id])).text
    assert "Raider 1" in page
    assert "This brute would begin" in page
    assert suggest(table := party.table(party.id), table.turn)[0] in page
    assert party.stored() == before


def test_it_is_for_the_guide(client, party):
    client.force_login(party.ann.user)
    assert play(client, party).status_code == 403
    assert client.get(reverse("suggest", args=[party.campaign.pk, party.id])).status_code == 403
