"""Handouts, the saved sheet and waiting bots, on a real server."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from config.handler import THREADS
from sheets.models import ApiToken
from tests.encounters.store.party import Party
from tests.web.site.world import picture

pytestmark = pytest.mark.slow


@pytest.fixture
def party(module_server):
    with module_server.database():
        return Party()


def hand_out(server, party, *to):
    with server.client(party.guide.user) as guide:
        data = {"title": "The letter", "text": "Come **alone**.", "date": "2026-03-01", "to": list(to)}
        files = {"picture": ("a.png", picture(size=(900, 600)))}
        reply = guide.post(reverse("write-handout", args=[party.campaign.pk]), data=data, files=files)
    assert reply.status_code == 302


def test_a_handout_rises_without_taking_the_focus(module_server, party, phone, axe):
    page = phone(module_server, party.ann.user)
    page.goto(reverse("sheet", args=[party.campaign.pk, party.warden]))
    page.focus("#tab-gear")
    hand_out(module_server, party, party.ann.pk)
    expect(page.locator(".raised img")).to_be_in_viewport()
    expect(page.locator("#tab-gear")).to_be_focused()
    axe(page)
    page.get_by_role("button", name="Put away").click()
    expect(page.locator(".raised")).to_have_count(0)


def test_a_saved_sheet_opens_with_no_server(module_server, party, phone, axe, tmp_path):
    hand_out(module_server, party, "everyone")
    with module_server.client(party.ann.user) as player:
        saved = tmp_path / "hero.html"
        saved.write_bytes(player.get(reverse("keepsake", args=[party.campaign.pk, party.warden])).content)
    page, asked = phone(offline=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(saved.as_uri())
    assert page.locator(".post img").evaluate("picture => picture.naturalWidth") == 900
    assert [url for url in asked if not url.startswith("data:")] == [saved.as_uri()]
    axe(page)


def test_more_bots_than_threads_can_wait_for_a_change(module_server, party):
    with module_server.database():
        headers = {"Authorization": f"Bearer {ApiToken.issue(party.ann, 'Bot')[1]}"}
    with module_server.client() as bot, ThreadPoolExecutor(2 * THREADS) as pool:

        def changes(**query):
            return bot.get("/api/v1/changes", params=query, headers=headers).json()

        revision = changes()["revision"]
        waiting = [pool.submit(changes, after=revision, seconds=28) for _ in range(2 * THREADS)]
        assert not wait(waiting, timeout=1).done
        assert changes(after=revision, seconds=1) == {"revision": revision, "changed": False}
        hand_out(module_server, party, "everyone")
        assert not wait(waiting, timeout=15).not_done
        assert all(each.result()["changed"] for each in waiting)
