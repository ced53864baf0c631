"""Gear on a phone, and the page that ends a fight."""

import pytest
from playwright.sync_api import expect

from tests.browser.seats import sit_down

pytestmark = pytest.mark.slow


def test_an_item_is_added_looted_given_and_stashed(server, laptop, phone, axe):
    foe = {"wields": "club", "life": 2, "survives": False}
    cast, guide, ana, cy = sit_down(server, laptop, phone, "braces", ana={"wields": "arming-sword"}, foe=foe)
    page = ana.tab("gear")
    page.click("#change-belongings")
    for name in ("Quilted jack", "Redroot tonic", "Odd key"):
        page.fill("#item-name", name)
        page.click("#add-item")
        expect(page.locator("#belongings")).to_contain_text(name, ignore_case=True)
        expect(page.locator("#item-name")).to_have_value("")
    page.fill("#coin-amount", "12")
    page.click("#gain-coin")
    ana.shows("belongings", "Coin 12")
    axe(page)
    page.locator("#composer [data-close]").click()
    page.click("#item-redroot-tonic-item-redroot-tonic")
    expect(page.locator("#composer").get_by_text("Ana: Already at full health")).to_be_visible()
    page.locator("#composer [data-close]").click()

    ana.act("melee", f"target {cast.foe}")
    ana.roll("Roll Attack", 8)
    guide.page.click("#end-encounter")
    guide.shows("story", "felled Brute")
    axe(guide.page)
    guide.page.get_by_label("Who gets Club").select_option(label="Cy")
    guide.page.get_by_role("button", name="Give Club").click()
    cy.shows("kit", "Club")
    cy.page.get_by_role("link", name="Last fight").click()
    cy.shows("loot", "Club")
    axe(cy.page)
    guide.page.get_by_role("button", name="Undo: Loot").click()
    expect(cy.page.locator("#loot")).not_to_contain_text("Club")

    ana.tab("gear")
    page.click("#put-on-item-quilted-jack")
    ana.shows("belongings", "Worn")
    page.click("#stash-coin")
    expect(page.locator('#composer [value="coin"]')).to_be_checked()
    page.fill("#composer [name=amount]", "5")
    page.click("#composer button.primary")
    ana.shows("stash", "Coin × 5")
    page.get_by_role("button", name="Give: Odd key").click()
    page.click("#composer button.primary")
    expect(page.locator("#belongings")).not_to_contain_text("Odd key")
    axe(page)
    for name, *ids in (("party",), ("edit-character", cast.ana)):
        guide.page.goto(cast.url(name, *ids))
        axe(guide.page)
