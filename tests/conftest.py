import gc
import multiprocessing
import os
import secrets
import signal
from types import SimpleNamespace
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection

from encounters.store import cache
from tests.encounters.store.party import Party
from tests.seeded import seeded_randbelow
from tests.server import Server

POSTGRES_URL = os.environ.get("TEST_DATABASE_URL")


def pytest_configure():
    # So that a run that is cut short still stops its servers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A fork would have that handler too, and could lose the signal that ends a forecast's worker.
    multiprocessing.set_start_method("spawn", force=True)
    gc.set_threshold(50_000, 20, 20)  # Django and pytest leave a large heap that is slow to sweep.


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not POSTGRES_URL:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("postgres")])
        items[:] = [item for item in items if not item.get_closest_marker("postgres")]
    # Playwright keeps an event loop running in the main thread, which other tests must not meet.
    items.sort(key=lambda item: item.path.parent.name == "browser")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """PostgreSQL's ids climb through a run. Starting high keeps them clear of the numbers in secrets."""
    if POSTGRES_URL:
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute("SELECT setval(oid, 100000) FROM pg_class WHERE relkind = 'S'")


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", seeded_randbelow())


@pytest.fixture(autouse=True)
def cached_snapshots(request, monkeypatch):
    """Keep snapshots as a server does, although a test's transaction never commits."""
    mark = request.node.get_closest_marker("django_db")
    commits = "transactional_db" in request.fixturenames or (mark and mark.kwargs.get("transaction"))
    if commits or not (mark or "db" in request.fixturenames):
        yield
        return
    request.getfixturevalue("db")
    depth, pending = len(connection.savepoint_ids), []

    def commit():
        while pending and len(connection.savepoint_ids) <= depth:
            pending.pop(0)()

    def watch(execute, sql, *rest):
        if not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE")):
            cache.clear()  # A test may change rows without raising the revision.
        if sql.startswith("ROLLBACK"):
            pending.clear()
        if sql.startswith("RELEASE"):
            commit()
        return execute(sql, *rest)

    def on_commit(keep):
        pending.append(keep)
        commit()

    monkeypatch.setattr(cache, "transaction", SimpleNamespace(on_commit=on_commit))
    cache.clear()
    with connection.execute_wrapper(watch):
        yield
    cache.clear()


@pytest.fixture(scope="session")
def data_template(tmp_path_factory):
    """A data folder as the first start leaves it. Copying it is quicker than another first start."""
    first = Server(tmp_path_factory.mktemp("template") / "data").start()
    first.stop()
    return first.data


@pytest.fixture
def new_postgres_database():
    """Makes empty databases in the test cluster, and returns the URL of each."""
    names = []

    def create():
        names.append(f"standfast_{secrets.token_hex(4)}")
        cluster.execute(f"CREATE DATABASE {names[-1]}")
        return urlsplit(POSTGRES_URL)._replace(path=f"/{names[-1]}").geturl()

    with psycopg.connect(POSTGRES_URL, autocommit=True) as cluster:
        yield create
        for name in names:
            cluster.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def make_server(data_template, tmp_path_factory, django_db_blocker):
    """Makes servers that are not yet started: `make_server("--flag", env={...}, database_url=...)`."""
    servers = []

    def make(*args, template=data_template, **options):
        servers.append(
            Server(tmp_path_factory.mktemp("server") / "data", *args, template=template, **options)
        )
        return servers[-1]

    with django_db_blocker.unblock():
        yield make
    for server in servers:
        server.kill()
        if server.log_file.exists():
            print(server.output)  # Shown when the test fails.


@pytest.fixture
def server(make_server):
    """A running server with the starter catalog, the demo campaign and no owner."""
    return make_server().start()


@pytest.fixture
def party(db):
    return Party()


@pytest.fixture
def committed(transactional_db):
    """A party whose changes are really committed, so that snapshots are cached and screens are woken."""
    return Party()
