import gc
from contextlib import ExitStack

import pytest
from django.db import transaction
from django.template import Template
from django.test import override_settings

from encounters import read
from encounters.store import cache
from sheets import starter
from tests.web.site.caller import Caller
from tests.web.site.world import World


@pytest.fixture(scope="module")
def built_world(django_db_setup, django_db_blocker, tmp_path_factory):
    """Built once for a file of tests, in a transaction that is never committed."""
    with ExitStack() as stack:
        stack.enter_context(django_db_blocker.unblock())
        stack.enter_context(override_settings(MEDIA_ROOT=tmp_path_factory.mktemp("media")))
        stack.enter_context(transaction.atomic())
        starter.install()
        world = World()
        # Every request starts from this revision, so it may be cached as a committed one would be.
        cache._keep(read.snapshot(world.ours.campaign.pk))
        # Thousands of requests would have the collector walk all of this again and again.
        gc.freeze()
        stack.callback(gc.unfreeze)
        yield world
        cache.clear()
        transaction.set_rollback(True)


@pytest.fixture
def world(built_world, db, monkeypatch):
    monkeypatch.setattr("encounters.forecast.runs.start", lambda *_: None)  # It would start processes.
    # The test client copies the context of every template, which doubles the cost of a page.
    monkeypatch.setattr(Template, "_render", lambda self, context: self.nodelist.render(context))
    return built_world


@pytest.fixture
def caller(world):
    return lambda role: Caller(world, role)
