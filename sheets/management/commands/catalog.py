import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from sheets.catalog.columns import CATALOGS, Catalog
from sheets.catalog.exporting import FORMATS, export
from sheets.catalog.importing import plan_import, run_import
from sheets.catalog.reading import read_table
from sheets.catalog.table import MAX_BYTES, Refused


class Command(BaseCommand):
    help = "Import or export the catalogs of armaments, techniques, items and conditions."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        importer = actions.add_parser("import", help="add and change entries from a spreadsheet or JSON file")
        importer.add_argument("file", metavar="FILE", type=Path)
        importer.add_argument("--dry-run", action="store_true", help="show what would change, and stop")
        importer.add_argument(
            "--ignore-unknown", action="store_true", help="skip the columns that are not ours"
        )
        importer.add_argument(
            "--map",
            action="append",
            default=[],
            metavar="FROM=TO",
            help="read the file's column FROM as our column TO, or with no TO ignore it; may be repeated",
        )
        exporter = actions.add_parser("export", help="write a catalog to standard output")
        exporter.add_argument("--format", choices=FORMATS, default="csv", help="default: csv")
        for each in (importer, exporter):
            each.add_argument("--kind", choices=CATALOGS, default="armaments", help="default: armaments")

    def handle(self, *args: Any, **options: Any) -> None:
        catalog = CATALOGS[options["kind"]]
        if options["action"] == "import":
            catalog = self.mapped(catalog, options["map"], ignore_unknown=options["ignore_unknown"])
            self.import_file(catalog, options["file"], dry_run=options["dry_run"])
        elif options["format"] == "xlsx" and sys.stdout.isatty():
            raise CommandError(f"A workbook cannot be shown here. Add: > {catalog.name}.xlsx")
        else:
            # As bytes, so that the console's encoding and line endings cannot alter the file.
            sys.stdout.buffer.write(export(catalog, options["format"]))
            sys.stdout.buffer.flush()

    def mapped(self, catalog: Catalog, pairs: list[str], *, ignore_unknown: bool) -> Catalog:
        if wrong := [pair for pair in pairs if "=" not in pair]:
            raise CommandError(f"--map takes FROM=TO, such as Hurt=damage, not {wrong[0]}.")
        try:
            return catalog.mapped(dict(pair.rsplit("=", 1) for pair in pairs), ignore_unknown=ignore_unknown)
        except ValueError as error:
            raise CommandError(f"--map: {error}") from error

    def import_file(self, catalog: Catalog, path: Path, *, dry_run: bool) -> None:
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
        try:
            table = read_table(data, path.name, catalog)
            plan = plan_import(table, catalog) if dry_run else run_import(table, catalog)
        except Refused as refusal:
            unknown = any(not catalog.column(each) and not catalog.ignores(each) for each in refusal.headings)
            way_on = "\nUse --map FROM=TO for a column, or --ignore-unknown." if unknown else ""
            raise CommandError(f"Nothing was imported.\n{refusal}{way_on}") from refusal
        for note in plan.notes:
            self.stderr.write(note, str)
        for change in plan.changes:
            line = f"{'New' if change.new else 'Changed'}: {change.entry.name} ({change.entry.slug})"
            self.say(f"{line}: {change}" if change.differences else line)
        self.say(f"{plan.summary}.{' This was a dry run: nothing was saved.' if dry_run else ''}")

    def say(self, line: str) -> None:
        # A Windows pipe may lack a letter of a name, and the import is already done.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(line.encode(encoding, "replace").decode(encoding))
