"""Packs, from one Guide's file to another's campaign."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.factories import GuideFactory

MARSH = Path(__file__).parents[1] / "web" / "packs" / "marsh.toml"


@pytest.mark.slow
def test_a_guide_starts_from_a_pack_updates_it_and_exports_it(server, phone, axe, tmp_path):
    with server.database():
        user = GuideFactory().user
        user.is_superuser = True
        user.set_password("a long walk home")
        user.save()
    page = phone(server, user)

    page.goto("/new/")
    page.get_by_label("Campaign name").fill("Sedge End")
    page.get_by_label("Or start from a pack").set_input_files(MARSH)
    axe(page)
    page.get_by_role("button", name="Start the campaign").click()
    page.wait_for_url("**/people/")
    page.goto(page.url.replace("people", "settings"))
    page.get_by_role("link", name="Packs").click()
    axe(page)

    # The padding makes it large enough to be read apart from the server.
    newer = MARSH.read_text("utf-8").replace('"1.0"', '"2.0"').replace("band = 7", "band = 8") + "#" * 70_000
    for text in (newer.replace("life = 9", "life = 0"), newer.replace("life = 9", "life = 12")):
        (tmp_path / "newer.toml").write_text(text, "utf-8")
        page.get_by_label("Pack", exact=True).set_input_files(tmp_path / "newer.toml")
        page.get_by_role("button", name="Preview").click()
        expect(page.locator("main")).to_contain_text("key life" if "life = 0" in text else "Updated (1)")
    axe(page)
    page.get_by_role("button", name="Update the pack").click()
    expect(page.locator("main")).to_contain_text("Version 2.0")

    page.get_by_role("link", name="Export a pack").click()
    axe(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the pack").click()
    assert "life = 12" in download.value.path().read_text("utf-8")
