"""Every kind of live screen, as everyone who might ask for it, with the real regions."""

from types import SimpleNamespace

import pytest
from django.utils.html import escape

from rules.commands.rulings import Afflict
from tests.starter import install_starter
from tests.web.live.wire import switchboard
from tests.web.site.routes import ROLES
from tests.web.site.world import FOREIGN, SECRET, TAG, World
from web import screens
from web.live.screen import REVOKED

SEATED = ("teammate", "player", "guide")
ALLOWED = {
    "table": (*SEATED, "tv"),
    "revision": SEATED,
    "sheet": SEATED,
    "preview": ("guide",),
    "scene": ("guide",),
    "players-map": ("guide",),
    "dashboard": ("guide",),
}


@pytest.fixture
def world(transactional_db, settings, tmp_path):
    """Committed, because sockets read it from other threads."""
    settings.MEDIA_ROOT = tmp_path
    install_starter()
    return World()


def test_every_kind_of_screen_says_who_may_watch_it():
    assert set(screens.KINDS) == set(ALLOWED)


def test_each_screen_is_sent_only_to_whom_it_should_be_and_holds_only_what_they_may_know(world):
    ours, theirs = world.ours, world.theirs
    hidden = ours.table(ours.ambush).turn
    subjects = {"sheet": ours.second_hero, "preview": ours.second_hero, "scene": ours.fight}
    subjects |= {"dashboard": ours.ambush, "players-map": ours.fight}

    def heard(socket, role):
        text = str(socket.next())
        assert TAG not in text and FOREIGN not in text
        assert role == "guide" or SECRET.lower() not in text.lower()
        return text

    with switchboard(ours.campaign) as connect:

        def ask(role, kind, subject):
            user = world.users.get(role)
            path = f"/ws/tv/{ours.campaign.table_token}/" if role == "tv" else None
            return connect(user and SimpleNamespace(user=user), f"screen={kind}&id={subject}", path)

        watching = []
        for role in (*ROLES, "tv"):
            for kind, allowed in ALLOWED.items():
                socket = ask(role, kind, subjects.get(kind, 0))
                if role not in allowed:
                    assert socket.next(heartbeats=True) == REVOKED, (role, kind)
                    continue
                text = heard(socket, role)
                assert "<" in text, (role, kind, text)
                assert (role, kind) != ("guide", "dashboard") or SECRET in text
                if kind not in ("revision", "scene", "players-map"):
                    watching.append((socket, role))

        foreign = {"sheet": theirs.hero, "preview": theirs.hero, "scene": theirs.fight}
        for kind, subject in (*foreign.items(), ("dashboard", theirs.fight), ("unknown", 0)):
            assert ask("guide", kind, subject).next() == REVOKED, kind
        for subject in (hidden, ours.lurker, theirs.hero):
            assert ask("teammate", "sheet", subject).next() == REVOKED

        ours.do(ours.ambush, Afflict((ours.second_hero, hidden), f"muddy {TAG}", "end", hidden))
        for socket, role in watching:
            while f"muddy {escape(TAG)}" not in heard(socket, role).lower():
                pass  # A Guide also hears who comes and goes.
