"""axe and the sideways check, on every route that answers with a page and on the error pages."""

from urllib.parse import urlsplit

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.web.site.routes import EXPECTED, ROUTES, address
from tests.web.site.world import World

pytestmark = pytest.mark.slow

ERRORS = ("400", "403", "403_csrf", "404", "500", "lockout", "refused")
# A page that began to refuse or to fail would otherwise drop out of the walk unnoticed.
LANDMARKS = """
    sign-in join home account my-seat people campaign-settings
    sheet dashboard table-view encounters prepare map-editor encounter-log recap
    choose-hero party bestiary edit-character character-notes character-changes print-character
    catalog catalog-techniques catalog-conditions catalog-items add-entry edit-entry packs
    reference house-rules sheet-fields prices journal write-entry write-handout write-line edit-post api-docs
"""
UNFOLD = "document.querySelectorAll('main details:not(.menu)').forEach((each) => each.open = true)"


def addresses(world, role):
    """An encounter's pages differ with its state, so each is visited in all that the role can know of."""
    group = world.ours
    known = (group.fight, group.ended, *([group.prepared] if role == "guide" else []))
    for name, arguments in ROUTES.items():
        allowed = EXPECTED[name]["get"]
        # The admin's pages have their own test, and a public page looks the same to everyone.
        if role in allowed and ":" not in name and (role == "anonymous" or "anonymous" not in allowed):
            for state in known if "encounter_id" in arguments else known[:1]:
                yield name, address(name, group, world.ids | {"encounter_id": state})


def is_page(reply):
    shown = reply.ok and "attachment" not in reply.headers.get("content-disposition", "")
    return shown and reply.body().lstrip().lower().startswith(b"<!doctype html")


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
        if role != "anonymous":
            page.goto(world.ours.url("party"))
            page.locator("header .menu > summary").click()
            expect(page.get_by_role("link", name="Journal").last).to_be_visible()
            check(page)

    page.route(
        "**/error/*", lambda route: route.fulfill(content_type="text/html", body=errors[route.request.url])
    )
    with server.database():
        errors = {f"{server.url}/error/{each}": render_to_string(f"{each}.html") for each in ERRORS}
    for url in errors:
        page.goto(url)
        check(page)
    faults += [f"{name} was never a page" for name in LANDMARKS.split() if name not in visited]
    assert not faults, "\n".join(faults)
