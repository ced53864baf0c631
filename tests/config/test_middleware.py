import gzip
from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from config import middleware, refusals
from sheets.models import Campaign
from tests.factories import UserFactory

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.config.urls")]


@contextmanager
def read_only():
    if connection.vendor == "sqlite":
        on, off = "PRAGMA query_only=1", "PRAGMA query_only=0"
    else:
        on, off = "SET default_transaction_read_only=on", "SET default_transaction_read_only=off"
    connection.cursor().execute(on)
    try:
        yield
    finally:
        connection.cursor().execute(off)


def test_the_policy_allows_nothing_inline_and_names_our_socket(client):
    policy = client.get("/healthz")["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'self'" in policy
    assert "unsafe" not in policy
    assert policy.endswith("connect-src 'self' ws://testserver")


def test_pages_are_compressed(client):
    response = client.get("/greet", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.content).startswith(b"Hello")


def test_an_unknown_host_is_told_which_flags_would_let_it_in(client):
    response = client.get("/healthz", headers={"Host": "elsewhere.test"})
    assert response.status_code == 400
    assert "--public-url" in response.text


@pytest.mark.parametrize("url", ["/greet%00", "/greet?q=%00", "/greet?%00=q"])
def test_a_nul_in_the_address_is_refused(client, url):
    response = client.get(url)
    assert response.status_code == 400
    assert "NUL" in response.text


def test_a_nul_in_a_form_or_cookie_is_refused(client):
    assert client.post("/write", {"name": "a\0b"}).status_code == 400
    assert client.get("/greet", headers={"Cookie": r'sessionid="aaaaaaaaaa\000"'}).status_code == 400
    assert not Campaign.objects.exists()


def test_text_that_cannot_be_stored_is_refused(client):
    with transaction.atomic():
        response = client.post("/nonsense")
    assert response.status_code == 400
    assert refusals.UNSTORABLE in response.text


def test_a_form_with_too_many_fields_is_refused(client):
    assert client.post("/write", "a=1&" * 5001, "application/x-www-form-urlencoded").status_code == 413


def test_a_session_is_renewed_once_a_day(client, monkeypatch):
    client.force_login(UserFactory())
    expiry = Session.objects.get().expire_date
    with CaptureQueriesContext(connection) as queries:
        assert "sessionid" not in client.get("/greet").cookies
    assert all(query["sql"].startswith("SELECT") for query in queries)

    tomorrow = middleware.today() + 1
    monkeypatch.setattr(middleware, "today", lambda: tomorrow)
    assert client.get("/greet").cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    assert Session.objects.get().expire_date > expiry
    assert "sessionid" not in client.get("/greet").cookies


def test_wrong_passwords_lock_one_name_at_one_address(client, settings):
    for name in ("ana", "bo"):
        UserFactory(username=name, password="right", is_staff=True)

    def sign_in(name, password, address="192.0.2.1"):
        client.cookies.clear()
        fields = {"username": name, "password": password}
        return client.post("/admin/login/", fields, REMOTE_ADDR=address).status_code

    settings.AXES_FAILURE_LIMIT = 2
    assert [sign_in("ana", "wrong"), sign_in("ana", "wrong"), sign_in("ana", "right")] == [200, 429, 429]
    assert sign_in("bo", "right") == 302
    assert sign_in("ana", "right", "192.0.2.2") == 302
    settings.AXES_COOLOFF_TIME = settings.AXES_COOLOFF_TIME.resolution
    assert sign_in("ana", "right") == 302


@pytest.mark.django_db(transaction=True)
def test_storage_that_takes_no_writes_is_explained_and_still_read(client, monkeypatch):
    client.force_login(UserFactory())
    with read_only():
        page = client.post("/write")
        htmx = client.post("/write", headers={"HX-Request": "true"})
        api = client.post("/api/write")
        session = client.get("/remember")
        monkeypatch.setattr(middleware, "today", lambda: 10**6)
        assert client.get("/greet").status_code == 200

    assert [response.status_code for response in (page, htmx, api, session)] == [503] * 4
    assert "<html" in page.text and "disk is full or read-only" in page.text
    assert htmx.text == refusals.CANNOT_SAVE
    assert api.json() == {"detail": refusals.CANNOT_SAVE}
    assert client.post("/write").status_code == 200
