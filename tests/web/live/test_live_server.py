"""Storage and sockets together, on a real server."""

import json
import time

import pytest
from django.db import connection
from django.urls import reverse
from websockets.sync.client import connect

from encounters import presence, write
from rules.commands.play import Act
from rules.commands.sheet import EditSheet
from rules.engine import question
from tests.encounters.store.party import Party


def sheet_socket(server, member, hero):
    return connect(
        f"{server.ws_url}/ws/c/{member.campaign_id}/?screen=sheet&id={hero}",
        origin=server.url,
        additional_headers={"Cookie": f"sessionid={server.cookies(member.user)['sessionid']}"},
        proxy=None,
    )


def pushed(socket):
    deadline = time.monotonic() + 60
    while not (regions := json.loads(socket.recv(timeout=30))):
        assert time.monotonic() < deadline, "Only heartbeats came."
    return regions


@pytest.mark.slow
def test_a_killed_server_resumes_at_the_question_and_can_still_undo(server):
    with server.database():
        party = Party()
        fight = party.fight()
        party.change(party.ann, typed_dice=True)
        write.submit(party.ann, fight, Act(party.warden, "melee"))
        ticket, before = question(party.table(fight)).ticket, party.stored()
    where = [party.campaign.pk, fight]
    with sheet_socket(server, party.ann, party.warden) as socket:
        assert f'value="{ticket}"' in pushed(socket)["ask"]
    server.restart()
    with sheet_socket(server, party.ann, party.warden) as socket, server.client(party.ann.user) as phone:
        assert f'value="{ticket}"' in pushed(socket)["ask"]
        assert (
            phone.post(reverse("answer", args=where), data={"ticket": ticket, "roll": "1"}).status_code < 400
        )
        assert any(key.startswith("card-") for key in pushed(socket))
    server.restart()
    with server.database():
        assert party.stored() != before
        party.undo(fight)
        assert party.stored() == before


@pytest.mark.postgres
def test_changes_and_presence_cross_processes_and_outlive_a_lost_listener(make_server, new_postgres_database):
    server = make_server(database_url=new_postgres_database()).start()
    with server.database():
        party = Party()
    with sheet_socket(server, party.ann, party.warden) as socket, server.database():
        pushed(socket)
        assert presence.connected(party.campaign.pk) == {party.ann.pk}
        for name in ("Before", "Between", "After"):
            party.rule(party.camp, EditSheet(party.warden, name=name))
            assert name in str(pushed(socket))
            if name == "Before":
                with connection.cursor() as cursor:
                    cursor.execute(
                        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                        "WHERE datname = current_database() AND query LIKE 'LISTEN%'"
                    )
                    assert cursor.fetchall() == [(True,)]
    assert "reconnecting" in server.output
