"""The pages around play, and what app.js adds to every page."""

import pytest
from playwright.sync_api import expect

from sheets.models import Member
from sheets.setup import setup_path
from tests.factories import GuideFactory, HeroFactory, MemberFactory


@pytest.mark.slow
def test_from_the_first_start_to_a_player_on_a_new_phone(server, laptop, phone, axe):
    with server.database():
        path = setup_path()
    guide = laptop(server)
    guide.goto(path)
    guide.get_by_label("Your name").fill("Mary Ann")
    guide.get_by_label("Password").fill("a long walk home")
    guide.keyboard.press("Enter")
    guide.wait_for_url(lambda url: "/setup/" not in url)
    guide.goto("/new/")
    guide.get_by_label("Campaign name").fill("Ashfall")
    guide.get_by_role("radio", name="Something quick").check()
    axe(guide)
    guide.get_by_role("button", name="Start the campaign").click()
    expect(guide.locator("#invite")).to_contain_text("Phones cannot reach this server")

    lost = phone(server)
    lost.goto(guide.get_by_role("textbox", name="Invite link").input_value())
    lost.get_by_label("Your name").fill("Pia")
    lost.get_by_role("button", name="Join").tap()
    lost.wait_for_url("**/c/**")

    guide.locator("summary", has_text="Pia").click()
    new = phone(server)
    new.goto(guide.get_by_role("textbox", name="Seat link for Pia").input_value())
    new.get_by_role("button", name="I am Pia").tap()
    new.wait_for_url("**/c/**")
    lost.goto("/")
    expect(lost.get_by_role("button", name="Sign in")).to_be_visible()
    axe(lost)


@pytest.mark.slow
def test_confirming_copying_and_failures(server, phone, axe):
    with server.database():
        guide = GuideFactory(campaign__name="W" * 40)
        player = MemberFactory(campaign=guide.campaign, name="W" * 40)
        HeroFactory(campaign=guide.campaign, player=player, name="M" * 40)
    page = phone(server, guide.user, color_scheme="dark", reduced_motion="reduce", allow="404")
    page.goto(f"/c/{guide.campaign_id}/people/")
    page.evaluate("() => document.querySelectorAll('main details').forEach((each) => each.open = true)")
    axe(page)
    toasts = page.get_by_role("status")

    page.get_by_role("button", name="Copy: Invite link").tap()
    expect(toasts).to_contain_text("Copied.")

    page.evaluate("() => { htmx.ajax('POST', '/c/0/me/', 'main') }")
    expect(toasts).to_contain_text("The link is wrong")
    page.context.set_offline(True)
    page.evaluate("() => { htmx.ajax('GET', '/', 'main').catch(() => {}) }")
    expect(toasts).to_contain_text("cannot be reached")
    page.context.set_offline(False)

    remove = page.get_by_role("button", name="Remove")
    page.once("dialog", lambda dialog: dialog.dismiss())
    remove.tap()
    with server.database():
        assert Member.objects.filter(pk=player.pk).exists()
    page.once("dialog", lambda dialog: dialog.accept())
    remove.tap()
    expect(toasts).to_contain_text("is removed")
