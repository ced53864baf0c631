import os
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from scripts import chromium
from tests.server import Server

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

# Chromium logs these itself, for a refusal or a lost connection that the page handles.
HANDLED = re.compile(r"status of 4(00|03|09|22|29)|Status Error Code 4(00|03|09|22|29)|favicon\.ico")
OFFLINE = re.compile(r"net::ERR_|WebSocket connection to|htmx:(sendError|afterRequest|timeout)")
# htmx logs this when a newer preview or forecast replaces one on its way, or the page is left.
SUPERSEDED = re.compile(r"htmx:sendAbort")

REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP violation: ${event.violatedDirective} at ${event.sourceFile}:${event.lineNumber}`))"""


@pytest.fixture(scope="session")
def browser():
    # Playwright's event loop makes Django take this thread for an asynchronous one.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        if not chromium.find(playwright):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
        expect.set_options(timeout=15_000)
        launched = chromium.launch(playwright)
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser, make_server):
    """Opens pages, each on a device of its own. A console error or a CSP violation fails the test."""
    contexts, errors = [], []

    def open_(server=None, user=None, *, allow=None, **device):
        device.setdefault("reduced_motion", "reduce")  # A click waits for an animation to end.
        context = chromium.new_context(browser, base_url=server.url if server else None, **device)
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.add_init_script(REPORT_VIOLATIONS)
        if user:
            cookies = server.cookies(user).items()
            context.add_cookies(
                [{"name": name, "value": value, "url": server.url} for name, value in cookies]
            )

        def note(message):
            text = f"{message.text} ({message.location.get('url')})"
            expected = any(re.search(each, text) for each in (HANDLED, OFFLINE, SUPERSEDED, allow) if each)
            if message.type == "error" and not expected:
                errors.append(text)

        context.on("console", note)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        return context.new_page()

    yield open_
    seen = list(errors)
    for context in contexts:
        context.close()
    assert not seen, "The browser reported errors:\n" + "\n".join(seen)


@pytest.fixture
def phone(open_page):
    return lambda server=None, user=None, **options: open_page(server, user, **PHONE | options)


@pytest.fixture
def laptop(open_page):
    return lambda server=None, user=None, **options: open_page(server, user, **LAPTOP | options)


@pytest.fixture
def axe():
    """`axe(page)` fails on any accessibility violation, or if the page scrolls sideways."""

    def check(page):
        results = Axe().run(page)
        assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= page.viewport_size["width"], f"{page.url} scrolls sideways: it is {width} px wide"

    return check


@pytest.fixture(scope="module")
def module_server(data_template, tmp_path_factory, django_db_blocker):
    """One server for all of a module's tests, each of which makes its own campaign."""
    server = Server(tmp_path_factory.mktemp("server") / "data", template=data_template).start()
    with django_db_blocker.unblock():
        yield server
    server.kill()
