"""A tap acts once, on what the player saw: in Chromium and WebKit, with the pauses that people get."""

import json
import os
import time

import pytest

from encounters.models import Entry
from scripts import webkit as package
from tests.browser import webkit
from tests.web.play.cast import Cast

pytestmark = pytest.mark.slow

PHONE, LAPTOP = (500, 740), (1366, 768)
# From here on the page hears no push, on this socket or a new one.
STALL = """(() => {
  const parse = JSON.parse;
  window.stalled = true;
  JSON.parse = (text) => (window.stalled && text.includes("<") ? {} : parse(text));
})()"""


class Chromium:
    def __init__(self, open_page):
        self.open_page = open_page

    def open(self, server, user, url, size):
        viewport = {"width": size[0], "height": size[1]}
        self.page = self.open_page(server, user, viewport=viewport, has_touch=True, pauses=True)
        self.page.goto(url)

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def tap(self, x, y, again_after=None):
        began = time.monotonic()
        self.page.touchscreen.tap(x, y)
        if again_after:
            time.sleep(max(0, began + again_after / 1000 - time.monotonic()))
            self.page.touchscreen.tap(x, y)

    def type(self, text):
        self.page.keyboard.type(text)


class Hand:
    """One person's finger, at a new fight."""

    def __init__(self, engine, server):
        self.engine, self.server = engine, server

    def sit(self, screen, rule_set="braces", **options):
        with self.server.database():
            self.cast = cast = Cast(rule_set, **options)
        if screen == "sheet":
            self.engine.open(self.server, cast.users[1], cast.url("sheet", cast.ana), PHONE)
        else:
            self.engine.open(self.server, cast.users[0], cast.url("dashboard"), LAPTOP)
        self.before = self.entries()
        return cast

    def until(self, expression):
        deadline = time.monotonic() + 30
        while not (value := self.engine.evaluate(expression)):
            assert time.monotonic() < deadline, f"It never happened: {expression}"
            time.sleep(0.03)
        return value

    def sees(self, selector):
        self.until(f"!!document.querySelector({json.dumps(selector)})")

    def settle(self):
        self.until('!document.querySelector("[data-busy], [data-fresh], .htmx-request")')

    def find(self, selector):
        self.sees(selector)
        self.settle()
        box = self.engine.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, selector, again_after=None):
        self.engine.tap(*self.find(selector), again_after)

    def entries(self):
        with self.server.database():
            return Entry.objects.filter(encounter=self.cast.fight).count()

    def steps(self):
        self.settle()
        return self.entries() - self.before


@pytest.fixture
def server(module_server):
    return module_server


@pytest.fixture(scope="module")
def webkit_browser(tmp_path_factory):
    if not package.installed():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(package.MISSING)
    with webkit.launch(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser


@pytest.fixture(params=["chromium", "webkit"])
def hand(request, server):
    if request.param == "chromium":
        yield Hand(Chromium(request.getfixturevalue("open_page")), server)
    else:
        browser = request.getfixturevalue("webkit_browser")
        yield Hand(browser, server)
        browser.leave()


@pytest.mark.parametrize("gap", [120, 500])
def test_two_taps_end_one_turn(hand, gap):
    hand.sit("dashboard")
    hand.tap("#end-turn", again_after=gap)
    assert hand.steps() == 1


def test_two_taps_stand_fast_once(hand):
    hand.sit("sheet", "combined")
    hand.tap("#do-stand-fast", again_after=500)
    assert hand.steps() == 1


def test_a_second_tap_on_attack_misses_breach(hand):
    foe = {"orders": {"melee-response": "full-guard"}, "wields": "club"}
    cast = hand.sit("sheet", "exchanges", ana={"techniques": {"breach": 1}}, foe=foe)
    hand.tap("#do-melee")
    hand.tap('[value="boost 1"]')
    x, y = hand.find("#composer [data-first]")
    x /= 2  # Breach rises under the left half of Attack.
    hand.engine.tap(x, y, again_after=500)
    hand.settle()
    assert hand.engine.evaluate(f"document.elementFromPoint({x}, {y}).closest('button').value") == "breach"
    with hand.server.database():
        assert cast[cast.ana].techniques["breach"].uses == 1


def test_a_later_tap_acts_again(hand):
    hand.sit("dashboard")
    hand.tap("#end-turn")
    hand.tap("#end-turn")
    assert hand.steps() == 2


def test_a_control_stays_busy_while_the_socket_is_stalled(hand):
    hand.sit("sheet", "combined")
    place = hand.find("#do-stand-fast")
    hand.engine.evaluate(STALL)
    hand.engine.tap(*place, again_after=2000)
    hand.sees("#do-stand-fast[data-busy]")
    hand.engine.evaluate("(window.stalled = false, window.dispatchEvent(new Event('online')))")
    assert hand.steps() == 1


def test_h_3_enter_deals_3_harm(hand):
    cast = hand.sit("dashboard", "exchanges")
    hand.find("#harm")
    hand.engine.type("h")
    hand.sees("#rule-amount:focus")
    hand.engine.type("3\n")
    hand.sees("#composer:empty")
    with hand.server.database():
        assert cast[cast.ana].spent.ad_wounded == 3


def test_a_tapped_number_is_replaced_by_typing(hand):
    hand.sit("dashboard")
    hand.tap("#harm")
    hand.tap("#composer h2")
    hand.tap("#rule-amount")
    hand.engine.type("3")
    assert hand.engine.evaluate("document.querySelector('#rule-amount').value") == "3"
