import pytest
from playwright.sync_api import expect

from sheets.models import Armament
from tests.factories import UserFactory


@pytest.fixture
def owner(server):
    with server.database():
        return UserFactory(password="right", is_staff=True, is_superuser=True)


def test_the_admin_runs_under_the_content_security_policy(server, owner, laptop):
    with server.database():
        armament = Armament.objects.first()
    page = laptop(server, owner)
    for path in (
        "",
        "sheets/armament/",
        f"sheets/armament/{armament.pk}/change/",
        f"auth/user/{owner.pk}/change/",
    ):
        page.goto(f"/admin/{path}")
        expect(page.locator("#user-tools")).to_be_visible()


def test_inline_script_does_not_run_and_a_refusal_is_a_proper_page(server, phone, axe):
    page = phone(server, allow="Content Security Policy|CSP violation")
    page.goto("/?q=%00")
    expect(page.get_by_text("Text cannot hold a NUL character")).to_be_visible()
    axe(page)
    page.evaluate("""() => {
        const script = document.createElement("script");
        script.textContent = "document.title = 'ran'";
        document.head.append(script);
    }""")
    assert page.title() != "ran"
