"""The starter content, for tests that need it but are not about installing it."""

from django.apps import apps
from django.db import transaction

from sheets import starter
from sheets.models import Armament, Character, Site, Technique

_rows = {}


@transaction.atomic
def install_starter():
    """Installs it once, and after that copies those rows, which is many times quicker."""
    if any(model.objects.exists() for model in (Site, Armament, Technique, Character)):
        starter.install()  # The copies' ids may be taken.
    elif _rows:
        for model, rows in _rows.items():
            model.objects.bulk_create(rows)
    else:
        models = apps.get_app_config("sheets").get_models()
        empty = [model for model in models if not (model._meta.proxy or model.objects.exists())]
        starter.install()
        _rows.update({model: list(model.objects.all()) for model in empty})
