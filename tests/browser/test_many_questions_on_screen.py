"""Nobody's question, and nothing that they have entered, is lost to someone else's."""

import re

import pytest
from playwright.sync_api import expect

from encounters import lifecycle
from rules.commands.play import EndTurn
from rules.commands.rolls import FreeRoll
from sheets.models import Character
from tests.browser.seats import sit_down

pytestmark = pytest.mark.slow


def test_dice_that_were_entered_outlast_other_rolls(server, laptop, phone):
    cast, guide, ana, cy = sit_down(server, laptop, phone, "braces")
    ana.act("take-hold")
    attack = ana.asked("Roll Attack")
    attack.get_by_role("button", name="7", exact=True).click()
    with server.database():
        cast.do(FreeRoll("2d6", cast.cy), FreeRoll("d4", cast.ana))
    expect(guide.page.locator("#ask form")).to_have_count(3)
    cy.roll("Roll the dice", 2, 5)
    ana.roll("Roll the dice", 3)
    expect(guide.page.locator("#ask form")).to_have_count(1)
    expect(attack.locator("[name=face]")).to_have_value("7")


def test_a_player_is_called_for_either_hero(server, laptop, phone):
    cast, _, ana, _ = sit_down(server, laptop, phone, "braces", order=(2, 1, 0))
    with server.database():
        Character.objects.filter(pk=cast.cy).update(lent_to=cast.players[0])
        lifecycle.touch(cast.campaign.pk)
        cast.do(EndTurn())
    expect(ana.page).to_have_title(re.compile("Your turn"))
    ana.shows("status", "Your turn as Cy")
    with server.database():
        cast.do(FreeRoll("d6", cast.cy))
    expect(ana.page).to_have_title(re.compile("Your call"))
    ana.roll("Roll the dice", 4)
