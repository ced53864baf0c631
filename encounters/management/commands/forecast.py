import argparse
import json
import sys
from contextlib import closing
from typing import Any, Final

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from encounters.forecast import chart, pool, runs
from encounters.models import Encounter
from encounters.read import snapshot
from rules.core.table import Table
from rules.forecast import Tally, bars_forecast, summarise
from sheets.text import fold

MAX_FIGHTS: Final = 1_000_000
MINUTES: Final = 10


def fight_count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_FIGHTS):
        raise argparse.ArgumentTypeError(f"choose from 1 to {MAX_FIGHTS:,} fights, not {text[:20]!r}")
    return int(text)


class Command(BaseCommand):
    help = "Play a prepared encounter many times, and say how it tends to go."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "encounter",
            metavar="ENCOUNTER",
            nargs="?",
            help="its number or name; default: the first prepared",
        )
        add("--fights", metavar="N", type=fight_count, default=pool.FIGHTS, help=f"default: {pool.FIGHTS}")
        add("--seed", metavar="N", type=int, default=pool.SEED, help=f"default: {pool.SEED}")
        add("--json", action="store_true", help="write JSON; one seed always gives the same")

    def handle(self, *args: Any, **options: Any) -> None:
        encounter = self.find(options["encounter"])
        table = runs.table_to_play(snapshot(encounter.campaign_id).load(encounter.pk))
        if reason := bars_forecast(table):
            raise CommandError(reason)
        forecast = summarise(self.play(table, options["fights"], options["seed"]))
        if options["json"]:
            about = {"encounter": encounter.pk, "name": encounter.name, "seed": options["seed"]}
            document = about | msgspec.to_builtins(forecast) | {"assumes": chart.ASSUMES}
            self.stdout.write(json.dumps(document, indent=2))
            return
        self.stdout.write(f"{encounter.name}: {forecast.verdict}\n\n")
        for row in (*chart.chances(forecast), *chart.costs(forecast)):
            bar = "#" * round(row.bar.estimate / 5) if row.bar else ""
            self.stdout.write(f"  {row.label:<27}{row.value:>6}  {f'({row.margin})':<16} {bar}".rstrip())
        self.stdout.write(
            f"\nFights: {forecast.fights}. Seed: {options['seed']}. Ranges are 95% error margins."
        )
        self.stdout.write(chart.ASSUMES)

    def find(self, wanted: str | None) -> Encounter:
        prepared = list(Encounter.objects.filter(status="prepared").select_related("campaign").order_by("pk"))
        if not prepared:
            raise CommandError("There is no prepared encounter to forecast.")
        if wanted is None:
            return prepared[0]
        found = [each for each in prepared if str(each.pk) == wanted]
        found = found or [each for each in prepared if fold(each.name) == fold(wanted)]
        if len(found) == 1:
            return found[0]
        problem = "Several prepared encounters are" if found else "No prepared encounter is"
        listed = (f"  {each.pk}  {each.name} ({each.campaign.name})" for each in found or prepared[:30])
        raise CommandError("\n".join([f"{problem} called {wanted!r}. Give one of these numbers:", *listed]))

    def play(self, table: Table, wanted: int, seed: int) -> Tally:
        tally, watched = Tally(), sys.stderr.isatty()
        with closing(pool.tallies(table, wanted, seed, MINUTES * 60)) as growing:
            for tally in growing:
                if watched and tally.fights:
                    so_far = f"{tally.fights} of {wanted} fights, {tally.won / tally.fights:.0%} won"
                    print(f"\r{so_far:<50}", end="", file=sys.stderr, flush=True)
        if watched:
            print(f"\r{'':<50}\r", end="", file=sys.stderr, flush=True)
        # A part of the fights would make the result depend on the machine.
        if tally.fights < wanted:
            raise CommandError(
                f"Only {tally.fights} fights fit in {MINUTES} minutes. Ask for fewer with --fights."
            )
        return tally
