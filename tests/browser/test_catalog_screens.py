import pytest
from playwright.sync_api import expect

from tests.factories import GuideFactory, UserFactory


@pytest.mark.slow
def test_a_guide_copies_an_armament_and_makes_a_technique_on_a_phone(server, phone, axe):
    with server.database():
        guide = GuideFactory()
    page = phone(server, guide.user)
    page.goto(f"/c/{guide.campaign_id}/catalog/?q=bow")
    page.get_by_role("link", name="Copy Crossbow").click()
    page.get_by_label("Name").fill("Siege bow")
    page.get_by_label("Loading steps").fill("")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("needs at least one step")).to_be_visible()
    axe(page)
    page.get_by_label("Loading steps").fill("major 3")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Loads: Major 3 AD")).to_be_visible()
    axe(page)
    page.get_by_role("link", name="Abilities").click()
    page.get_by_role("link", name="New ability").click()
    page.get_by_label("Name").fill("Rally")
    page.get_by_role("button", name="Restore a pool").click()
    page.get_by_label("Pool", exact=True).select_option("Spirit")
    page.get_by_label("Amount").fill("2")
    axe(page)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".entry").first).to_contain_text("the user regains 2 Spirit")


@pytest.mark.slow
def test_an_admin_imports_a_file_and_edits_in_the_list(server, laptop):
    with server.database():
        owner = UserFactory(is_staff=True, is_superuser=True)
    page = laptop(server, owner)
    page.goto("/admin/sheets/armament/")
    page.get_by_role("link", name="Import").click()
    file = {"name": "arms.csv", "mimeType": "text/csv", "buffer": b"Arms\nName;DR\nAdze;3\nAxe;+6"}
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("durability 4 → 6")).to_be_visible()
    page.get_by_role("button", name="Confirm import").click()
    page.locator("[name=form-0-damage]").fill("2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("1 armament was changed")).to_be_visible()
    page.goto("/admin/sheets/bestiaryentry/")
    page.get_by_role("link", name="Raider").click()
    page.get_by_text("Add another Carried armament").click()
    expect(page.locator("[name=carried-3-armament]")).to_be_visible()


@pytest.mark.slow
def test_an_admin_maps_the_columns_of_another_games_table(server, laptop):
    with server.database():
        owner = UserFactory(is_staff=True, is_superuser=True)
    page = laptop(server, owner)
    page.goto("/admin/sheets/armament/import/")
    file = {"name": "arms.csv", "mimeType": "text/csv", "buffer": b"Weapon name,Hurt,Price\nAdze,3,4 marks"}
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Hurt").select_option("damage")
    page.get_by_role("button", name="Preview with these columns").click()
    expect(page.get_by_role("cell", name="damage 3")).to_be_visible()


@pytest.mark.slow
def test_an_admin_makes_an_item_from_a_template(server, laptop):
    with server.database():
        owner = UserFactory(is_staff=True, is_superuser=True)
    page = laptop(server, owner)
    page.goto("/admin/sheets/item/add/")
    page.get_by_role("button", name="Potion").click()
    page.get_by_label("Amount").fill("3")
    page.get_by_label("Kept when used").check()
    expect(page.locator("#w-sentence")).to_contain_text("heals 3. It is not used up.")
    page.get_by_role("button", name="Save and continue editing").click()
    expect(page.get_by_text("was added successfully")).to_be_visible()
    expect(page.get_by_label("Amount")).to_have_value("3")
