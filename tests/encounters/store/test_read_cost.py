"""The work for one command does not grow with the table or the journal."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters import read
from encounters.models import Entry
from encounters.store import cache
from rules.commands.play import EndTurn
from rules.commands.rulings import Afflict
from rules.commands.sheet import Award
from sheets.signals import catalog_changed
from tests.encounters.store.party import Party
from tests.factories import ArmamentFactory, CampaignFactory


def queries(job):
    with CaptureQueriesContext(connection) as made:
        job()
    return len(made)


def costs(party, fight):
    cache.clear()
    return [
        queries(lambda: party.now),
        queries(lambda: party.rule(fight, EndTurn())),
        queries(lambda: party.rule(fight, Afflict(tuple(party.foes(fight)), "prone"))),
        queries(lambda: party.undo(fight)),
        queries(lambda: party.redo(fight)),
    ]


def test_queries_are_the_same_for_120_fighters_and_a_long_journal(committed):
    small = costs(committed, committed.fight(foes=2))
    party = Party()
    fight = party.fight(foes=118)
    Entry.objects.bulk_create(Entry(encounter_id=fight, label="Old") for _ in range(2000))
    assert costs(party, fight) == small


def test_screens_get_the_next_snapshot_without_reading_it_back(committed):
    party, fight = committed, committed.fight()
    before = party.table(fight).fighters[party.archer]
    party.rule(fight, Award((party.warden,), 1))
    assert queries(lambda: party.now.load(fight).names) == 1
    after = party.table(fight).fighters[party.archer]
    assert after.build is before.build
    assert all(after.armaments[key].armament is held.armament for key, held in before.armaments.items())


def test_an_entry_that_nobody_carries_costs_one_query_to_edit(db):
    slug = ArmamentFactory().slug
    assert queries(lambda: catalog_changed.send(None, kind="armament", slug=slug)) == 1


@pytest.mark.parametrize(("limit", "value"), [("MAX_CAMPAIGNS", 1), ("MAX_CHARACTERS", 1)])
def test_the_cache_lets_go_of_the_campaign_least_used(committed, monkeypatch, limit, value):
    monkeypatch.setattr(cache, limit, value)
    old, new = committed.now, read.snapshot(CampaignFactory().pk)
    assert (cache.find(old.campaign), cache.find(new.campaign)) == (None, new)
