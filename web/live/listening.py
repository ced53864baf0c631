"""On PostgreSQL, hear of the changes that other processes make."""

import logging
import time
from collections.abc import Callable
from threading import Thread
from typing import Final

from django.db import connection

from encounters import pointing
from encounters.changes import CHANNEL

CHECK_SECONDS: Final = 15
RETRY_SECONDS: Final = 0.5

logger = logging.getLogger(__name__)


def start(changed: Callable[[int], None], catch_up: Callable[[], None]) -> None:
    if connection.vendor == "postgresql":
        Thread(target=_listen, args=(changed, catch_up), name="listen", daemon=True).start()


def _listen(changed: Callable[[int], None], catch_up: Callable[[], None]) -> None:
    import psycopg  # Not at the top: it needs libpq, which a host on SQLite may lack.

    # A connection of its own: one from the pool would never be given back.
    options = {"tcp_user_timeout": CHECK_SECONDS * 1000, **connection.get_connection_params()}
    while True:
        connected = False
        try:
            with psycopg.connect(**options, autocommit=True) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                connected = True
                catch_up()  # On whatever was said while nobody listened.
                while True:
                    for notice in listener.notifies(timeout=CHECK_SECONDS):
                        if notice.payload.isdecimal():
                            changed(int(notice.payload))
                        else:
                            pointing.hear(notice.payload)
                    listener.execute(f"LISTEN {CHANNEL}")  # A dead connection fails only when used.
        except psycopg.Error as error:
            if connected:
                logger.warning("Lost the connection that live screens listen on; reconnecting: %s", error)
            time.sleep(RETRY_SECONDS)
