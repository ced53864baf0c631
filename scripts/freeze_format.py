"""Write the fixtures for the current stored format: `python -m scripts.freeze_format`."""

import argparse
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import django


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.freeze_format", description=__doc__)
    parser.add_argument("--replace", action="store_true", help="rewrite a version that was never released")
    options = parser.parse_args()

    os.environ.pop("TEST_DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # A throw-away data folder.
    django.setup()
    from encounters.store import formats
    from tests.upgrades import freezing, frozen

    folder = frozen.HERE / f"v{formats.current()}"
    if folder.exists() and not options.replace:
        print(
            f"{folder} exists, and stands for what users have stored. Raise the version as docs/upgrades.md "
            "says. Only if this one was never released, pass --replace.",
            file=sys.stderr,
        )
        return 1
    with TemporaryDirectory() as work:
        freezing.freeze(Path(work))
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(work, folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    print(f"Wrote {sum(file.stat().st_size for file in folder.iterdir()) // 1024} KB to {folder}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
