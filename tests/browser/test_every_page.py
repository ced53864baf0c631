"""axe and the sideways check, on every route that answers with a page and on the error pages."""

from urllib.parse import urlsplit

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.web.site.routes import EXPECTED, ROUTES, address
from tests.web.site.world import World

pytestmark = pytest.mark.slow

ERRORS = ("400", "403", "403_csrf", "404", "500", "lockout", "refused")
LANDMARKS = {"sign-in", "join", "sheet", "dashboard", "table-view", "prepare", "map-editor", "choose-hero"}
UNFOLD = "document.querySelectorAll('main details:not(.menu)').forEach((each) => each.open = true)"


def addresses(world, role):
    """An encounter's pages differ with its state, so the Guide visits each in all of them."""
    group = world.ours
    for name, arguments in ROUTES.items():
        allowed = EXPECTED[name]["get"]
        # The admin's pages have their own test, and a public page looks the same to everyone.
        if role in allowed and ":" not in name and (role == "anonymous" or "anonymous" not in allowed):
            several = role == "guide" and "encounter_id" in arguments
            states = (group.fight, group.prepared, group.ended) if several else (group.fight,)
            for state in states:
                yield name, address(name, group, world.ids | {"encounter_id": state})


def is_page(reply):
    return reply.ok and reply.body().lstrip().lower().startswith(b"<!doctype html")


@pytest.mark.parametrize(("device", "scheme"), [("phone", "light"), ("laptop", "dark")])
def test_every_page_is_accessible_and_fits(request, server, axe, device, scheme):
    with server.database():
        world = World()
    faults, visited = [], set()

    def check(page):
        page.evaluate(UNFOLD)
        try:
            axe(page)
        except AssertionError as fault:
            faults.append(str(fault))

    for role in ("anonymous", "player", "guide"):
        page = request.getfixturevalue(device)(server, world.users[role], color_scheme=scheme)
        seen = set()
        for name, url in addresses(world, role):
            reply = page.request.get(url)
            assert reply.status < 500, url
            visited |= {name} if is_page(reply) else set()
            if is_page(reply) and (path := urlsplit(reply.url).path) not in seen:
                seen.add(path)
                page.goto(url, wait_until="load")
                expect(page.locator(".htmx-request")).to_have_count(0)
                check(page)

    page.route(
        "**/error/*", lambda route: route.fulfill(content_type="text/html", body=errors[route.request.url])
    )
    with server.database():
        errors = {f"{server.url}/error/{each}": render_to_string(f"{each}.html") for each in ERRORS}
    for url in errors:
        page.goto(url)
        check(page)
    assert visited >= LANDMARKS
    assert not faults, "\n".join(faults)
