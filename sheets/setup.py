"""The one-time link at which the owner of a new install sets a name and password."""

from django.contrib.auth.models import User
from django.urls import reverse

from sheets.models import Site, new_token


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def setup_path() -> str | None:
    if has_owner():
        return None
    site = Site.load()
    if not site.setup_token:  # The owner was deleted, and the old link must stay spent.
        site.setup_token = new_token()
        site.save(update_fields=["setup_token"])
    return reverse("setup", args=[site.setup_token])
