"""Whole fights, across a Guide's dashboard and two phones, with typed dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.seats import sit_down


def test_braces_from_take_hold_to_a_rest(server, laptop, phone, axe):
    cast, guide, ana, cy = sit_down(
        server,
        laptop,
        phone,
        "braces",
        cy={"wields": "shield"},
        foe={"wields": "heavy-mace", "orders": {"resist": "ask"}},
    )
    ana.act("take-hold")
    ana.roll("Roll Attack", 5)
    ana.answer("You have hold of", "Grapple")
    ana.roll("to Grapple", 4)
    cy.shows("status", "Waiting for the Guide")
    guide.answer("Pay 1 Stamina to resist", "Resist")
    guide.shows("log", "Beats Strength 2, not Stamina 4")
    cy.shows("log", "pays 1 Stamina and resists")
    expect(cy.page.locator("#log")).not_to_contain_text("Stamina 4")
    ana.end_turn()

    guide.act("melee", f"target {cast.cy}")
    guide.roll("Roll Attack", 5)
    guide.roll("to break", 6)
    cy.shows("kit", "Broken")
    cy.pool("Guard 2 of 4")
    guide.end_turn("Brute")

    cy.act("stand-fast")
    cy.roll("to Stand Fast", 8)
    cy.pool("Guard 6 of 4")
    cy.end_turn()
    ana.end_turn()
    guide.act("melee", f"target {cast.cy}")
    guide.roll("Roll Attack", 1)
    cy.asked("Shove them for free")
    assert cy.page.title().startswith("● Your call")
    axe(cy.page)
    axe(guide.page)
    cy.answer("Shove them for free", "Shove")
    cy.roll("to Shove", 7)
    guide.shows("log", "Brute loses 2 Guard, leaving 2")

    guide.page.click(f"#rule-on-{cast.ana}")
    guide.page.get_by_label("Lethal damage").fill("5")
    guide.page.get_by_role("button", name="Deal harm").click()
    ana.roll("to Survive", 1)
    cy.answer("Bolster them", "Bolster")
    cy.roll("to Bolster", 6)
    ana.shows("conditions", "Stable")

    guide.page.click("#table-menu summary")
    guide.page.get_by_role("button", name="End encounter").click()
    guide.page.get_by_role("link", name="To the dashboard").click()
    guide.page.get_by_role("button", name="Rest everyone").click()
    ana.answer("How much maximum Stamina", "Heals 2")
    ana.pool("Life 2 of 5")
    ana.pool("Stamina 2 of 2")
    cy.pool("Stamina 4 of 4")


@pytest.mark.slow
def test_exchanges_and_their_techniques(server, laptop, phone, axe):
    cast, guide, ana, cy = sit_down(
        server,
        laptop,
        phone,
        "exchanges",
        ana={"wields": "arming-sword", "techniques": {"breach": 2, "power-attack": 1}},
        cy={
            "wields": "bow",
            "techniques": dict.fromkeys(["parry", "brace-reaction", "steady-aim", "quickload"], 1),
            "ad": 12,
        },
        order=(0, 1, 2),
    )

    def spar(*chips):
        ana.page.click("#do-melee")
        ana.page.get_by_text("Allies and the fallen").click()
        form = ana.page.locator("#composer form")
        ana._pick(form, [f"target {cast.cy}", *chips])
        axe(ana.page)
        form.locator("button.primary").click()

    spar("boost 1")
    cy.answer("How do you respond", "Confirm", "full-guard", "parry")  # Parry brings its Boost with it.
    ana.answer("Breach for +1", "Breach")
    ana.roll("Roll your attack", "Hit", "Hit")
    expect(cy.page.locator("#log .die")).to_have_count(0)
    cy.roll("Roll your response", 4, 5)
    cy.shows("log", "+ 1 (Breach) = 3 against Cy 45 + 1 (Parry) = 3. Stopped")

    spar("power-attack")
    cy.answer("Power Attack. How do you respond", "Confirm", "no-response")
    ana.roll("Roll your attack", "Hit", "Miss")
    cy.answer("5 Wounds will land", "Brace (reaction)")
    cy.pool("AD: 4 Ready, 4 Used, 4 Wounded")
    ana.end_turn()

    cy.act("ranged", "steady-aim")
    cy.roll("Roll your attack", "Hit", "Miss")
    guide.roll("Roll your response", 1, 1)
    cy.answer("Reroll one Miss?", "Reroll")
    cy.roll("Reroll one Miss.", "Critical")
    guide.roll("Continuation Check", 4, 1, 1)
    cy.shows("kit", "Unloaded · 9 shots")
    cy.answer("Use Quickload", "Quickload")
    cy.shows("kit", "Loaded · 9 shots")
    ana.shows("order", "Badly hurt")
    cy.shows("now", "Steady Aim keeps you still")


@pytest.mark.slow
def test_two_heroes_subdue_a_foe_without_a_wound(server, laptop, phone):
    cast, guide, ana, cy = sit_down(server, laptop, phone, "combined", order=(0, 1, 2))

    def win(hero, action):
        hero.act(action)
        hero.roll("Roll 2d6", 5, 5)
        guide.roll("Roll 2d6 to resist", 2, 2)

    for hero in (ana, cy):
        win(hero, "restrain")
        hero.end_turn()
    guide.shows("order", "Held (1) by Ana, Cy")
    guide.end_turn("Brute")
    win(ana, "escalate")
    ana.answer("Spend 4 Impact", "Confirm", "prone")  # Escalating is picked already.
    ana.end_turn()
    win(cy, "escalate")
    cy.answer("Impact")
    cy.end_turn()
    guide.shows("now", "Can only Break free")
    guide.end_turn("Brute")
    ana.shows("order", "Subdued")
    ana.shows("status", "No foe is left standing")
    with server.database():
        assert (cast[cast.foe].spent.ad_wounded, cast.table.holds) == (0, [])
