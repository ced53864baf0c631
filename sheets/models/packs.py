"""What a campaign has from packs, beside its ordinary entries."""

from typing import Final

from django.db import models

from rules.core.limits import MAX_NAME, MAX_TEXT
from rules.packs.pack import MAX_VERSION, Sheet
from rules.packs.sheets import loose_build
from sheets.models.campaign import Campaign
from sheets.models.fields import one_line, printable

# In one campaign.
MAX_PACKS: Final = 100
MAX_BUILDS: Final = 100


class AddedPack(models.Model):
    """What a pack last gave a campaign, so that a newer version can tell what the Guide has edited since."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="packs")
    name = models.CharField(max_length=MAX_NAME, validators=[one_line])
    version = models.CharField(max_length=MAX_VERSION, validators=[one_line])
    credit = models.TextField(blank=True, max_length=MAX_TEXT, validators=[printable])
    about = models.TextField(blank=True, max_length=MAX_TEXT, validators=[printable])
    # By kind and then by the pack's slug: the entry's slug or id here, and a digest of its values.
    links = models.JSONField(default=dict, blank=True)
    settings = models.JSONField(default=dict, blank=True)  # By paths such as "house.band".

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_pack_a_name")]

    def __str__(self) -> str:
        return self.name


class StarterBuild(models.Model):
    """A campaign's own build for new players to pick."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="builds")
    table = models.JSONField()  # As a pack would write it, with this site's slugs.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.table["name"])

    def to_sheet(self) -> Sheet:
        return loose_build(self.table)
