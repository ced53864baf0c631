"""What is kept from one action to the next must never show."""

from random import Random

import pytest

from bench import tables
from bench.probes import next_command
from encounters import read, write
from encounters.visibility import CampaignView, viewer_of
from sheets import starter
from web import screens


def every_screen(now):
    seats = (viewer_of(now, member) for member in now.members.values())
    return [
        screens.regions(
            CampaignView(now, seat), "sheet" if seat.own else "dashboard", int(min(seat.own or "0"))
        )
        for seat in seats
    ]


@pytest.mark.parametrize("mapped", [False, True])
def test_each_screen_equals_one_drawn_from_the_database(committed, monkeypatch, mapped):
    starter.install()
    dice = Random(1)
    monkeypatch.setattr("encounters.store.draft.throw", lambda sides: dice.randint(1, sides))
    party = tables.party(1, heroes=3, enemies=3, mapped=mapped)
    for step in range(20):
        now = read.snapshot(party.campaign)
        assert every_screen(now) == every_screen(read.Snapshot.read(now.campaign))
        guide = next(member for member in now.members.values() if member.is_guide)
        command = next_command(now.fights[0].table)
        if step % 10 == 9 or command is None:
            write.undo(guide, party.encounter, None)
        else:
            write.submit(guide, party.encounter, command)
