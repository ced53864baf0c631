import re
import resource
import socket
import sys

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from encounters import demo
from sheets.models import Campaign
from tests.factories import GuideFactory, UserFactory

PUBLIC = "https://table.test"
MB = 1024 * 1024


def sign_in(client, **headers):
    return client.post("/admin/login/", data={"username": "ana", "password": "right"}, headers=headers)


def add_owner(server):
    with server.database():
        return UserFactory(username="ana", password="right", is_staff=True, is_superuser=True)


@pytest.mark.slow
def test_the_link_is_printed_until_there_is_an_owner(server):
    link = re.search(r"It works once\.\n\s+(\S+)", server.output)[1]
    assert server.client().get(link).status_code == 200
    assert "already running" in server.command("--port", 0).stderr

    owner = add_owner(server)
    with server.database():
        assert Campaign.objects.count() == len(demo.DEMOS)
    client = server.client(owner)
    server.restart()
    assert "It works once" not in server.output
    assert client.get("/admin/").status_code == 200
    with server.database():
        assert Campaign.objects.count() == len(demo.DEMOS)


@pytest.mark.slow
def test_plain_and_public_visitors_are_served_at_once(make_server):
    server = make_server("--public-url", PUBLIC).start()
    add_owner(server)

    plain = sign_in(server.client(), Origin=server.url)
    assert plain.status_code == 302
    assert "Secure" not in plain.headers["Set-Cookie"]
    assert "Strict-Transport-Security" not in plain.headers

    public = sign_in(server.client(), Host="table.test", Origin=PUBLIC)
    assert public.status_code == 302
    assert all("Secure" in cookie for cookie in public.headers.get_list("Set-Cookie"))
    assert "Strict-Transport-Security" in public.headers
    assert public.headers["Content-Security-Policy"].endswith("'self' wss://table.test")

    # Some tunnels put their target in the Host header.
    assert sign_in(server.client(), Origin=PUBLIC, **{"X-Forwarded-Proto": "https"}).status_code == 302
    assert sign_in(server.client(), Host="table.test", Origin="https://other.test").status_code == 403
    insecure = server.client().get("/healthz", headers={"Host": "table.test", "X-Forwarded-Proto": "http"})
    assert insecure.headers["Location"] == f"{PUBLIC}/healthz"


@pytest.mark.slow
def test_static_files_and_the_limits_on_requests(make_server):
    server = make_server(env={"STANDFAST_RATE_LIMIT": "2", "STANDFAST_MAX_UPLOAD_MB": "3"}).start()
    client = server.client()

    styles = re.search(r'"(/static/[^"]+\.css)"', client.get("/admin/login/").text)[1]
    assert client.get(styles).headers["Content-Encoding"] == "gzip"
    assert "immutable" in client.get(styles).headers["Cache-Control"]

    not_text = {"Content-Type": "multipart/form-data; boundary=x; charset=hex"}
    assert client.post("/", files={"file": b"a"}, headers=not_text).status_code == 400
    assert "limit is 2 MB" in client.post("/api/", content=bytes(2 * MB + 1)).json()["detail"]
    assert client.post("/", content=(bytes(MB) for _ in range(3))).status_code == 413
    assert client.post("/admin/login/", files={"file": bytes(2 * MB + 1)}).status_code == 200
    assert "limit is 3 MB" in client.post("/", files={"file": bytes(3 * MB)}).text

    refused = next(reply for _ in range(500) if (reply := client.get("/healthz")).status_code != 200)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "5")
    assert client.get("/healthz", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 200
    assert client.get(styles).status_code == 200


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.slow
def test_a_full_disk_is_explained_and_does_no_harm(server):
    client = server.client(add_owner(server))
    assert client.get("/admin/").status_code == 200
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, room[1]))
    refused = sign_in(server.client())
    assert refused.status_code == 503
    assert "disk is full" in refused.text
    assert client.get("/admin/").status_code == 200

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    assert sign_in(server.client()).status_code == 302


@pytest.mark.slow
def test_ctrl_c_ends_it_with_connections_open(server):
    with server.database():
        guide = GuideFactory()
    cookie = {"Cookie": f"sessionid={server.cookies(guide.user)['sessionid']}"}
    address = f"{server.ws_url}/ws/c/{guide.campaign_id}/"
    with (
        socket.create_connection(("127.0.0.1", server.port)),
        connect(address, origin=server.url, additional_headers=cookie, proxy=None) as screen,
    ):
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                screen.recv(timeout=30)
    assert closed.value.rcvd.code == 1012  # "Restarting", on which screens reconnect.
    assert "Traceback" not in server.output


@pytest.mark.postgres
def test_workers_share_postgresql_and_outlive_its_connections(make_server, new_postgres_database):
    server = make_server("--workers", "2", database_url=new_postgres_database()).start()
    client = server.client(add_owner(server))
    assert client.get("/admin/").status_code == 200
    with server.database(), connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        assert cursor.fetchall()
    assert client.get("/admin/").status_code == 200
    assert server.stop() == 0
