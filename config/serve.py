"""Start the server: take the port, prepare the data folder, say where to go."""

import errno
import os
import socket
import sys
from contextlib import suppress

import django
import environ
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from uvicorn.supervisors import Multiprocess

from config import backup, datafolder, handler, refusals, restore, startup, storage
from sheets import background


def serve(port: int, workers: int) -> None:
    with listen(port, lan=environ.Env().bool("STANDFAST_LAN", False)) as listener:
        os.environ["STANDFAST_PORT"] = str(listener.getsockname()[1])
        django.setup()
        sqlite = connection.vendor == "sqlite"
        if sqlite and workers > 1:
            raise CommandError(
                "More than one worker needs PostgreSQL (set DATABASE_URL): "
                "SQLite cannot tell one process of a change made by another, so screens would go stale."
            )
        restore.recover()
        backup.tidy()
        if storage.opens_read_only(connection):
            raise CommandError(refusals.cannot_write(connection.settings_dict["NAME"]))
        datafolder.create(settings.DATA_DIR, settings.SECRET_KEY)
        try:
            with datafolder.claim(settings.DATA_DIR, shared=not sqlite):
                startup.prepare_database()
                startup.collect_static()
                print(greeting(), flush=True)
                os.environ[background.SERVING] = "1"
                startup.resume_play()
                connection.close()
                run(listener, workers)
        except datafolder.InUse:
            raise CommandError(
                f"Standfast is already running on {settings.DATA_DIR}. Stop it, or use another --data."
            ) from None


def listen(port: int, *, lan: bool) -> socket.socket:
    if lan and port:
        # macOS and Windows grant "every address" even while another program has the port on loopback.
        listen(port, lan=False).close()
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # On Windows this option would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # Closing waits until all is sent, so a peer that never reads would keep its socket for ever.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, handler.PATIENCE_SECONDS * 1000)
        listener.bind(("0.0.0.0" if lan else "127.0.0.1", port))
        listener.listen()
    except OSError as error:
        listener.close()
        why = (
            "is already in use" if error.errno == errno.EADDRINUSE else f"is closed to us ({error.strerror})"
        )
        raise CommandError(f"Port {port} {why}. Choose another with --port or STANDFAST_PORT.") from None
    return listener


def greeting() -> str:
    from sheets.setup import setup_path

    local = f"http://127.0.0.1:{settings.PORT}"
    lines = [f"Standfast is running at {local}/"]
    lines += [f"  On your network: {url}/" for url in settings.LAN_URLS]
    if not settings.LAN:
        lines.append("  To let phones in, start with --lan (make run LAN=1).")
    elif not settings.LAN_URLS:
        lines.append("  This machine is on no network, so phones cannot reach it yet.")
    if settings.PUBLIC_URL:
        lines.append(f"  From anywhere: {settings.PUBLIC_URL}/")
    lines += [f"  Data folder: {settings.DATA_DIR}", "  Ctrl-C stops it."]
    if path := setup_path():
        lines += ["", "Open this link to choose your name and password. It works once."]
        lines += [f"  {base}{path}" for base in (local, settings.PUBLIC_URL) if base]
    return "\n".join([*lines, ""])


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        workers=workers,
        # Windows' default loop closes the listening socket when one connection is aborted as it is accepted.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        # Longer than a player's think, so that a tap seldom waits for a new connection.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
        ws="websockets-sansio",
        # Screens send only heartbeats.
        ws_max_size=4096,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            connection.close_pool()  # type: ignore[attr-defined]
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])
