"""The pages around play: from an invite to a playable hero, and from a name to a fight."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from encounters import lifecycle
from encounters.read import snapshot
from sheets.models import Character
from sheets.starter.builds import BUILDS
from tests.factories import GuideFactory, MemberFactory


@pytest.mark.slow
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
    page.get_by_label("Agility", exact=True).fill("99")
    expect(page.get_by_label("Agility", exact=True)).to_have_accessible_description(re.compile("or equal to"))
    page.get_by_label("Agility", exact=True).fill("2")
    page.get_by_role("button", name="Raise Agility").tap()
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("link", name="Identity").tap()  # It asks before it drops the unsaved build.
    expect(derived).to_contain_text("10 Attack d10")
    # Gear is saved at once, and leaves what is typed above it alone.
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Discard Shield").tap()
    expect(derived).to_contain_text("7 Attack d10")
    axe(page)
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Saved Kestrel.")

    page.get_by_role("link", name="Identity").tap()
    page.get_by_label("Inventory").fill("Rope")
    page.get_by_label("Picture").set_input_files(settings.BASE_DIR / "static/icons/icon-192.png")
    expect(page.locator("img.avatar")).to_have_count(2)
    expect(page.get_by_label("Inventory")).to_have_value("Rope")
    page.get_by_label("Inventory").blur()
    expect(page.locator("[data-saved]")).to_have_text("Saved.")
    with server.database():
        hero = Character.objects.get(name="Kestrel")
        assert (hero.player.name, hero.agility, hero.carried.count()) == ("Pia", 3, 2)
        assert hero.inventory == "Rope"


@pytest.mark.slow
def test_the_guide_prepares_an_ambush_and_the_party_page_follows(server, laptop, phone, axe):
    with server.database():
        guide = GuideFactory()
        player = MemberFactory(campaign=guide.campaign)
        lifecycle.create_character(player, BUILDS["archer"].fighter)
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
    page.get_by_label("Notes").fill("They wait in the reeds.")
    page.get_by_role("button", name="Begin in this order").click()

    expect(party.locator("main")).to_contain_text("Fighting: Ford")
    axe(party)
    with server.database():
        monk = Character.objects.get(campaign=guide.campaign, alias="Monk")
        fight = snapshot(guide.campaign_id).fights[0]
        assert fight.table.fighters[str(monk.pk)].passing.x == 12
        assert fight.encounter.notes == "They wait in the reeds."


@pytest.mark.slow
def test_preparation_follows_a_co_guide_and_wipes_no_typing(server, laptop):
    with server.database():
        guide = GuideFactory()
        ford = lifecycle.create_encounter(guide, "Ford")
        raider = Character.objects.get(name="Raider", campaign=None)
        lifecycle.add_foes(guide, ford.pk, raider.pk, 1, secrecy="disguised", alias="Monk")
    agenda, mine, theirs = (laptop(server, guide.user) for _ in range(3))
    agenda.goto(f"/c/{guide.campaign_id}/encounters/")
    agenda.get_by_label("Name").fill("Half a na")
    for page in (mine, theirs):
        page.goto(f"/c/{guide.campaign_id}/encounters/{ford.pk}/")
    notes, alias = mine.get_by_label("Notes"), mine.get_by_label("Disguised as")
    notes.fill("Half a thou")
    theirs.get_by_label("Foe", exact=True).select_option(label="Bilge rat")
    theirs.get_by_role("button", name="Add foes", exact=True).click()
    theirs.get_by_label("Name", exact=True).fill("Weir")
    theirs.keyboard.press("Enter")
    expect(mine.locator("h1")).to_contain_text("Weir")
    expect(mine.locator(".roster")).to_contain_text("Bilge rat")
    expect(agenda.locator("#agenda")).to_contain_text("Bilge rat")
    expect(agenda.get_by_label("Name")).to_have_value("Half a na")
    expect(notes).to_be_focused()
    mine.keyboard.type("ght")
    notes.blur()
    theirs.get_by_label("Name", exact=True).blur()  # A form waits while the caret is in it.
    expect(theirs.get_by_label("Notes")).to_have_value("Half a thought")
    expect(mine.get_by_label("Name", exact=True)).to_have_value("Weir")

    alias.fill(" ")
    alias.blur()
    expect(alias).to_have_accessible_description(re.compile("A disguise"))
    expect(mine.locator(".toast.error")).to_have_count(0)
    theirs.get_by_role("button", name="Begin in this order").click()
    expect(mine.get_by_role("link", name="Go to the fight")).to_be_visible()
    expect(alias).to_have_value(" ")
