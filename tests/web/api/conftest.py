import itertools
import random

import pytest
from django.test import Client

from sheets.models import ApiToken
from tests.encounters.store.party import Party


class Bot:
    """A program with one member's token. It keeps every byte that it is sent."""

    def __init__(self, member):
        self.token, secret = ApiToken.issue(member, "Bot")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})
        self.ids, self.heard = itertools.count(), []

    def get(self, path, status=200):
        return self._read(self.client.get(f"/api/v1/{path}"), status)

    def post(self, encounter, call, status=200, **body):
        body = {"command_id": str(next(self.ids)), **body}
        url = f"/api/v1/encounters/{encounter}/{call}"
        return self._read(self.client.post(url, body, content_type="application/json"), status)

    def table(self, encounter):
        return self.get(f"encounters/{encounter}")

    def actions(self, encounter, fighter, status=200):
        return self.get(f"encounters/{encounter}/fighters/{fighter}/actions", status)

    def _read(self, response, status):
        self.heard.append(response.text)
        assert status in (None, response.status_code), response.text
        return response.json()


@pytest.fixture
def party(db, monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr("encounters.store.draft.throw", lambda sides: rng.randint(1, sides))
    return Party()


@pytest.fixture
def guide(party):
    return Bot(party.guide)


@pytest.fixture
def ann(party):
    return Bot(party.ann)


@pytest.fixture
def bo(party):
    return Bot(party.bo)
