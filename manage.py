#!/usr/bin/env python
"""The `standfast` command under Django's usual name. With no arguments it lists the commands."""

import sys

from config.cli import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["--help"]))
