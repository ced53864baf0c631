"""Find Chromium for the browser tests and screenshots. `python -m scripts.chromium` installs it too."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Playwright, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
MISSING = "Chromium is not installed, so the browser tests cannot run. Put `chromium` on your PATH."


def find(playwright: Playwright) -> str | None:
    candidates = [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


def new_context(browser: Browser, *, pauses: bool = False, **options: Any) -> BrowserContext:
    """A device. Without `pauses`, a control that has just appeared takes a click at once (taps.js)."""
    context = browser.new_context(**options)
    if not pauses:
        context.add_init_script("window.standfastPause = 0")
    return context


def apt_install(*packages: str) -> bool:
    """Whether this user can install Debian's packages."""
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        return False
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], env=env)
    subprocess.run(["apt-get", "install", "-qqy", "--no-install-recommends", *packages], env=env)
    return True


def install() -> None:
    if not apt_install("chromium", "fonts-dejavu-core"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


def main() -> int:
    with sync_playwright() as playwright:
        if not find(playwright):
            print("Installing Chromium for the browser tests.", flush=True)
            install()
        if find(playwright):
            return 0
    print(MISSING, file=sys.stderr)
    return 1 if os.environ.get("CI") else 0


if __name__ == "__main__":
    sys.exit(main())
