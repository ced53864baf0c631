"""What a socket is spared, and what it is sent first, with the real regions."""

import re

import pytest
from django.test import Client

from encounters.visibility import look
from rules.commands.sheet import Award
from tests.web.live.wire import switchboard
from web import screens


@pytest.fixture
def party(committed):
    return committed


@pytest.fixture
def connect(party):
    with switchboard(party.campaign) as open_:
        yield lambda more: open_(party.ann, f"screen=sheet&id={party.warden}&{more}")


def checksums_on_page(party):
    client = Client()
    client.force_login(party.ann.user, "django.contrib.auth.backends.ModelBackend")
    page = client.get(f"/c/{party.campaign.pk}/sheet/{party.warden}/").text
    return re.search(r'name="regions" content="(\w+)"', page)[1]


def fresh(party):
    return screens.regions(look(party.campaign.pk, party.ann), "sheet", int(party.warden))


def test_the_first_message_leaves_out_what_came_with_the_page(party, connect):
    assert connect(f"has={checksums_on_page(party)}").next(heartbeats=True) == {}


def test_the_first_message_has_what_changed_since_the_page(party, connect):
    has, before = checksums_on_page(party), fresh(party)
    party.rule(party.camp, Award((party.warden,), 1))
    message = connect(f"has={has}").next()
    assert message == {key: html for key, html in fresh(party).items() if html != before.get(key)}


def test_the_log_goes_ahead_of_a_seats_own_regions(party, connect):
    socket = connect("first=shared")
    shown = socket.next()
    party.rule(party.camp, Award((party.warden,), 1))
    first, second = socket.next(), socket.next()
    assert first.pop("partial") == ""
    assert "log-index" in first
    assert "identity" in second
    assert shown | first | second == fresh(party)
