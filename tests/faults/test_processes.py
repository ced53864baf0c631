"""Several processes on PostgreSQL, and connections to it that are lost.

A heartbeat finds an unannounced change within ten seconds. So each test makes more changes, one after
another, than heartbeats alone could deliver before its patience runs out.
"""

import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from encounters.models import Presence
from sheets.models import ApiToken
from tests.faults.table import PATIENCE, Table
from web.api.waiting import MAX_SECONDS, MAX_WAITING
from web.live.rooms import HEARTBEAT_SECONDS
from web.live.screen import FAILED

pytestmark = pytest.mark.postgres

TAGS = [f"Tag{number:02}" for number in range(PATIENCE // HEARTBEAT_SECONDS + 3)]


@pytest.fixture
def url(new_postgres_database):
    return new_postgres_database()


@pytest.fixture
def cluster(url):
    """Runs SQL from outside the server's database, whose name is put for {name}."""
    address = urlsplit(url)
    with psycopg.connect(address._replace(path="/postgres").geturl(), autocommit=True) as line:
        yield lambda sql: line.execute(sql.format(name=address.path[1:]))


def cut(cluster, which="true"):
    """End the server's connections, and say how many there were."""
    theirs = f"FROM pg_stat_activity WHERE datname = '{{name}}' AND {which}"
    return len(cluster(f"SELECT pg_terminate_backend(pid, 5000) {theirs}").fetchall())


def test_a_click_on_one_server_reaches_the_screens_on_another_which_outlives_it(make_server, url):
    first, second = (make_server(database_url=url).start() for _ in range(2))
    table = Table(first)
    with table.screen() as here, table.screen(table.party.ann, table.party.warden, second) as there:
        deadline = time.monotonic() + PATIENCE
        for tag in TAGS:
            assert table.tag(f"A{tag}", server=first)[0] == 204
            there.shows(f"A{tag}", deadline)
            assert table.tag(f"B{tag}", server=second)[0] == 204
            here.shows(f"B{tag}", deadline)
        first.kill()
        assert table.tag("Alone", server=second)[0] == 204
        there.shows("Alone")
    table.audit()


def test_a_click_on_one_server_wakes_the_calls_that_wait_on_another(make_server, url):
    first, second = (make_server(database_url=url).start() for _ in range(2))
    table = Table(first)
    with first.database():
        headers = {"Authorization": f"Bearer {ApiToken.issue(table.party.ann, 'Bot')[1]}"}
    with second.client() as bot, ThreadPoolExecutor(MAX_WAITING + 1) as threads:

        def wait(**query):
            """It gives up before the server would, so only being woken answers it."""
            return bot.get("/api/v1/changes", params=query, headers=headers, timeout=MAX_SECONDS - 10)

        for tag in TAGS[:2]:  # The first round may be woken by the server's starting to listen.
            after = wait().json()["revision"]
            calls = [threads.submit(wait, after=after, seconds=MAX_SECONDS) for _ in range(MAX_WAITING + 1)]
            assert next(as_completed(calls)).result().status_code == 429  # So the others are waiting.
            assert table.tag(tag)[0] == 204
            answers = [call.result().json() for call in calls if call.result().status_code == 200]
            assert answers and all(each == {"revision": after + 1, "changed": True} for each in answers)


def test_a_click_reaches_the_screens_of_every_worker(make_server, url):
    server = make_server("--workers", "2", database_url=url).start()
    table, deadline = Table(server), time.monotonic() + 2 * PATIENCE
    with ExitStack() as stack:
        screens = [stack.enter_context(table.screen())]
        while len(screens) < 2:  # The system chooses the worker.
            assert time.monotonic() < deadline
            with ExitStack() as attempt:
                screen = attempt.enter_context(table.screen(table.party.ann, table.party.warden))
                with server.database():
                    holders = Presence.objects.filter(campaign=table.campaign)
                    if holders.count() == 2:
                        screens.append(screen)
                        stack.push(attempt.pop_all())
        deadline = time.monotonic() + PATIENCE
        for tag in TAGS:
            assert table.tag(tag)[0] == 204
            for screen in screens:
                screen.shows(tag, deadline)


def test_what_happens_while_nobody_listens_still_reaches_the_screens(make_server, url, cluster):
    clicked, watched = (make_server(database_url=url).start() for _ in range(2))
    table = Table(clicked)
    with table.screen(server=watched) as screen:
        deadline = time.monotonic() + PATIENCE
        for tag in TAGS:
            while not cut(cluster, "query LIKE 'LISTEN%'"):
                assert time.monotonic() < deadline
                time.sleep(0.05)
            assert table.tag(tag)[0] == 204
            screen.shows(tag, deadline)
    assert "reconnecting" in watched.output


def test_a_read_only_database_refuses_changes_and_keeps_screens_open(make_server, url, cluster):
    table = Table(make_server(database_url=url).start())
    assert table.tag("Before")[0] == 204
    cluster("ALTER DATABASE {name} SET default_transaction_read_only = on")
    cut(cluster)
    status, text = table.tag("During")
    assert (status, "read-only" in text) == (503, True)
    with table.screen() as screen:
        screen.shows("Before")
    cluster("ALTER DATABASE {name} RESET default_transaction_read_only")
    cut(cluster)
    with table.screen() as screen:  # A new one, since a cut in mid-draw rightly closes a screen.
        screen.shows("Before")
        assert table.tag("During")[0] == 204
        screen.shows("During")
    table.audit()


@pytest.mark.slow
def test_play_goes_on_after_the_database_has_been_away(make_server, url, cluster):
    server = make_server(database_url=url).start()
    table = Table(server)
    cluster("ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    cut(cluster)
    status, text = table.tag("During")
    assert (status, "cannot be reached" in text) == (503, True)
    assert server.client().get("/healthz").status_code == 503
    with pytest.raises(ConnectionClosed) as closed, table.screen(open_timeout=PATIENCE):
        pass
    assert closed.value.rcvd.code == FAILED

    cluster("ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert table.tag("During")[0] == 204
    with table.screen() as screen:
        screen.shows("During")
    assert "Traceback" not in server.output
    table.audit()
