"""Install Standfast as its users do, from a wheel and from git, and run each from another folder."""

import os
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(f"check-wheel: {complaint}")


def setup_link(server: subprocess.Popen[str]) -> str:
    for line in server.stdout or ():
        if found := re.fullmatch(r"\s+(http://\S+)\s*", line):
            return found[1]
    sys.exit("check-wheel: the server printed no set-up link")


def try_out(environment: Path) -> None:
    elsewhere = environment.with_name(f"{environment.name}-run")
    elsewhere.mkdir()
    env = {k: v for k, v in os.environ.items() if not k.startswith(("STANDFAST_", "DATABASE_", "PYTHON"))}
    command = [str(environment / "bin" / "standfast"), "--data", "data", "--port", "0"]
    with subprocess.Popen(command, cwd=elsewhere, env=env, stdout=subprocess.PIPE, text=True) as server:
        watchdog = threading.Timer(180, server.kill)
        watchdog.start()
        try:
            link = httpx.URL(setup_link(server))
            with httpx.Client(trust_env=False, timeout=60) as client:
                page = client.get(link).raise_for_status().text
                assets = re.findall(r'"(/static/[^"]+)"', page)
                require(any(asset.endswith(".css") for asset in assets), "the set-up page has no styles")
                for path in [*assets, "/healthz", "/admin/login/"]:
                    client.get(link.join(path), follow_redirects=True).raise_for_status()
        finally:
            watchdog.cancel()
            server.terminate()
    with closing(sqlite3.connect(elsewhere / "data" / "standfast.sqlite3")) as database:
        for table in ("sheets_armament", "sheets_campaign", "sheets_character"):
            require(database.execute(f"SELECT 1 FROM {table}").fetchone(), f"{table} has no starter data")


def main(uv: str) -> None:
    with TemporaryDirectory(prefix="standfast-wheel-") as name:
        work = Path(name)
        run(uv, "build", "--quiet", "--out-dir", work / "dist")
        run(uv, "venv", "--quiet", "--python", sys.executable, work / "wheel")
        run(uv, "pip", "install", "--quiet", "--python", work / "wheel", *(work / "dist").glob("*.whl"))
        try_out(work / "wheel")
        print("The wheel runs.", flush=True)

        if not (ROOT / ".git").exists():
            print("This is not a git checkout, so installing from git was not tried.")
            return
        run(uv, "venv", "--quiet", "--seed", "--python", sys.executable, work / "git")
        run(work / "git" / "bin" / "pip", "install", "--quiet", "--no-compile", f"git+{ROOT.as_uri()}")
        try_out(work / "git")
        print("The last commit, installed from git with pip, runs.")


if __name__ == "__main__":
    main(sys.argv[1])
