"""The pages around play: from an invite to a playable hero, and from a name to a fight."""

import re

from django.conf import settings
from playwright.sync_api import expect

from encounters import staging
from encounters.read import snapshot
from sheets.models import Character
from sheets.starter.builds import BUILDS
from tests.factories import GuideFactory, MemberFactory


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

    page.get_by_role("link", name="Notes").tap()
    page.get_by_label("Inventory").fill("Rope")
    page.get_by_label("Picture").set_input_files(settings.BASE_DIR / "static/icons/icon-192.png")
    page.get_by_role("button", name="Upload").tap()
    expect(page.locator("img.avatar")).to_have_count(2)
    expect(page.get_by_label("Inventory")).to_have_value("Rope")
    with server.database():
        hero = Character.objects.get(name="Kestrel")
        assert (hero.player.name, hero.agility, hero.carried.count()) == ("Pia", 3, 2)


def test_the_guide_prepares_an_ambush_and_the_party_page_follows(server, laptop, phone, axe):
    with server.database():
        guide = GuideFactory()
        player = MemberFactory(campaign=guide.campaign)
        staging.create_character(player, BUILDS["archer"].fighter)
    party = phone(server, player.user)
    party.goto(f"/c/{guide.campaign_id}/party/")
    page = laptop(server, guide.user)
    page.goto(f"/c/{guide.campaign_id}/encounters/")
    page.get_by_label("Name").fill("Ford")
    page.keyboard.press("Enter")
    page.get_by_label("How many").fill("4")
    page.get_by_label("Foe", exact=True).select_option(label="Raider")
    page.get_by_role("button", name="Add foes").click()
    page.locator(".roster li", has_text="Raider 4").get_by_role("combobox").select_option("disguised")
    page.get_by_label("Disguised as for Raider 4").fill("Monk")
    page.get_by_label("Place, m for Raider 4").fill("12")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Undo: Place")).to_be_visible()
    axe(page)
    page.get_by_role("button", name="Begin in this order").click()

    expect(party.locator("main")).to_contain_text("Fighting: Ford")
    axe(party)
    with server.database():
        monk = Character.objects.get(campaign=guide.campaign, alias="Monk")
        assert snapshot(guide.campaign_id).fights[0].table.fighters[str(monk.pk)].passing.x == 12
