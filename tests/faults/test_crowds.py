"""Many commands in the same instant. On PostgreSQL, two processes share them."""

from collections import Counter

import pytest

from tests.faults.table import Table


@pytest.fixture
def table(make_server, database_url):
    workers = "2" if database_url else "1"
    return Table(make_server("--workers", workers, database_url=database_url).start(), foes=9)


def statuses(replies):
    return Counter(status for status, _ in replies)


@pytest.mark.slow
def test_200_different_commands_all_land_and_reach_the_screens(table):
    commands = table.tagging(200)
    tags = {form["tag"] for _, form, _ in commands}
    with table.screen() as dashboard:
        assert statuses(table.at_once(commands)) == {204: 200}
        for tag in tags:
            dashboard.shows(tag)
    assert table.landed() == table.tags() == tags
    table.audit()


@pytest.mark.slow
def test_200_copies_of_a_few_commands_act_once_each(table):
    assert statuses(table.at_once(table.tagging(4) * 50)) == {204: 200}
    assert len(table.landed()) == 4

    # These have different ids, so only the turn that they name can stop them.
    with table.server.database():
        before = table.party.table(table.fight)
    ending = table.url("end-turn", table.fight), {"fighter": before.turn, "turn": before.serial}
    presses = [(*ending, {"member": member}) for member in (table.party.guide, table.party.ann) * 10]
    assert statuses(table.at_once(presses)) == {204: 1, 409: 19}
    with table.server.database():
        assert table.party.table(table.fight).turn == before.order[1]
    table.audit()
