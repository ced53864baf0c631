"""Exploring under fog, from the Guide's button to the first turn."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_battlefield import spot
from tests.web.maps.test_fog_secrecy import Crypt

pytestmark = pytest.mark.slow


def test_a_player_opens_a_door_and_the_tv_shows_what_is_behind_it(server, phone, laptop, axe):
    with server.database():
        crypt = Crypt().lay_out()
    campaign = crypt.campaign
    guide, player, tv = laptop(server, crypt.guide.user), phone(server, crypt.ann.user), laptop(server)
    guide.goto(f"/c/{campaign.pk}/dashboard/{crypt.id}/")
    player.goto(f"/c/{campaign.pk}/sheet/{crypt.warden}/")
    tv.goto(f"/tv/{campaign.table_token}/")
    guide.get_by_role("button", name="Explore first").click()
    expect(player.get_by_role("heading", name="Exploring")).to_be_visible()
    expect(tv.locator("[data-token]")).to_have_count(2)
    player.locator("#map-view").evaluate("view => view.scrollIntoView({block: 'center'})")
    player.touchscreen.tap(*spot(player, 2, 0))
    player.get_by_role("button", name="Open it").click()
    expect(tv.locator(f'[data-token="{crypt.near}"]')).to_be_visible()
    expect(player.locator(f"#rows > #row-{crypt.near}")).to_be_visible()
    axe(player)
    guide.get_by_role("button", name="Roll the order and begin").click()
    expect(tv.locator("#status")).to_contain_text("Round 1")
