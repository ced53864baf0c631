"""From an invite to a playable hero, on a phone."""

import re

from playwright.sync_api import expect

from sheets.models import Character
from tests.factories import GuideFactory


def test_from_the_invite_to_a_hero_who_then_advances(server, phone, axe):
    with server.database():
        campaign = GuideFactory().campaign
    page = phone(server)
    page.goto(f"/join/{campaign.invite_token}/")
    page.get_by_label("Your name").fill("Pia")
    page.get_by_role("button", name="Join").tap()
    page.get_by_label("Name your Warden").fill("Kestrel")
    axe(page)
    page.get_by_role("button", name="Play the Warden").tap()
    expect(page).to_have_title(re.compile("Kestrel"))
    expect(page.locator("main")).to_contain_text("Arming sword")

    page.goto(f"/c/{campaign.pk}/party/")
    page.get_by_role("link", name="Edit Kestrel").tap()
    derived = page.locator("#derived")
    expect(derived).to_contain_text("9 Attack d8")
    page.get_by_role("button", name="Raise Agility").tap()
    expect(derived).to_contain_text("10 Attack d10")
    # Gear is saved at once, and leaves what is typed above it alone.
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Discard Shield").tap()
    expect(derived).to_contain_text("7 Attack d10")
    axe(page)
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Saved Kestrel.")
    with server.database():
        hero = Character.objects.get(name="Kestrel")
        assert (hero.player.name, hero.agility, hero.carried.count()) == ("Pia", 3, 2)
