#!/usr/bin/env python
import os
import sys

from config import datafolder

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    datafolder.create(datafolder.location())
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
