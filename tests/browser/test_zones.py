"""Dates follow the zone that the browser reports."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from encounters import lifecycle
from encounters.models import Encounter
from tests.factories import GuideFactory

pytestmark = pytest.mark.slow


def test_a_date_is_in_the_browsers_zone(server, open_page):
    with server.database():
        guide = GuideFactory()
        lifecycle.create_encounter(guide, "The ford")
        Encounter.objects.filter(name="The ford").update(
            status="ended", created=datetime(2026, 3, 1, 20, tzinfo=UTC)
        )
    page = open_page(server, guide.user, timezone_id="Asia/Calcutta")
    page.goto("/")
    page.goto(f"/c/{guide.campaign_id}/encounters/")
    expect(page.locator("main")).to_contain_text("2 March 2026")
