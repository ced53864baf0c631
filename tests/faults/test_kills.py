"""SIGKILL at random moments, while several tables play as fast as they can."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from threading import Event

import httpx
import pytest

from sheets.models import ApiToken
from tests.faults.table import PATIENCE, Table

KILLS = 50
TABLES = 3


class Bot:
    """A Guide who plays every fighter through the API, and sends again whatever got no reply."""

    def __init__(self, server, seed):
        self.table, self.random, self.ids = Table(server, foes=10), Random(seed), count()
        with server.database():
            self.token = ApiToken.issue(self.table.party.guide, "Bot")[1]
        self.url = f"/api/v1/encounters/{self.table.fight}"
        self.acknowledged, self.unanswered = 0, None
        self.log = []  # As the last acknowledgement gave it.
        self.receipts = set()  # As the last check found them.

    def client(self):
        client = self.table.server.client()
        client.headers["Authorization"] = f"Bearer {self.token}"
        return client

    def choose(self, client, seen):
        if seen["question"]:
            return "answer", {"ticket": seen["question"]["ticket"]}
        offers = client.get(f"{self.url}/fighters/{seen['acting']}/actions").raise_for_status().json()
        allowed = [offer["action"] for offer in offers if not offer["barred"]]
        attacks = [action for action in allowed if action in ("melee", "ranged")]
        if allowed and self.random.random() < 0.7:
            action = self.random.choice(allowed + attacks * 2)
            return "act", {"fighter": seen["acting"], "action": action, "turn": seen["turn"]}
        return "end-turn", {"turn": seen["turn"]}

    def send(self, client):
        call, body = self.unanswered
        reply = client.post(f"{self.url}/{call}", json=body)
        self.unanswered = None
        if reply.status_code == 409 and call == "act":  # Its form has no default that will do.
            return None
        assert reply.status_code == 200, reply.text
        self.acknowledged += 1
        self.log = reply.json()["log"]
        return reply.json()

    def play(self, playing):
        """Until the server dies."""
        with self.client() as client:
            try:
                seen = client.get(self.url).raise_for_status().json()
                while True:
                    call, body = self.choose(client, seen)
                    self.unanswered = call, {**body, "command_id": str(next(self.ids))}
                    seen = self.send(client) or seen
                    playing.set()
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                return

    def recover(self):
        """Check what outlived the kill. Says whether the unanswered command had landed, if there was one."""
        landed = self.table.landed()
        assert landed >= self.receipts
        assert len(landed) - self.acknowledged in ((0, 1) if self.unanswered else (0,))
        had_landed = len(landed) > self.acknowledged if self.unanswered else None
        with self.client() as client:
            log = client.get(self.url).raise_for_status().json()["log"]
            assert not self.log or self.log[-1] in log  # With the dice that the players were shown.
            if self.unanswered:
                self.send(client)
        self.receipts = self.table.landed()
        assert len(self.receipts) == self.acknowledged
        return had_landed


@pytest.mark.slow
def test_no_acknowledged_action_is_lost_and_none_is_half_applied(make_server, database_url):
    server = make_server(database_url=database_url).start()
    bots, random, cut_short = [Bot(server, seed) for seed in range(TABLES)], Random(0), []
    for _ in range(KILLS // 5 if database_url else KILLS):
        playing = Event()
        with ThreadPoolExecutor(TABLES) as threads:
            games = [threads.submit(bot.play, playing) for bot in bots]
            began = playing.wait(PATIENCE)
            time.sleep(random.uniform(0, 0.3))
            server.kill()
        assert [game.result() for game in games] and began
        assert "Traceback" not in server.output
        server.start()  # Before the test opens the database, so that the server has to recover it.
        cut_short += [bot.recover() for bot in bots]
    print(
        f"{sum(bot.acknowledged for bot in bots)} commands. Of those that a kill left unanswered, "
        f"{cut_short.count(True)} had landed and {cut_short.count(False)} had not."
    )
    assert False in cut_short
    for bot in bots:
        bot.table.audit()
