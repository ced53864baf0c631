from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from encounters.packs.exporting import PARTS
from sheets.models import Campaign

MARSH = (Path(__file__).parent / "marsh.toml").read_text(encoding="utf-8")


class Desk:
    """A Guide at the pages for packs."""

    marsh = MARSH

    def __init__(self, client, member):
        self.client, self.member = client, member

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.member.campaign_id)

    def url(self, name):
        return reverse(name, args=[self.member.campaign_id])

    def preview(self, text=MARSH):
        return self.client.post(self.url("packs"), {"file": SimpleUploadedFile("a.toml", text.encode())})

    def confirm(self, preview, **more):
        data = {key: preview.context[key] for key in ("token", "fingerprint")}
        return self.client.post(self.url("add-pack"), data | (more or {"settings": "on"}))

    def add(self, text=MARSH):
        """Returns the preview's names, by heading."""
        preview = self.preview(text)
        assert self.confirm(preview).status_code == 302
        groups = preview.context["groups"]
        return {group[0]: [name for _, each in group[4] for name, _ in each] for group in groups}

    def export(self, **changes):
        data = self.client.get(self.url("export-pack")).context["form"].initial
        data = data | {"parts": PARTS, "secrets": "on"} | changes
        reply = self.client.post(
            self.url("export-pack"), {key: value for key, value in data.items() if value}
        )
        assert "Content-Disposition" in reply, reply.context["form"].errors
        return reply.content.decode()

    def start(self, name="Another", text=None, game="combined"):
        data = {"name": name, "rule_set": game}
        data |= {"pack": SimpleUploadedFile("a.toml", text.encode())} if text else {}
        reply = self.client.post(reverse("new-campaign"), data)
        assert reply.status_code == 302, reply.context["form"].errors
        return Desk(self.client, self.member.user.memberships.get(campaign__name=name))


@pytest.fixture
def desk(guide, signed_in, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    User.objects.filter(pk=guide.member.user_id).update(is_superuser=True, password="set")
    guide.member.user.refresh_from_db()
    return Desk(signed_in(guide.member), guide.member)
