"""The socket, driven in this process. A stand-in draws its regions, so that each test knows what changed."""

from threading import Event

import pytest
from django.core.exceptions import PermissionDenied
from django.db import OperationalError

from encounters import lifecycle, presence
from rules.commands.sheet import Award
from sheets.models import Campaign, Member
from tests.factories import MemberFactory, UserFactory
from tests.web.live.wire import switchboard
from web import screens
from web.live import drawing, rooms, sockets
from web.live.screen import BUSY, FAILED, REVOKED, SIGNED_OUT


@pytest.fixture
def party(committed):
    return committed


@pytest.fixture
def drawn(monkeypatch):
    calls = []

    def regions(now, kind, key):
        calls.append(kind)
        if kind == "broken":
            raise ValueError
        if kind == "dashboard":
            if not now.viewer.guide:
                raise PermissionDenied
            return {"here": str(sorted(presence.connected(now.campaign.pk)))}
        return {hero.name: str(hero.experience) for hero in now.heroes.values()}

    monkeypatch.setattr(screens, "regions", regions)
    return calls


@pytest.fixture
def connect(party, drawn):
    with switchboard(party.campaign) as open_:
        yield open_


def watching(connect, *args, **options):
    socket = connect(*args, **options)
    assert socket.next() == {"Wren": "0", "Ash": "0"}
    return socket


def award(party, hero=None):
    party.rule(party.camp, Award((hero or party.warden,), 1))


def test_a_screen_gets_everything_then_only_what_changed_from_one_render(party, connect, drawn):
    pair = watching(connect, party.ann), watching(connect, party.ann)
    drawn.clear()
    award(party)
    assert [socket.next() for socket in pair] == [{"Wren": "1"}] * 2
    assert drawn == ["sheet"]


def test_a_screen_that_reconnects_catches_up(party, connect):
    watching(connect, party.ann).close()
    award(party)
    assert connect(party.ann).next() == {"Wren": "1", "Ash": "0"}


def test_a_burst_is_drawn_once(party, connect, monkeypatch):
    socket, draw, busy, burst_over = watching(connect, party.ann), screens.regions, Event(), Event()
    monkeypatch.setattr(screens, "regions", lambda *args: busy.set() or (burst_over.wait(20) and draw(*args)))
    award(party)
    assert busy.wait(20)
    for _ in range(4):
        award(party)
    burst_over.set()
    assert [socket.next(), socket.next()] == [{"Wren": "1"}, {"Wren": "5"}]


def test_a_slow_reader_holds_up_nobody_and_is_owed_only_the_latest(party, connect):
    slow, quick = watching(connect, party.ann), watching(connect, party.bo)
    slow.stall()
    for hero in (party.warden, party.warden, party.warden, party.archer):
        award(party, hero)
        assert quick.next()
    slow.stall(False)
    assert [slow.next(), slow.next()] == [{"Wren": "1"}, {"Wren": "3", "Ash": "1"}]


def test_a_stalled_reader_is_dropped(party, connect, monkeypatch):
    socket = watching(connect, party.ann)
    monkeypatch.setattr(sockets, "PATIENCE_SECONDS", 0.01)
    socket.stall()
    award(party)
    assert socket.next() == BUSY


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.example"},
        {"origin": "http://localhost:8001"},
        {"origin": ""},
        {"origin": "http://other.example", "host": "other.example"},
    ],
)
def test_another_sites_page_is_refused(party, connect, headers):
    assert connect(party.ann, **headers).next() == "refused"


def test_the_public_address_is_ours_whatever_the_proxy_says_the_host_is(party, connect, settings):
    settings.PUBLIC_URL = "https://table.example"
    watching(connect, party.ann, origin="https://table.example")


def test_those_without_access_are_sent_nothing(party, connect):
    for socket in (
        connect(),
        connect(cookie="sessionid=stale0000"),
        connect(MemberFactory(user=UserFactory(is_staff=True, is_superuser=True))),
        connect(party.ann, "screen=dashboard"),
        connect(party.ann, "screen=sheet&id=x"),
        connect(party.ann, path=f"/ws/c/{10**30}/"),
        connect(path="/ws/tv/wrong/"),
    ):
        assert socket.next(heartbeats=True) == REVOKED


