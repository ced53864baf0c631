import zipfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from config import backup, schema


class Command(BaseCommand):
    help = "Write everything, portraits included, to one file. Safe during play."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="the zip file to write")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        missing = connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists()
        if missing or not schema.is_ours(connection):
            raise CommandError(f"There is nothing to back up in {settings.DATA_DIR}. Is --data right?")
        if file.exists() and not is_backup(file):
            raise CommandError(f"{file} exists and is not a Standfast backup. Choose another name.")
        try:
            backup.write(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {file}")


def is_backup(file: Path) -> bool:
    if not file.is_file() or not zipfile.is_zipfile(file):
        return False
    with zipfile.ZipFile(file) as archive:
        return backup.MANIFEST in archive.namelist()
