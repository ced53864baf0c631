"""Exploring under fog, from the Guide's button to the first turn."""

import pytest
from playwright.sync_api import expect

from rules.commands.rulings import Put
from rules.commands.walls import SetMap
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


def test_a_map_that_comes_under_another_tab_opens_on_the_hero(server, phone, laptop):
    with server.database():
        crypt = Crypt()
        crypt.do(SetMap(40, 40, crypt.key, (), (), ()), Put(crypt.warden, 60, 60))
    campaign = crypt.campaign.pk
    guide, player = laptop(server, crypt.guide.user), phone(server, crypt.ann.user)
    player.goto(f"/c/{campaign}/sheet/{crypt.warden}/#hero")
    guide.goto(f"/c/{campaign}/dashboard/{crypt.id}/")
    guide.get_by_role("button", name="Explore first").click()
    token = player.locator(f'[data-token="{crypt.warden}"]')
    expect(token).to_be_attached()
    player.click("#tab-play")
    expect(token).to_be_in_viewport()


def test_take_back_does_not_move_the_map_of_someone_exploring(server, phone, laptop):
    with server.database():
        crypt = Crypt().lay_out()
    campaign = crypt.campaign.pk
    guide, player = laptop(server, crypt.guide.user), phone(server, crypt.ann.user)
    guide.goto(f"/c/{campaign}/dashboard/{crypt.id}/")
    guide.get_by_role("button", name="Explore first").click()
    expect(guide.locator("#begin-fight")).to_be_visible()
    player.goto(f"/c/{campaign}/sheet/{crypt.warden}/")
    before = player.locator("#status").bounding_box()["height"]
    player.touchscreen.tap(*spot(player, 0, 0))
    player.click("#map-go")
    expect(player.locator("#take-back")).to_be_visible()
    assert player.locator("#status").bounding_box()["height"] == before
