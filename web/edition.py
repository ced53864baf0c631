"""Which styles and scripts this server has. A page left open through an upgrade has others."""

from django.contrib.staticfiles.storage import staticfiles_storage


def edition() -> str:
    return getattr(staticfiles_storage, "manifest_hash", "")
