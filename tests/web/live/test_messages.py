"""What a socket is spared, and what it is sent first, with the real regions."""

import re

import pytest
from django.test import Client

from encounters.visibility import look
from rules.commands.sheet import Award, EditSheet
from tests.web.live.wire import switchboard
from web import screens
from web.live.drawing import draw
from web.live.screen import Credentials, Screen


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


def test_a_change_to_one_fighter_sends_no_other_fighters_row(party, connect):
    socket = connect("")
    assert len([key for key in socket.next() if key.startswith("row-")]) > 1
    party.rule(party.camp, EditSheet(party.warden, name="Renamed"))
    assert [key for key in socket.next() if key.startswith("row-")] == [f"row-{party.warden}"]


def test_the_players_screens_are_drawn_before_the_guides(party):
    sheet, desk = (
        Screen(Credentials(party.campaign.pk, seat.user_id, password_hash=seat.user.password), kind, subject)
        for seat, kind, subject in ((party.ann, "sheet", int(party.warden)), (party.guide, "dashboard", 0))
    )
    first, later = draw(party.campaign.pk, [desk, sheet])
    assert (list(first), list(later())) == ([sheet], [desk])