@pytest.mark.parametrize(("sent", "stale"), [("", True), ("&edition=old", True), ("&edition=new", False)])
def test_a_page_from_before_an_upgrade_is_told_to_reload(party, connect, monkeypatch, sent, stale):
    monkeypatch.setattr("web.live.auth.edition", lambda: "new")
    socket = connect(party.ann, f"screen=revision{sent}", **{"user-agent": "Mozilla/5.0"})
    assert (socket.next(heartbeats=True) == REVOKED) is stale


@pytest.mark.parametrize("loss", ["removed", "moved", "campaign deleted"])
def test_a_screen_stops_at_once_when_its_seat_is_lost(party, connect, loss):
    socket = watching(connect, party.ann)
    with lifecycle.locked_campaign(party.campaign.pk) as campaign:
        if loss == "moved":
            Member.objects.filter(pk=party.ann.pk).update(user=UserFactory())
        else:
            (party.ann if loss == "removed" else campaign).delete()
    assert socket.next() == REVOKED


def test_a_table_view_stops_when_its_link_is_revoked(party, connect):
    socket = watching(connect, path=f"/ws/tv/{party.campaign.table_token}/")
    party.change(party.campaign, table_token="")
    assert socket.next() == REVOKED


def test_guides_see_who_comes_and_goes(party, connect, drawn):
    dashboard = connect(party.guide, "screen=dashboard")
    assert dashboard.next() == {"here": str([party.guide.pk])}
    phone = watching(connect, party.ann)
    assert dashboard.next() == {"here": str([party.guide.pk, party.ann.pk])}
    phone.close()
    assert dashboard.next() == {"here": str([party.guide.pk])}
    assert drawn.count("sheet") == 1


def test_the_heartbeat_finds_unannounced_changes_and_ended_sessions(party, connect, monkeypatch):
    monkeypatch.setattr(rooms, "HEARTBEAT_SECONDS", 0.02)
    socket = watching(connect, party.ann)
    assert socket.next(heartbeats=True) == {}
    party.campaign.characters.filter(pk=party.archer).update(experience=9)
    Campaign.objects.update(revision=1000)
    assert socket.next() == {"Ash": "9"}
    socket.client.logout()
    assert socket.next() == SIGNED_OUT


def test_a_screen_that_cannot_be_drawn_closes_and_spares_the_rest(party, connect):
    socket = watching(connect, party.ann)
    assert connect(party.bo, "screen=broken").next() == FAILED
    award(party)
    assert socket.next() == {"Wren": "1"}


def test_screens_are_not_left_looking_live_when_the_database_fails(party, connect, monkeypatch):
    def fail(campaign_id):
        raise OperationalError

    socket = watching(connect, party.ann)
    with monkeypatch.context() as patch:
        patch.setattr(drawing, "look", fail)
        rooms.changed(party.campaign.pk)
        assert socket.next() == FAILED
    watching(connect, party.ann)


def test_one_member_opens_only_so_many_screens(party, connect, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_SCREENS", 1)
    watching(connect, party.ann)
    assert connect(party.ann).next() == BUSY
    watching(connect, party.bo)


def test_a_password_change_closes_the_other_devices_at_once(party, connect, monkeypatch):
    monkeypatch.setattr(rooms, "HEARTBEAT_SECONDS", 3600)
    party.ann.user.set_password("a long walk home")
    party.ann.user.save()
    phone, laptop = watching(connect, party.ann), watching(connect, party.ann)
    form = {"form": "password", "current": "a long walk home", "password": "seven green kettles"}
    laptop.client.post("/account/", form)
    assert phone.next() == SIGNED_OUT


def test_a_deactivated_account_loses_its_screens_at_once(party, connect, monkeypatch):
    monkeypatch.setattr(rooms, "HEARTBEAT_SECONDS", 3600)
    socket = watching(connect, party.ann)
    party.ann.user.is_active = False
    party.ann.user.save()
    assert socket.next() == SIGNED_OUT


def test_a_deleted_account_loses_its_screens_at_once(party, connect, monkeypatch):
    monkeypatch.setattr(rooms, "HEARTBEAT_SECONDS", 3600)
    socket = watching(connect, party.ann)
    party.ann.user.delete()
    assert socket.next() == REVOKED
