from io import StringIO

import pytest
from django.core.management import call_command


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    output = StringIO()
    call_command("makemigrations", "sheets", "encounters", dry_run=True, stdout=output)
    assert output.getvalue().startswith("No changes detected")
