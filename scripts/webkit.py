"""WebKitGTK, for the touch tests. `python -m scripts.webkit` installs it."""

import os
import shutil
import sys

from scripts.chromium import apt_install

MISSING = "WebKit's tests cannot run without WebKitWebDriver and Xvfb (Debian: webkit2gtk-driver, xvfb)."


def installed() -> bool:
    return all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))


def main() -> int:
    if not installed():
        apt_install("webkit2gtk-driver", "xvfb", "fonts-dejavu-core")
    if installed():
        return 0
    print(MISSING, file=sys.stderr)
    return 1 if os.environ.get("CI") else 0


if __name__ == "__main__":
    sys.exit(main())
