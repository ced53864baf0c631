"""A request, from a player's phone to the Guide's laptop and back."""

import pytest
from playwright.sync_api import expect

from encounters import lifecycle, write
from rules.commands.sheet import Award
from sheets.models import SheetField
from sheets.starter.builds import BUILDS
from tests.factories import GuideFactory, MemberFactory

STORY = {
    "calling": "Ferry guard",
    "origin": "The salt fens",
    "look": "Tall, with a **burnt** cloak.",
    "bonds": "- Owes the ferryman\n- Fears the *tide*",
    "texts": {"oath": "Never kneel."},
    "notes": "A spy",
}


@pytest.fixture
def table(server):
    with server.database():
        guide = GuideFactory(campaign__builds_locked=True, campaign__takes_requests=True)
        player = MemberFactory(campaign=guide.campaign)
        for kind, name in (("skill", "Stealth"), ("skill", "Lore"), ("counter", "Luck"), ("text", "Oath")):
            SheetField.objects.create(campaign=guide.campaign, kind=kind, name=name)
        hero = lifecycle.create_character(player, BUILDS["warden"].fighter, **STORY)
        write.submit_for(guide, hero.pk, Award((str(hero.pk),), 25))
    return guide, player, hero


@pytest.mark.slow
def test_a_request_is_asked_for_then_approved(server, table, phone, laptop, axe):
    guide, player, hero = table
    base, mine, theirs = f"/c/{guide.campaign_id}", phone(server, player.user), laptop(server, guide.user)
    theirs.goto(f"{base}/")
    mine.goto(f"{base}/characters/{hero.pk}/edit/")
    mine.get_by_role("button", name="Raise Strength").tap()
    mine.get_by_role("button", name="Raise Stealth").tap()
    mine.get_by_role("button", name="Ask the Guide").tap()
    expect(mine.locator(".request")).to_contain_text("Strength 3 → 4")
    axe(mine)

    theirs.get_by_role("link", name="1 request to advance").click()
    axe(theirs)
    mine.goto(f"{base}/sheet/{hero.pk}/")
    mine.get_by_role("button", name="Spend 1 Luck").tap()
    expect(mine.locator("#counters .num")).to_have_text("2/3")
    mine.locator("#tab-hero").tap()
    axe(mine)
    theirs.get_by_role("button", name="Approve Warden’s request").click()
    expect(mine.locator(".experience dd")).to_have_text(["25", "12"])
    expect(theirs.locator(".request")).to_have_count(0)
    theirs.get_by_role("button", name="Undo: Approve request").click()
    expect(mine.locator(".request")).to_be_visible()
