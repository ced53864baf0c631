from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.restore import restore


class Command(BaseCommand):
    help = "Put a backup in place, keeping what it replaces. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a file that `standfast backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = restore(file)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}")
