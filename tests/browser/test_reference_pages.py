import pytest
from django.contrib.auth.models import Permission
from playwright.sync_api import expect

from sheets.models import Campaign, Member
from tests.factories import UserFactory


@pytest.mark.slow
def test_a_guide_changes_a_house_rule_reads_it_and_moves_the_campaign(server, phone, axe, tmp_path):
    with server.database():
        user = UserFactory(password="a long password")
        user.user_permissions.add(Permission.objects.get(codename="add_campaign"))
        campaign = Campaign.objects.earliest("pk")
        campaign.members.create(user=user, name="Gil", role=Member.Role.GUIDE)
    page = phone(server, user)

    page.goto(f"/c/{campaign.pk}/house-rules/")
    band = page.get_by_label("Metres in one band", exact=False).first
    band.fill("7")
    band.press("Enter")
    expect(page.get_by_role("button", name="Reset to 5")).to_be_visible()
    axe(page)

    page.get_by_role("link", name="T5 Bands").click()
    expect(page.locator("#T5")).to_contain_text("7 (default 5) m")
    expect(page.locator("#T5")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("stand fast")
    expect(page.locator(".rule").first).to_have_id("B8")
    axe(page)
    page.locator("#B8").get_by_role("link", name="B7").click()
    expect(page.locator("#B7")).to_be_in_viewport()

    page.goto(f"/c/{campaign.pk}/settings/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export this campaign").click()
    download.value.save_as(tmp_path / "campaign.json")
    page.goto("/")
    page.get_by_role("link", name="Import").click()
    axe(page)
    page.get_by_label("File").set_input_files(tmp_path / "campaign.json")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("is imported")).to_be_visible()

    page.goto("/api/v1/")
    axe(page)
