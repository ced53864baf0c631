"""`standfast` with dice that fall alike in every run, so that no test passes or fails by luck."""

import secrets
import sys
from random import Random

from config.cli import main


def seeded_randbelow():
    return Random(1).randrange


if __name__ == "__main__":
    secrets.randbelow = seeded_randbelow()
    sys.exit(main())
