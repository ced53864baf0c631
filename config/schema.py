"""How a database's tables compare with this version's, and copying them between SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import DateField
from django.db.utils import ConnectionHandler

OUR_APPS = ("sheets", "encounters")


def applied(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def is_ours(database: BaseDatabaseWrapper) -> bool:
    return any(app in OUR_APPS for app, _ in applied(database))


def is_behind(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_newer(database: BaseDatabaseWrapper, what: str) -> None:
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(replaced for migration in on_disk.values() for replaced in migration.replaces)}
    if any(app in OUR_APPS for app, _ in applied(database) - known):
        raise CommandError(
            f"{what} was made by a newer version of Standfast, and this one could damage it. "
            "Upgrade Standfast, or restore a backup that this version made."
        )


@contextmanager
def open_sqlite(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A second connection, to a file that is not the live database."""
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}
    database = ConnectionHandler({"default": {}, "file": options})["file"]
    connections["file"] = database
    try:
        yield database
    finally:
        database.close()
        del connections["file"]


def migrate(database: BaseDatabaseWrapper, only: set[tuple[str, str]] | None = None) -> None:
    executor = MigrationExecutor(database)
    targets = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(targets)
        if only is None or (migration.app_label, migration.name) in only
    ]
    executor.migrate(targets, plan)


def copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace every row of `target`, all or nothing. Both must have had the same migrations."""
    loader = MigrationLoader(source)
    state = loader.project_state([key for key in loader.applied_migrations if key in loader.graph.nodes])
    models = [
        model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(using=target.alias), target.cursor() as cursor:
        for sql in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(sql)
        for model in models:
            for field in model._meta.concrete_fields:
                # Or saving would stamp the dates anew. These models are copies, made from the migrations.
                if isinstance(field, DateField):
                    field.auto_now = field.auto_now_add = False
            rows = model._base_manager.using(source.alias).iterator()
            while batch := list(islice(rows, 1000)):
                model._base_manager.using(target.alias).bulk_create(batch)
        for sql in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(sql)
