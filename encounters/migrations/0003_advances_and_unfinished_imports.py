import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from encounters.store.advances import advanced


def mark_advances(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("encounters", "Entry").objects.using(editor.connection.alias)
    keys = [key for key, changes in entries.values_list("pk", "changes").iterator() if advanced(changes)]
    for start in range(0, len(keys), 500):
        entries.filter(pk__in=keys[start : start + 500]).update(advances=True)


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0002_format_2"),
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="UnfinishedImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("restored", models.JSONField(default=list)),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="advances",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("advances", True)), fields=["encounter"], name="entries_that_advance"
            ),
        ),
        migrations.AddField(
            model_name="unfinishedimport",
            name="campaign",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="unfinished_import",
                to="sheets.campaign",
            ),
        ),
        migrations.CreateModel(
            name="PendingRefit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pending_refit",
                        to="sheets.campaign",
                    ),
                ),
            ],
        ),
        migrations.RunPython(mark_advances, migrations.RunPython.noop),
    ]
