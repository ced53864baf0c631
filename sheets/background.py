"""Long work that must not hold up play: it gets a process of its own, and writes a little at a time."""

import gc
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, Final, TypeVar

import django
from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.db import connection, transaction

from rules.core.refusal import Refusal

SERVING: Final = "STANDFAST_SERVING"  # The server sets it. A command has no tables to hold up.
MAX_JOBS: Final = 4  # One runs and the rest wait, each on one of the threads that serve pages.
BUSY: Final = "The server is busy with other exports and imports. Try again in a minute."
STOPPED: Final = "The work was cut short, perhaps because the server is low on memory."

T = TypeVar("T")

_places = threading.BoundedSemaphore(MAX_JOBS)
_running = threading.Lock()
_relayed: list[Callable[[], None]] | None = None  # In a job's process, what the server is to call.


def run_apart(work: Callable[..., T], *args: Any) -> T:
    """A thread would share the interpreter's lock with every table, and would leave its memory behind."""
    if SERVING not in os.environ:
        return work(*args)
    if not _places.acquire(blocking=False):
        raise Refusal(BUSY)
    try:
        with _running:
            result: T
            (result, error, cause), calls = _ask_process(work, args)
    finally:
        _places.release()
    for call in calls:
        call()
    if error:
        raise error from cause
    return result


def relay(call: Callable[..., None], *args: Any) -> None:
    """In a job's process, have the server make this call when the job ends, if the transaction commits."""
    if _relayed is not None:
        transaction.on_commit(partial(_relayed.append, partial(call, *args)))


def _ask_process(work: Callable[..., object], args: Sequence[Any]) -> Any:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_answer, args=[theirs], daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            ours.send((work, args))
            return ours.recv()
        except (EOFError, ConnectionError):
            raise Refusal(STOPPED) from None
        finally:
            process.kill()
            process.join()


def _answer(pipe: Connection) -> None:
    global _relayed
    _relayed = []
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    threading.Thread(target=_end_with_server, daemon=True).start()
    django.setup()
    reply: tuple[object, Exception | None, BaseException | None]
    try:
        work, args = pipe.recv()
        reply = work(*args), None, None
    except MemoryError:
        reply = None, Refusal(STOPPED), None
    except Exception as error:
        # Pickling drops the traceback, and the cause that tells a full disk from an outage.
        error.add_note(traceback.format_exc())
        reply = None, error, error.__cause__
    connection.close()
    with suppress(ConnectionError):
        pipe.send((reply, _relayed))


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


@contextmanager
def short_write() -> Iterator[None]:
    """A transaction, then a rest. SQLite has no queue for its lock: whoever waits must find it free."""
    with _uncollected(), transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(2 * (time.monotonic() - began), 0.11))  # A waiter tries at least every 0.1 s.


@contextmanager
def _uncollected() -> Iterator[None]:
    """With a long campaign in memory, one pass of the garbage collector takes most of a second."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def waiting_uploads() -> FileBasedCache:
    """Where an upload waits to be confirmed. On disk, since another process may get the second request."""
    return FileBasedCache(
        str(settings.DATA_DIR / "imports"), {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 20}}
    )


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


@contextmanager
def steady_read() -> Iterator[None]:
    """Every query inside sees the database as the first one did, and no writer waits."""
    if connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    usual = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
    finally:
        connection.transaction_mode = usual  # type: ignore[attr-defined]
