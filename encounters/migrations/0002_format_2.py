from django.db import migrations

from encounters.store import formats


class Migration(migrations.Migration):
    dependencies = [("encounters", "0001_initial")]

    operations = [formats.migration_to(2)]
