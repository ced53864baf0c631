"""Portraits in the order on the TV."""

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import reverse

from rules.commands.rulings import Conceal
from sheets.models import Character

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("secrecy", "shown"), [("full", True), ("disguised", False), ("hidden", False)])
def test_a_portrait_is_as_secret_as_its_foe(client, cast, settings, tmp_path, secrecy, shown):
    settings.MEDIA_ROOT = tmp_path
    name = default_storage.save("portraits/face.jpg", ContentFile(b"picture"))
    Character.objects.filter(pk=cast.foe).update(portrait=name)
    cast.do(Conceal((cast.foe,), secrecy, "A stranger"))
    token = cast.campaign.table_token
    url = reverse("table-portrait", args=[token, cast.foe])
    assert client.get(url).status_code == (200 if shown else 404)
    assert (url in client.get(reverse("table-view", args=[token])).content.decode()) == shown
