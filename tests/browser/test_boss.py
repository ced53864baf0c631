"""A Guide makes a monster that the starter content lacks, and the party fights it."""

import pytest
from playwright.sync_api import expect

from encounters import lifecycle
from rules.commands.encounter import Reorder
from rules.commands.rulings import Harm
from sheets.models import Character
from tests.browser.seats import Screen
from tests.web.play.cast import Cast


def build_the_wyrm(page, cast, axe):
    sentence = page.locator("#w-sentence")
    page.goto(cast.url("catalog-conditions"))
    page.get_by_role("link", name="New condition").click()
    page.get_by_role("button", name="Poison", exact=True).click()
    expect(sentence).to_contain_text("When its bearer’s turn starts, the bearer takes 1 harm.")
    page.get_by_label("Name").fill("Wyrm-sick")
    page.get_by_role("button", name="Save").click()

    page.goto(cast.url("new-foe"))
    page.get_by_label("Name").fill("Wyrm")
    page.get_by_label("Life", exact=True).fill("12")
    page.get_by_role("button", name="Add to the bestiary").click()
    page.get_by_role("link", name="Edit Wyrm").click()
    page.get_by_role("link", name="Make a new ability for Wyrm").click()
    page.get_by_role("button", name="Breath", exact=True).click()
    page.get_by_label("Amount").fill("lots")
    expect(page.get_by_label("Amount")).to_have_accessible_description(
        "“lots” is not understood. Write dice like 2d6+1."
    )
    page.get_by_label("Name").fill("Foul breath")
    page.get_by_label("Amount").fill("2")
    page.get_by_label("Length in metres").fill("30")
    page.get_by_label("Whom").select_option("Enemies")
    page.get_by_role("button", name="Put on a condition").click()
    page.get_by_label("Condition", exact=True).select_option("Wyrm-sick")
    page.get_by_label("Rounds").fill("3")
    page.get_by_role("button", name="Move effect 2 up").click()
    expect(sentence).to_contain_text(
        "each enemy in a cone of 30 m is Wyrm-sick for 3 rounds and takes 2 harm."
    )
    axe(page)
    page.get_by_role("button", name="Save").click()

    page.get_by_role("link", name="Make a new ability for Wyrm").click()
    page.get_by_role("button", name="Regeneration").click()
    page.get_by_label("Amount").fill("2")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#gear")).to_contain_text("When its owner’s turn starts, its owner heals 2.")


@pytest.mark.slow
def test_a_boss_is_built_in_the_editor_and_fought(server, laptop, phone, axe):
    with server.database():
        cast = Cast("braces", ana={"life": 9}, cy={"life": 9})
    build_the_wyrm(phone(server, cast.users[0]), cast, axe)
    with server.database():
        lifecycle.add_foes(cast.guide, cast.fight, Character.objects.get(name="Wyrm").pk, 1)
        wyrm = next(key for key, fighter in cast.table.fighters.items() if fighter.name.startswith("Wyrm"))
        cast.do(Reorder((cast.ana, wyrm, cast.cy, cast.foe)), Harm((wyrm,), 5))
        breath = cast.campaign.techniques.get(name="Foul breath").slug
    guide = Screen(laptop(server, cast.users[0]), cast.url("dashboard"))
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    cy = Screen(phone(server, cast.users[2]), cast.url("sheet", cast.cy))

    ana.end_turn()
    guide.shows("log", "heals 2")
    guide.act(f"ability-{breath}")
    cy.roll("Agility", 1)
    ana.roll("Agility", 1)
    cy.pool("Life 7 of 9")
    cy.shows("conditions", "Wyrm-sick")
    guide.end_turn("Wyrm")
    cy.pool("Life 6 of 9")
    ana.pool("Life 7 of 9")
