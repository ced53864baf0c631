"""static/js/live.js, mostly against a stand-in for the server."""

import json

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from rules.commands.sheet import EditSheet
from tests.encounters.store.party import Party

PAGE = """<!doctype html><title>Live</title><p id="offline" hidden>Offline</p>
<main data-live="/ws/"><div id="box"></div></main><script src="/live.js"></script>"""


def box(text):
    return f"""<div id="box"><b>{text}</b><form onsubmit="return false"><input id="face"></form>
    <details id="more"><summary>More</summary>Why</details>
    <div id="log" style="height: 20px; overflow: auto"><p style="height: 900px"></p></div></div>"""


class Stage:
    def __init__(self, page):
        self.page, self.sockets, self.loads = page, [], 0
        page.clock.install()
        page.route("http://localhost/", self.serve)
        page.route("**/live.js", lambda route: route.fulfill(path=settings.BASE_DIR / "static/js/live.js"))
        page.route_web_socket("ws://localhost/ws/", lambda socket: self.sockets.append(socket))
        page.goto("http://localhost/")
        self.until(lambda: self.sockets)
        self.push("first")

    def serve(self, route):
        self.loads += 1
        route.fulfill(body=PAGE, content_type="text/html")

    def until(self, condition):
        for _ in range(1000):
            if condition():
                return
            self.page.wait_for_timeout(20)
        pytest.fail("It never happened.")

    def push(self, text):
        self.sockets[-1].send(json.dumps({"box": box(text), "absent": "<p id=absent></p>"}))
        expect(self.page.locator("#box b")).to_have_text(text)


@pytest.fixture
def stage(open_page):
    return Stage(open_page())


def test_a_push_keeps_typing_focus_scroll_and_what_is_open(stage):
    page = stage.page
    page.click("summary")
    page.evaluate("log.scrollTop = 300")
    page.locator("#face").press_sequentially("13")
    page.keyboard.press("ArrowLeft")
    stage.push("second")
    page.keyboard.type("2")
    expect(page.locator("#face")).to_have_value("123")
    assert page.evaluate("[more.open, log.scrollTop]") == [True, 300]
    page.keyboard.press("Enter")
    stage.push("the next question")
    expect(page.locator("#face")).to_have_value("")


def test_a_page_may_put_a_swap_off(stage):
    page = stage.page
    page.evaluate("""() => document.addEventListener("live:before", (event) => {
        event.preventDefault();
        window.retry = event.detail.retry;
    }, { once: true })""")
    stage.sockets[-1].send(json.dumps({"box": box("second")}))
    stage.until(lambda: page.evaluate("!!window.retry"))
    expect(page.locator("#box b")).to_have_text("first")
    page.evaluate("retry()")
    expect(page.locator("#box b")).to_have_text("second")


@pytest.mark.parametrize("fault", ["closed", "silent"])
def test_a_lost_connection_shows_then_heals(stage, fault):
    if fault == "closed":
        stage.sockets[0].close(code=1000)
    else:
        stage.page.clock.fast_forward(26_000)
    expect(stage.page.locator("#offline")).to_be_visible()
    stage.until(lambda: len(stage.sockets) > 1)
    stage.push("caught up")
    expect(stage.page.locator("#offline")).to_be_hidden()


def test_a_phone_that_wakes_connects_afresh(stage):
    stage.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    stage.until(lambda: len(stage.sockets) > 1)
    stage.push("awake")


def test_lost_access_reloads_the_page_but_never_in_a_loop(stage):
    for sockets in (2, 3):
        stage.sockets[-1].close(code=4403)
        stage.until(lambda sockets=sockets: len(stage.sockets) == sockets)
    assert stage.loads == 2


@pytest.mark.slow
def test_a_real_sheet_says_it_is_offline_then_catches_up(server, phone):
    with server.database():
        party = Party()
        fight = party.fight()
    page = phone(server, party.ann.user)
    page.goto(reverse("sheet", args=[party.campaign.pk, party.warden]))
    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    with server.database():
        party.rule(fight, EditSheet(party.archer, name="Ash the Late"))
    server.start()
    expect(page.locator("#order")).to_contain_text("Ash the Late")
    expect(page.locator("#offline")).to_be_hidden()
