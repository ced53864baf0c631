"""The map, by touch on a phone and by mouse and keyboard on a laptop."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.commands.rulings import Grant, Modify, Put
from rules.commands.scene import Resize
from rules.commands.sheet import SetOrders
from tests.encounters.bridge import Bridge

pytestmark = pytest.mark.slow


def spot(page, column, row):
    """Where the middle of a Space or a Zone is on the screen."""
    expect(page.locator("#map-stage")).to_be_visible()
    page.locator("#map-view").scroll_into_view_if_needed()
    box, ground = page.locator("#map-ground .floor").bounding_box(), page.locator("#map-ground svg")
    side = box["width"] / int(ground.get_attribute("data-columns"))
    return box["x"] + (column + 0.5) * side, box["y"] + (row + 0.5) * side


def token(page, fighter):
    return page.locator(f'[data-token="{fighter}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_footwork_is_interrupted_on_difficult_ground_and_a_foe_goes_over_a_railing(
    server, phone, laptop, axe
):
    with server.database():
        fight = Bridge()
        fight.do(SetOrders(fight.warden, {"melee-response": "full-guard"}))
    player, guide = phone(server, fight.ann.user), laptop(server, fight.guide.user)
    player.goto(f"/c/{fight.campaign.pk}/sheet/{fight.warden}/")
    guide.goto(f"/c/{fight.campaign.pk}/dashboard/")

    token(player, fight.near).tap()
    player.locator(f"#aim-{fight.near}-melee").tap()
    expect(player.locator(f'#composer [value="target {fight.near}"]')).to_be_checked()
    player.locator('#composer [value="boost 1"]').check()
    player.locator("#composer .primary").tap()

    button(player, "Pick a place on the map").tap()
    expect(player.locator("#map-hint")).to_contain_text("Footwork, 6 m")
    player.touchscreen.tap(*spot(player, 4, 0))
    expect(player.locator("#map-panel")).to_contain_text("That takes 8 m of movement, and you have 6 m.")
    player.touchscreen.tap(*spot(player, 3, 1))
    expect(player.locator("#map-cost")).to_contain_text(
        "6 m of 6 m: 2 Spaces, 1 difficult. Provokes Raider 1"
    )
    axe(player)
    button(player, "Footwork here").tap()

    expect(guide.locator("#ask")).to_contain_text("Make an opportunity attack?")
    for page in (player, guide):
        expect(token(page, fight.warden)).to_have_attribute("data-cell", "2,1")
    guide.locator('#ask [value="opportunity"]').click()
    expect(guide.locator("#log")).to_contain_text("takes an opportunity attack")
    with server.database():
        fight.settle(fight.id)
        fight.do(Grant(fight.warden, "contact"), Modify(fight.warden, 12, roll="brace"))
    player.reload()
    expect(token(player, fight.warden)).to_have_attribute("data-cell", "3,1")
    expect(player.locator("#map-hint")).to_contain_text("Move, 14 m")
    guide.mouse.click(*spot(guide, 0, 0))
    expect(button(guide, "Move here")).to_be_in_viewport(ratio=0.99)
    view = guide.locator("#map-view").bounding_box()
    assert guide.locator("#map-panel").bounding_box()["y"] >= view["y"] + view["height"]

    token(player, fight.far).tap()
    expect(player.locator("#map-panel")).to_contain_text("A Shove is towards danger, at −3")
    button(player, "Shove: Raider 2").tap()
    player.locator("#composer .primary").tap()
    expect(guide.locator("#ask .primary")).to_have_text("−3")
    axe(guide)
    guide.locator("#ask .primary").click()
    expect(guide.locator("#ask")).to_contain_text("What harm does the terrain do")
    expect(token(player, fight.far)).to_have_attribute("data-cell", "6,1")


def test_the_guide_makes_a_map_mid_fight_and_every_screen_follows(server, phone, laptop, axe):
    with server.database():
        fight = Bridge(mapped=False)
    player, guide, tv = phone(server, fight.ann.user), laptop(server, fight.guide.user), laptop(server)
    fetched = []
    player.on("request", lambda request: fetched.append(request.url))
    player.goto(f"/c/{fight.campaign.pk}/sheet/{fight.warden}/")
    tv.goto(f"/tv/{fight.campaign.table_token}/")
    guide.goto(fight.url("scene/"))
    guide.get_by_label("From").fill("4")
    guide.get_by_label("To", exact=True).fill("9")
    button(guide, "Mark").click()
    expect(player.locator("#map-needs")).to_have_text("Difficult from 4 to 9 m")
    assert not [url for url in fetched if "/map" in url]
    axe(guide)

    guide.locator("#mode-tactical").click()
    guide.get_by_role("radio", name="Blocked").check()
    guide.mouse.move(*spot(guide, 2, 1))
    guide.mouse.down()
    guide.mouse.move(*spot(guide, 5, 1))
    guide.mouse.up()
    expect(tv.locator(".patch.blocked")).to_have_attribute("d", "M80 40h160v40h-160z")
    guide.locator(f"#pick-{fight.warden}").click()
    guide.mouse.click(*spot(guide, 3, 3))
    expect(token(player, fight.warden)).to_have_attribute("data-cell", "3,3")
    axe(guide)
    axe(tv)

    player.locator("#map-view").focus()
    for key in ("ArrowUp", "ArrowUp"):
        player.keyboard.press(key)
    expect(player.locator("#map-said")).to_have_text("D2, blocked")
    for key in ("ArrowDown", "Enter"):
        player.keyboard.press(key)
    expect(button(player, "Move here")).to_be_focused()
    player.keyboard.press("Enter")
    expect(token(tv, fight.warden)).to_have_attribute("data-cell", "3,2")

    guide.locator("#mode-cinematic").click()
    expect(guide.locator("#map-ground svg")).to_have_attribute("data-unit", "Zone")
    guide.mouse.click(*spot(guide, 1, 0))
    guide.get_by_label("The Zone’s name").fill("The <mill>")
    button(guide, "Name it").click()
    expect(player.locator("#map .zones")).to_have_text("The <mill>")


def test_a_phone_shows_the_map_as_the_turn_begins_and_walks_up_to_a_foe(server, phone, axe):
    with server.database():
        fight = Bridge()
    player = phone(server, fight.ann.user)
    player.goto(f"/c/{fight.campaign.pk}/sheet/{fight.warden}/")
    for part in (token(player, fight.warden), token(player, fight.far), player.locator("#do-melee")):
        expect(part).to_be_in_viewport(ratio=0.99)
    axe(player)

    player.locator("#do-move").tap()
    expect(player.locator("#map-view")).to_be_focused()
    expect(player.locator("#composer form")).to_have_count(0)
    assert token(player, fight.far).bounding_box()["width"] >= 43.5

    # With the foe at the very foot of the screen, the panel would cover them.
    token(player, fight.far).evaluate("token => token.scrollIntoView({block: 'end'})")
    token(player, fight.far).tap()
    expect(button(player, "Move closer")).to_be_visible()
    foe, panel = token(player, fight.far).bounding_box(), player.locator("#map-panel").bounding_box()
    assert foe["y"] + foe["height"] <= panel["y"]
    button(player, "Move closer").tap()
    button(player, "Attack: Raider 2").tap()
    expect(player.locator(f'#composer [value="target {fight.far}"]')).to_be_checked()


def test_the_guide_fills_a_rectangle_and_a_chosen_picture_reaches_the_tv(server, laptop, tmp_path):
    with server.database():
        fight = Bridge()
    guide, tv = laptop(server, fight.guide.user), laptop(server)
    tv.goto(f"/tv/{fight.campaign.table_token}/")
    guide.goto(fight.url("scene/"))
    guide.get_by_role("radio", name="Difficult").check()
    guide.get_by_label("Drag a rectangle").check()
    guide.mouse.move(*spot(guide, 4, 3))
    guide.mouse.down()
    guide.mouse.move(*spot(guide, 0, 4))
    guide.mouse.move(*spot(guide, 3, 0))
    guide.mouse.up()
    rows = "".join(f"M80 {40 * row}h120v40h-120z" for row in range(4))
    expect(tv.locator(".patch.difficult")).to_have_attribute("d", rows)

    Image.new("RGB", (90, 80)).save(tmp_path / "map.png")
    with tv.expect_response("**/maps/*") as fetched:
        guide.set_input_files("#picture", tmp_path / "map.png")
    assert fetched.value.headers["content-type"] == "image/webp"


def test_on_a_large_map_the_tv_closes_in_on_the_fighters(server, laptop):
    with server.database():
        fight = Bridge()
        cast = (fight.warden, fight.archer, fight.near, fight.far)
        fight.do(Resize(60, 60), *(Put(key, 70 + 6 * n, 80 + 2 * n) for n, key in enumerate(cast)))
    tv = laptop(server)
    tv.goto(f"/tv/{fight.campaign.table_token}/")
    for key in cast:
        expect(token(tv, key)).to_be_in_viewport(ratio=0.99)
        assert token(tv, key).bounding_box()["width"] > 48
