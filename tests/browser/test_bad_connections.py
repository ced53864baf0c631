"""Real pages and a real server, with a bad network between them."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from encounters.models import Entry
from tests.browser.seats import Screen
from tests.faults.relay import Relay
from tests.web.play.cast import Cast

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
def relay(server):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Relay(server, **options))


def seat(server, laptop, phone, network, **options):
    """The Guide on a good connection, and Ana's player on a bad one."""
    with server.database():
        cast = Cast("combined", **options)
    guide = Screen(laptop(server, cast.users[0]), cast.url("dashboard"))
    return cast, guide, Screen(phone(server, cast.users[1]), network.url + cast.url("sheet", cast.ana))


@pytest.mark.slow
def test_a_dropped_socket_says_so_then_catches_up_and_keeps_what_was_typed(server, laptop, phone, relay):
    network = relay()
    _, guide, ana = seat(server, laptop, phone, network, order=(2, 0, 1))
    ana.tab("hero").get_by_role("button", name="Roll dice").click()
    ana.page.fill("#roll-dice", "3d20")
    network.cut()
    expect(ana.page.locator("#offline")).to_be_visible()
    guide.end_turn("Brute")
    ana.page.get_by_role("button", name="Roll these").click()
    ana.shows("toasts", "cannot be reached")

    network.mend()
    expect(ana.page.locator("#offline")).to_be_hidden()
    ana.shows("status", "Your turn")
    expect(ana.page.locator("#roll-dice")).to_have_value("3d20")


@pytest.mark.slow
def test_a_tap_whose_reply_was_lost_acts_once_when_repeated(server, phone, relay):
    network = relay()
    with server.database():
        cast = Cast(typed=False)
        steps = Entry.objects.filter(encounter=cast.fight)
        before = steps.count()
    ana = Screen(phone(server, cast.users[1]), network.url + cast.url("sheet", cast.ana))
    ana.tab("hero").get_by_role("button", name="Roll dice").click()
    ana.page.fill("#roll-dice", "3d20")
    network.deafen()
    roll = ana.page.get_by_role("button", name="Roll these")
    roll.click()
    with server.database():
        for _ in range(1000):
            if steps.count() > before:
                break
            ana.page.wait_for_timeout(20)
    network.cut()
    ana.shows("toasts", "cannot be reached")

    network.mend()
    ana.shows("log", "Ana rolls")
    roll.click()
    expect(roll).to_have_count(0)
    with server.database():
        assert steps.count() == before + 1


@pytest.mark.slow
def test_a_phone_that_slept_through_a_question(server, laptop, phone, relay):
    network = relay()
    cast, guide, ana = seat(server, laptop, phone, network, order=(2, 0, 1))
    device = ana.page.context.new_cdp_session(ana.page)

    def sleep():
        network.deafen()
        device.send("Page.setWebLifecycleState", {"state": "frozen"})

    def wake():
        network.mend()
        device.send("Page.setWebLifecycleState", {"state": "active"})

    # It wakes to the question, though its old socket never closed.
    sleep()
    guide.act("restrain", f"target {cast.ana}")
    guide.roll("Roll 2d6", 5, 5)
    guide.shows("ask", "Waiting for Ana")
    wake()
    expect(ana.page.locator("#ask form")).to_have_count(0)
    ana.page.evaluate(WAKE)  # A headless page is never hidden, so Chromium does not send this itself.
    old = ana.asked("to resist")
    assert ana.page.title().startswith("● ")

    # It sleeps again, and the Guide answers for it. Its own answer is then too late, and changes nothing.
    sleep()
    guide.page.get_by_text("Answer for them").click()
    guide.roll("to resist", 1, 1)
    guide.shows("order", "Held (1)")
    with server.database():
        answered = cast.table
    wake()
    for _ in range(2):
        old.get_by_role("button", name="6", exact=True).click()
    old.get_by_role("button", name="Send the roll").click()
    ana.shows("toasts", "no longer open")
    ana.page.evaluate(WAKE)
    expect(old).to_have_count(0)
    ana.shows("order", "Held (1)")
    with server.database():
        assert cast.table == answered


@pytest.mark.slow
def test_a_fight_on_a_slow_phone_and_a_slow_network(server, laptop, phone, relay):
    network = relay(round_trip=0.2)
    with server.database():
        cast = Cast("combined", order=(0, 1, 2))

    # Only one is throttled, because Chromium does it by keeping a core busy.
    slow = phone(server, cast.users[1])
    slow.context.new_cdp_session(slow).send("Emulation.setCPUThrottlingRate", {"rate": 6})
    ana = Screen(slow, network.url + cast.url("sheet", cast.ana))
    cy = Screen(phone(server, cast.users[2]), network.url + cast.url("sheet", cast.cy))
    guide = Screen(laptop(server, cast.users[0]), network.url + cast.url("dashboard"))

    def win(hero, action):
        hero.act(action)
        hero.roll("Roll 2d6", 5, 5)
        guide.roll("Roll 2d6 to resist", 2, 2)

    for hero in (ana, cy):
        win(hero, "restrain")
        hero.end_turn()
    guide.end_turn("Brute")
    win(ana, "escalate")
    ana.answer("Spend 4 Impact", "Confirm", "escalate", "prone")
    ana.end_turn()
    win(cy, "escalate")
    cy.answer("Impact", "Confirm", "escalate")
    cy.end_turn()
    guide.end_turn("Brute")
    for screen in (guide, ana, cy):
        screen.shows("order", "Subdued")
        assert not screen.socket.is_closed()
        expect(screen.page.locator(".toast.error")).to_have_count(0)
