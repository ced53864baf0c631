"""Typing that is not yet saved, when the page is left."""

import re

import pytest
from playwright.sync_api import expect

from encounters import lifecycle
from sheets.models import Character
from sheets.starter.builds import BUILDS
from tests.factories import GuideFactory

pytestmark = pytest.mark.slow


@pytest.fixture
def seat(server):
    with server.database():
        guide = GuideFactory()
        guide.hero = lifecycle.create_character(guide, BUILDS["archer"].fighter)
        guide.fight = lifecycle.create_encounter(guide, "Ford")
    return guide


@pytest.fixture
def editor(server, phone, seat):
    page = phone(server, seat.user)
    page.goto(f"/c/{seat.campaign_id}/party/")
    page.get_by_role("link", name=f"Edit {seat.hero.name}").tap()
    page.wait_for_url("**/edit/")
    return page


@pytest.fixture
def notes(editor):
    editor.get_by_role("link", name="Identity").tap()
    return editor.get_by_label("Private notes", exact=True)


def stored(server, seat):
    with server.database():
        return Character.objects.get(pk=seat.hero.pk)


def test_notes_save_while_they_are_typed(server, seat, notes, axe):
    for words in ("Owes ", "a toll"):
        notes.press_sequentially(words)
        expect(notes.page.locator("[data-saved]")).to_have_text("Saved.")
    expect(notes).to_be_focused()
    assert stored(server, seat).notes == "Owes a toll"
    axe(notes.page)


def test_notes_outlive_a_reload_straight_after_typing(server, seat, notes):
    notes.fill("Owes a toll")
    notes.page.reload()
    expect(notes).to_have_value("Owes a toll")
    expect(notes.page.locator("[data-saved]")).to_have_text("Saved.")
    assert stored(server, seat).notes == "Owes a toll"


def test_notes_are_sent_on_going_back(server, seat, notes):
    notes.fill("Owes a toll")
    notes.page.go_back()
    for _ in range(50):
        if stored(server, seat).notes:
            break
        notes.page.wait_for_timeout(100)
    assert stored(server, seat).notes == "Owes a toll"


def test_only_the_save_button_replaces_someone_else_s_notes(server, seat, notes):
    page = notes.page
    expect(notes).to_be_visible()
    with server.database():
        Character.objects.filter(pk=seat.hero.pk).update(notes="Theirs")
    notes.fill("Mine")
    expect(page.locator("[data-theirs]")).to_contain_text("Theirs")
    notes.fill("Mine, and theirs")
    page.wait_for_timeout(1200)
    assert stored(server, seat).notes == "Theirs"
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("[data-saved]")).to_have_text("Saved.")
    expect(page.locator("[data-theirs]")).to_have_count(0)
    assert stored(server, seat).notes == "Mine, and theirs"


def test_a_page_that_follows_the_table_leaves_a_pause_in_typing_alone(server, laptop, seat):
    page = laptop(server, seat.user)
    page.goto(f"/c/{seat.campaign_id}/encounters/")
    page.get_by_role("link", name="Ford").first.click()
    notes = page.get_by_label("Notes")
    for words in ("In the ", "reeds"):
        notes.press_sequentially(words)
        expect(page.locator("[data-saved]")).to_have_text("Saved.")
        page.wait_for_timeout(1000)
    expect(notes).to_have_value("In the reeds")


def test_an_unsaved_build_survives_back_and_forward(server, seat, editor):
    editor.get_by_label("Agility", exact=True).fill("5")
    editor.go_back()
    with server.database():
        Character.objects.filter(pk=seat.hero.pk).update(will=4)
        lifecycle.touch(seat.campaign_id)
    editor.go_forward()
    expect(editor.get_by_label("Agility", exact=True)).to_have_value("5")
    editor.get_by_role("button", name="Save").tap()
    expect(editor.locator("#toasts")).to_contain_text("Saved")
    assert (stored(server, seat).agility, stored(server, seat).will) == (5, 4)


def test_an_unsaved_ability_outlives_a_reload(server, laptop, seat):
    page = laptop(server, seat.user)
    page.goto(f"/c/{seat.campaign_id}/catalog/techniques/new/")
    page.get_by_role("button", name="Breath").click()
    page.get_by_role("button", name="Put on a condition").click()
    page.get_by_label("Rounds").fill("3")
    page.get_by_label("Name").fill("Fog")
    page.reload()
    expect(page.get_by_label("Rounds")).to_have_value("3")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".entry").first).to_contain_text(re.compile("Fog.*cone.*3 rounds", re.DOTALL))


@pytest.fixture
def roster(server, laptop, seat):
    page = laptop(server, seat.user)
    page.goto(f"/c/{seat.campaign_id}/encounters/{seat.fight.pk}/")
    return page


def test_the_foes_that_are_picked_stay_while_the_roster_changes(roster):
    picked = roster.get_by_label("Foe", exact=True).select_option(label="Raider")
    roster.get_by_role("button", name="Add Archer").click()
    expect(roster.get_by_label("Place, m for Archer")).to_be_visible()
    expect(roster.get_by_label("Foe", exact=True)).to_have_value(picked[0])


def test_a_place_that_another_guide_changed_is_replaced_only_at_the_second_try(server, seat, roster):
    roster.get_by_role("button", name="Add Archer").click()
    place = roster.get_by_label("Place, m for Archer")
    place.fill("7")
    other = roster.context.new_page()
    other.goto(roster.url)
    with other.expect_response("**/roster/"):
        other.get_by_label("Place, m for Archer").fill("4")
        other.keyboard.press("Tab")
    place.press("Enter")
    expect(place).to_have_accessible_description(re.compile("it is now “4”"))
    place.press("Enter")
    expect(other.get_by_label("Place, m for Archer")).to_have_value("7")


def test_enter_in_a_place_is_one_step_for_undo(roster):
    roster.get_by_role("button", name="Add Archer").click()
    place = roster.get_by_label("Place, m for Archer")
    place.fill("7")
    with roster.expect_response("**/roster/"):
        place.press("Enter")
    expect(roster.locator(".htmx-request")).to_have_count(0)
    roster.reload()
    roster.get_by_role("button", name="Undo").click()
    expect(place).to_have_value("0")
