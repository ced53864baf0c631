"""A fight on a real server, the screens that watch it, and an audit of what was stored."""

import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import cycle
from threading import Barrier
from urllib.parse import urlencode

from django.db import connection
from django.urls import reverse
from websockets.sync.client import connect

from encounters.models import Entry, Receipt
from encounters.store import cache
from tests.encounters.store.party import Party
from tests.server import CSRF_TOKEN

PATIENCE = 60


class Screen:
    def __init__(self, socket):
        self.socket, self.regions = socket, {}

    def shows(self, text, deadline=None):
        deadline = deadline or time.monotonic() + PATIENCE
        while not any(text in html for html in self.regions.values()):
            self.read(deadline)

    def read(self, deadline):
        self.regions.update(json.loads(self.socket.recv(timeout=max(0, deadline - time.monotonic()))))


class Table:
    def __init__(self, server, foes=2, **shown):
        self.server = server
        with server.database():
            self.party = party = Party()
            self.fight = party.fight(foes=foes, **shown)
            self.fighters = list(party.table(self.fight).fighters)
            self.start, self.revision = party.stored(), party.now.campaign.revision
            self.steps_before = self._journal().count()
        self.campaign = party.campaign.pk
        self.ruling, self.last_tag = self.url("rule", self.fight, "condition"), []
        self.cookies = {
            member: "; ".join(map("=".join, server.cookies(member.user).items()))
            for member in (party.guide, party.ann, party.bo)
        }

    def url(self, name, *args):
        return reverse(name, args=[self.campaign, *args])

    def send(self, url, form, *, member=None, command_id=None, server=None, together=None):
        """Post as a page does, on a connection of its own. Returns the status and the text."""
        body = urlencode({**form, "command_id": command_id or secrets.token_hex(8)}, doseq=True)
        headers = {
            "Cookie": self.cookies[member or self.party.guide],
            "X-CSRFToken": CSRF_TOKEN,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        line = HTTPConnection("127.0.0.1", (server or self.server).port, timeout=PATIENCE)
        try:
            line.connect()
            if together:
                together.wait(PATIENCE)
            line.request("POST", url, body, headers)
            reply = line.getresponse()
            return reply.status, reply.read().decode()
        finally:
            line.close()

    def tag(self, tag, **options):
        """Tag every fighter, in place of the last tag. It changes many rows, and every screen."""
        form = {"tag": tag, "remove": self.last_tag, "whom": self.fighters}
        status, text = self.send(self.ruling, form, command_id=tag, **options)
        if status == 204:
            self.last_tag = [tag]
        return status, text

    def tagging(self, count, prefix="Tag"):
        """Commands for `at_once`, each a different tag on one fighter. Its id is its tag."""
        tags = zip((f"{prefix}{number:03}" for number in range(count)), cycle(self.fighters))
        return [(self.ruling, {"tag": tag, "whom": key}, {"command_id": tag}) for tag, key in tags]

    def tags(self):
        with self.server.database():
            fighters = self.party.reread().load(self.fight).table.fighters.values()
        return {condition.word for fighter in fighters for condition in fighter.conditions}

    def at_once(self, commands):
        """Each is a URL, a form and options for `send`. All are connected before any is sent."""
        together = Barrier(len(commands))
        with ThreadPoolExecutor(len(commands)) as threads:
            sent = [
                threads.submit(self.send, url, form, together=together, **options)
                for url, form, options in commands
            ]
        return [each.result() for each in sent]

    @contextmanager
    def screen(self, member=None, hero=None, server=None, **options):
        """A hero's sheet, or the dashboard, once it has had its first message."""
        server = server or self.server
        query = f"screen=sheet&id={hero}" if hero else "screen=dashboard"
        with connect(
            f"{server.ws_url}/ws/c/{self.campaign}/?{query}",
            origin=server.url,
            additional_headers={"Cookie": self.cookies[member or self.party.guide]},
            **{"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 1} | options,
        ) as socket:
            screen = Screen(socket)
            screen.shows('id="log-index"')
            yield screen

    def _journal(self):
        return Entry.objects.filter(encounter=self.fight, status="done")

    def landed(self):
        """The ids of the commands that acted. Each must have made one journal step and one revision."""
        with self.server.database():
            ids = set(Receipt.objects.filter(campaign=self.campaign).values_list("command_id", flat=True))
            assert self._journal().count() - self.steps_before == len(ids)
            assert self.party.reread().campaign.revision - self.revision == len(ids)
        return ids

    def audit(self):
        """The journal accounts for the rows: undoing it all gives the start, and redoing it gives the end.

        Undo refuses a step whose fields are not as it left them, so this checks every step on the way.
        """
        steps, party = len(self.landed()), self.party
        cache.clear()
        with self.server.database():
            if connection.vendor == "sqlite":
                with connection.cursor() as cursor:
                    assert cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                    assert cursor.execute("PRAGMA foreign_key_check").fetchall() == []
                    cursor.execute("PRAGMA synchronous=OFF")  # For this connection only.
            end = party.stored()
            assert end != self.start
            for _ in range(steps):
                party.undo(self.fight)
            assert party.stored() == self.start
            for _ in range(steps):
                party.redo(self.fight)
            assert party.stored() == end
