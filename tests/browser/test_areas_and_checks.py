"""Aiming an area and calling a check, in a browser."""

import pytest
from playwright.sync_api import expect

from rules.commands.rulings import Put
from rules.commands.scene import SetMode
from tests.browser.seats import sit_down
from tests.web.play.test_abilities_in_play import BLAST, teach

pytestmark = pytest.mark.slow


def test_an_area_is_aimed_on_the_map(module_server, laptop, phone, axe):
    cast, guide, ana, cy = sit_down(module_server, laptop, phone, "combined")
    with module_server.database():
        word = teach(cast, cast.ana, **BLAST | {"targets": {"who": "any", "range": 20, "burst": 2}})
        cast.do(SetMode("tactical"), Put(cast.ana, 2, 2), Put(cast.cy, 6, 2), Put(cast.foe, 10, 2))
    page = ana.page
    page.reload()
    page.click(f"#do-{word}")
    expect(page.locator(".takes li")).to_have_count(1)
    page.get_by_role("button", name="Or pick a place on the map").click()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    ana.shows("composer", "It will harm an ally: Cy.")
    expect(page.locator(".takes li")).to_have_count(2)
    assert page.get_attribute("#map-marks .area", "d").count("M") == 9
    expect(page.locator(".takes .warn")).to_be_in_viewport()
    axe(page)
    page.click("#composer button.primary")
    cy.asked("to resist Power")
    guide.asked("Brute")
    expect(page.locator("#map-marks .area")).to_have_attribute("d", "")


def test_no_more_targets_can_be_picked_than_it_takes(module_server, laptop, phone):
    cast, _, ana, _ = sit_down(module_server, laptop, phone, "combined")
    with module_server.database():
        word = teach(cast, cast.ana, targets={"who": "any", "count": 2, "range": 50}, effects=[{"harm": 1}])
    ana.page.reload()
    ana.page.click(f"#do-{word}")
    ana.page.click("#composer summary")
    ana.page.check(f'[value="target {cast.cy}"]')
    expect(ana.page.locator(f'[value="target {cast.ana}"]')).to_be_disabled()
    ana.shows("composer", "It will harm an ally: Cy.")


def test_a_check_is_two_taps(module_server, laptop, phone, axe):
    _, _, ana, _ = sit_down(module_server, laptop, phone, "braces", typed=False)
    ana.page.click("#tab-hero")
    ana.page.click("#score-will")
    ana.shows("composer", "Success")
    axe(ana.page)
    ana.page.click("#composer button.primary")
    ana.shows("log", "rolls Will")


def test_a_called_check_gathers_in_one_card(module_server, laptop, phone):
    _, guide, ana, cy = sit_down(module_server, laptop, phone, "braces")
    guide.page.click("#call-check")
    guide.page.select_option("#check-score", "will")
    guide.page.get_by_role("button", name="Call it").click()
    cy.roll("Roll Will", 8)
    ana.shows("called", "Still to roll: Ana.")
    ana.roll("Roll Will", 1)
    guide.shows("called", "a Success on 1 of 2 rolls")


def test_a_called_check_rises_over_any_tab_until_it_is_tapped(module_server, laptop, phone):
    _, guide, ana, cy = sit_down(module_server, laptop, phone, "braces")
    ana.tab("gear")
    guide.page.click("#call-check")
    guide.page.get_by_role("button", name="Call it").click()
    ana.roll("Roll", 1)
    cy.roll("Roll", 1)
    expect(ana.page.locator("#called")).to_have_css("position", "fixed")
    ana.page.click("#called")
    expect(ana.page.locator("#called")).to_have_css("position", "static")
