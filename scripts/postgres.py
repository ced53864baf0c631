"""Run a command beside a throw-away PostgreSQL cluster, whose address is in TEST_DATABASE_URL."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = os.geteuid() == 0
# PostgreSQL refuses to run as root.
USER = "nobody" if ROOT else None


def find_programs() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = debian[0] if debian else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def install() -> None:
    if shutil.which("apt-get") and (ROOT or shutil.which("sudo")):
        print("Installing PostgreSQL.", flush=True)
        apt = [*([] if ROOT else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qqy"]
        subprocess.run([*apt, "update"])
        subprocess.run([*apt, "install", "--no-install-recommends", "postgresql"])


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def cluster(programs: Path) -> Iterator[str]:
    # Not under TMPDIR when we are root: the cluster's user may have no way in there.
    with TemporaryDirectory(prefix="standfast-postgres-", dir="/tmp" if ROOT else None) as folder:

        def run(program: str, *args: str) -> None:
            command = [str(programs / program), "-D", "data", *args]
            subprocess.run(command, cwd=folder, user=USER, check=True, stdout=subprocess.DEVNULL)

        password, port = secrets.token_hex(16), free_port()
        Path(folder, "password").write_text(password)
        if USER:
            shutil.chown(folder, USER)
            shutil.chown(Path(folder, "password"), USER)
        run(
            "initdb",
            "-Ustandfast",
            "-Ascram-sha-256",
            "--pwfile=password",
            "-EUTF8",
            "--no-locale",
            "--no-sync",
        )
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off -c max_connections=200"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield f"postgres://standfast:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def main(command: list[str]) -> int:
    if not find_programs():
        install()
    if not (programs := find_programs()):
        print("PostgreSQL is not installed. Install it, and put `initdb` on your PATH.", file=sys.stderr)
        return 1
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the cluster is stopped then too.
    with cluster(programs) as url:
        return subprocess.run(command, env={**os.environ, "TEST_DATABASE_URL": url}).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
