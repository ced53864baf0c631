import json
import os
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from encounters import lifecycle
from encounters.forecast import job, pool, runs
from rules.forecast import fights, summarise
from tests.encounters.store.party import Party

pytestmark = pytest.mark.django_db


@pytest.fixture
def party(client, settings, tmp_path, monkeypatch):
    """Jobs are noted in `.launched` and not started."""
    settings.DATA_DIR = tmp_path
    party = Party()
    party.id, party.launched = party.prepare(), []
    monkeypatch.setattr(pool, "FIGHTS", 10)
    monkeypatch.setattr(runs, "_launch", lambda *given: party.launched.append(given))
    client.force_login(party.guide.user)
    return party


def panel(client, party, name="forecast", encounter=None):
    send = client.get if name == "forecast" else client.post
    return send(reverse(name, args=[party.campaign.pk, encounter or party.id]))


def test_progress_then_the_chart_until_something_changes(client, party):
    assert "Run the forecast" in panel(client, party).text
    for _ in range(2):
        assert "every 500ms" in panel(client, party, "start-forecast").text
    (launched,) = party.launched
    job.run(*launched)
    page, expected = panel(client, party).text, summarise(fights(party.table(party.id), 1, range(10)))
    assert f"verdict {expected.verdict}" in page
    assert f"{expected.win.estimate:.1%}" in page
    assert "A hero is out early" in page
    assert "every 500ms" not in page
    lifecycle.add_foes(party.guide, party.id, party.raider, 1)
    assert "have changed since" in panel(client, party).text


def test_cancelling(client, party):
    panel(client, party, "start-forecast")
    assert "Run the forecast" in panel(client, party, "cancel-forecast").text
    job.run(*party.launched[0])
    assert job.read(party.launched[0][0]).state == "cancelled"


def test_running_out_of_time(client, party):
    panel(client, party, "start-forecast")
    job.run(*party.launched[0], seconds=0)
    assert "Time ran out" in panel(client, party).text


def test_only_two_run_at_once_and_a_dead_job_gives_up_its_place(client, party):
    encounters = [party.id, party.prepare(), party.prepare()]
    replies = [panel(client, party, "start-forecast", each) for each in encounters]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
    first = party.launched[0][0]
    os.utime(first, (first.stat().st_mtime - 60,) * 2)
    assert "stopped before it had a result" in panel(client, party).text
    assert panel(client, party, "start-forecast", encounters[2]).status_code == 200


def test_it_needs_a_prepared_encounter_with_two_sides(client, party):
    empty = lifecycle.create_encounter(party.guide, "Nobody").pk
    assert "one active foe" in panel(client, party, "start-forecast", empty).text
    assert panel(client, party, "start-forecast", party.fight()).status_code == 409
    assert not party.launched


@pytest.mark.parametrize("name", ["forecast", "start-forecast", "cancel-forecast"])
def test_it_is_for_the_guide(client, party, name):
    client.force_login(party.ann.user)
    assert panel(client, party, name).status_code == 403


def test_the_benched_are_left_out(party):
    party.change(party.now.characters[party.archer], benched=True)
    assert set(runs.table_to_play(party.now.load(party.id)).fighters) == {
        party.warden,
        *party.foes(party.id),
    }


def command(*args):
    call_command("forecast", *args, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.slow
def test_one_seed_gives_the_same_json_with_any_number_of_workers(party, monkeypatch):
    first = command("--fights", "12", "--seed", "5", "--json")
    monkeypatch.setattr(pool, "MAX_WORKERS", 1)
    assert command("the FORD", "--fights", "12", "--seed", "5", "--json") == first
    assert first.startswith(f'{{\n  "encounter": {party.id},\n')
    assert json.loads(first)["win"]["estimate"] == round(
        fights(party.table(party.id), 5, range(12)).won / 12, 3
    )


def test_the_command_in_words(party):
    assert "A hero goes down" in command(str(party.id), "--fights", "1")


@pytest.mark.parametrize(("args", "why"), [(["nowhere"], "The ford"), (["--fights", "0"], "from 1 to")])
def test_the_command_explains_a_bad_argument(party, args, why):
    with pytest.raises(CommandError, match=why):
        command(*args)


def test_the_json_has_early_falls_and_the_mean_uses_of_each_action(party):
    found = json.loads(command("--fights", "4", "--json"))
    assert found["hero_out_early"]["estimate"] <= found["hero_down"]["estimate"]
    assert found["actions"]["melee"] > 0
