import pytest
from playwright.sync_api import expect

from sheets.models import Armament
from tests.factories import UserFactory


@pytest.fixture
def owner(server):
    with server.database():
        return UserFactory(password="right", is_staff=True, is_superuser=True)


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_refused_number_is_brought_into_view_on_a_phone(server, owner, phone, axe):
    # To follow the admin’s `@import` rules, axe copies them into inline styles.
    page = phone(server, owner, allow="inline style|style-src-elem")
    page.goto("/admin/")
    expect(page.locator("caption").first).to_have_text("Catalogs")
    page.goto("/admin/sheets/armament/?trait=hook")
    page.get_by_label("Whip: Damage").fill("-2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Use a number from 0 to 99")).to_be_in_viewport()
    axe(page)
    page.goto("/admin/sheets/bestiaryentry/")
    page.get_by_role("link", name="Raider").click()
    axe(page)


@pytest.mark.slow
def test_the_owner_lets_an_account_keep_the_armaments(server, owner, laptop, axe):
    with server.database():
        keeper = UserFactory(password="right")
    page = laptop(server, allow="inline style|style-src-elem")
    page.goto("/admin/login/")
    axe(page)
    page = laptop(server, owner, allow="inline style|style-src-elem")
    for path in ("", "add/", f"{keeper.pk}/password/", f"{keeper.pk}/change/"):
        page.goto(f"/admin/auth/user/{path}")
        axe(page)
    page.get_by_label("Staff status").check()
    page.get_by_label("Can change armament").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    page = laptop(server, keeper)
    page.goto("/admin/")
    expect(page.locator("#content-main th[scope=row]")).to_have_text(["Armaments"])
