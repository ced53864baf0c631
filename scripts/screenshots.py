"""`python -m scripts.screenshots` plays the demo with seeded dice, and takes the README's pictures."""

import os
import tempfile
from io import BytesIO
from pathlib import Path

import django
from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

from scripts import chromium
from tests.server import ROOT, Server

FOLDER = ROOT / "docs" / "images"
PHONE, LAPTOP, TV = (360, 768), (1366, 768), (1600, 900)
GAP = 28


def visit(
    browser: Browser, server: Server, user: object, url: str, size: tuple[int, int], *, dark: bool = False
) -> Page:
    context = chromium.new_context(
        browser,
        base_url=server.url,
        viewport={"width": size[0], "height": size[1]},
        color_scheme="dark" if dark else "light",
        reduced_motion="reduce",
    )
    cookies = server.cookies(user) if user else {}
    context.add_cookies([{"name": name, "value": cookies[name], "url": server.url} for name in cookies])
    page = context.new_page()
    page.goto(url, wait_until="networkidle")
    return page


def shoot(page: Page) -> Image.Image:
    page.wait_for_timeout(600)  # For the odds, and for who is connected.
    return Image.open(BytesIO(page.screenshot()))


def save(name: str, *shots: Image.Image) -> None:
    """Side by side, with rounded corners."""
    whole = Image.new("RGBA", (sum(shot.width + GAP for shot in shots) - GAP, shots[0].height))
    left = 0
    for shot in shots:
        mask = Image.new("L", shot.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, shot.width - 1, shot.height - 1), 14, fill=255)
        whole.paste(shot, (left, 0), mask)
        left += shot.width + GAP
    FOLDER.mkdir(exist_ok=True)
    whole.save(FOLDER / f"{name}.png", optimize=True)
    print(f"docs/images/{name}.png")


def take(browser: Browser, server: Server) -> None:
    from scripts.demo_play import DemoPlay

    play = DemoPlay(server)
    play.begin("Ambush at Heron Ford")

    def sheet(player: int, *, dark: bool = False) -> Page:
        return visit(browser, server, play.players[player].user, play.sheet(player), PHONE, dark=dark)

    asked = play.until_a_hero_is_attacked()
    phones = [sheet(player) for player in range(len(play.players))]
    dashboard = visit(browser, server, play.guide.user, play.dashboard, LAPTOP)
    save("table", shoot(dashboard), shoot(phones[asked]))

    acting = play.until_a_hero_can_attack()
    page = sheet(acting)
    turn = shoot(page)
    page.click("#do-melee")
    attack = shoot(page)
    play.attack_with_real_dice(acting)
    page = sheet(acting, dark=True)
    for score in ("Hit", "Critical"):
        page.get_by_role("button", name=score, exact=True).click()
    save("phones", turn, attack, shoot(page))

    play.begin("The Toll on Gannet Ledge")
    play.until_a_hero_can_attack()
    save("table-view", shoot(visit(browser, server, None, play.table_view, TV, dark=True)))


def main() -> None:
    os.environ.pop("TEST_DATABASE_URL", None)
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")
    django.setup()
    with tempfile.TemporaryDirectory(prefix="standfast-shots-") as folder, sync_playwright() as playwright:
        server = Server(Path(folder) / "data").start()
        try:
            take(chromium.launch(playwright), server)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
