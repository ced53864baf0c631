"""Walls, doors, pinching and pointing, by touch and by mouse."""

import pytest
from playwright.sync_api import expect

from rules.commands.scene import Resize
from rules.commands.walls import DrawWalls
from rules.core.scene import Door
from tests.browser.test_battlefield import button, spot
from tests.encounters.bridge import Bridge
from tests.web.maps.test_map_files import png

pytestmark = pytest.mark.slow


def corner(page, column, row):
    return spot(page, column - 0.5, row - 0.5)


def touch(page, *frames):
    """Each frame is where every finger is."""
    device = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*frames, []], strict=True):
        points = [{"x": x, "y": y} for x, y in fingers]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def pick_tool(page, value):
    page.locator(f'#tools [value="{value}"]').check()


def test_a_finger_draws_a_wall_sets_a_door_in_it_and_erases_a_part(server, phone, axe):
    with server.database():
        fight = Bridge()
    page = phone(server, fight.guide.user)
    page.goto(fight.url("scene/"))
    wall = page.locator("#map-wall-0")
    pick_tool(page, "wall")
    touch(page, *([corner(page, column, 4)] for column in (1, 2, 4)))
    expect(wall).to_have_attribute("d", "M100 400l100 0M200 400l100 0M300 400l100 0")
    pick_tool(page, "door")
    for column in (2, 3):
        page.touchscreen.tap(*corner(page, column, 4))
    expect(page.locator("[data-door]")).to_have_attribute("data-door", "200,400,300,400")
    pick_tool(page, "unwall")
    page.touchscreen.tap(*corner(page, 3.5, 4))
    expect(wall).to_have_attribute("d", "M100 400l100 0")
    axe(page)


def test_a_tap_works_a_door_beside_you_and_the_guides_works_any(server, phone, laptop):
    with server.database():
        fight = Bridge()
        fight.do(DrawWalls(doors=(Door((100, 100, 200, 100)), Door((400, 300, 400, 400)))))
    player, guide = phone(server, fight.ann.user), laptop(server, fight.guide.user)
    player.goto(f"/c/{fight.campaign.pk}/sheet/{fight.warden}/")
    guide.goto(f"/c/{fight.campaign.pk}/dashboard/")
    player.touchscreen.tap(*corner(player, 1.5, 0.9))
    expect(guide.locator(".door.open")).to_have_count(1)
    guide.mouse.click(*corner(guide, 4, 3.5))
    expect(player.locator(".door.open")).to_have_count(2)


def test_two_fingers_zoom_the_map(server, phone):
    with server.database():
        fight = Bridge()
        fight.do(Resize(30, 30))
    page = phone(server, fight.bo.user)
    page.goto(f"/c/{fight.campaign.pk}/sheet/{fight.archer}/")
    spot(page, 0, 0)
    box, stage = page.locator("#map-view").bounding_box(), page.locator("#map-stage")
    before, x, y = stage.bounding_box()["width"], box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch(page, *([(x - apart, y), (x + apart, y)] for apart in (40, 60, 80)))
    expect(stage).to_have_js_property("offsetWidth", round(2 * before))


def test_holding_a_place_points_at_it_on_the_tv(server, laptop):
    with server.database():
        fight = Bridge()
    guide, tv = laptop(server, fight.guide.user), laptop(server)
    guide.goto(f"/c/{fight.campaign.pk}/dashboard/")
    tv.goto(f"/tv/{fight.campaign.table_token}/")
    guide.wait_for_load_state("networkidle")
    guide.mouse.move(*spot(guide, 3, 3))
    guide.mouse.down()
    expect(tv.locator("#map-said")).to_have_text("The Guide points at D4.")


def test_a_handle_is_dragged_to_the_corner_of_a_pictures_grid(server, laptop, axe):
    with server.database():
        fight = Bridge()
    page = laptop(server, fight.guide.user)
    page.goto(fight.url("scene/"))
    file = {"name": "map.png", "mimeType": "image/png", "buffer": png((340, 220), margin=20)}
    page.locator("#picture").set_input_files(file)
    button(page, "Line up the grid").click()
    expect(page.locator("#grid svg")).to_have_attribute("viewBox", "0 0 340 220")
    box = page.locator("#grid img").bounding_box()
    page.locator('[data-corner="left top"]').hover()
    page.mouse.down()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.up()
    expect(page.get_by_label("Left")).to_have_value("20")
    axe(page)
    page.get_by_label("Spaces across").fill("10")
    button(page, "Line it up").click()
    expect(page.locator("#map-ground svg")).to_have_attribute("data-columns", "10")
    expect(page.locator("#grid")).to_be_hidden()
