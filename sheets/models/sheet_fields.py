"""The campaign's own sheet: text fields, skills and counters. A character's values are kept by slug."""

import itertools
import zlib
from typing import Any, Final

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils.text import slugify

from rules.abilities.faults import names
from rules.core.ability import Counter, Skill
from rules.core.house import Rules
from rules.core.limits import MAX_COUNTER, MAX_NAME
from sheets.models.campaign import Campaign
from sheets.models.catalog import MAX_SLUG, SLUG
from sheets.models.entries import Condition
from sheets.models.fields import labelled, number, one_line, word
from sheets.signals import sheet_fields_changed

MAX_SHEET_FIELDS: Final = 200  # In one campaign, the retired included.
# An ability names the rules' own pools, scores and rolls in the same places.
RESERVED: Final = frozenset(slug for slugs in names(Rules()).values() for slug in slugs)


class SheetField(models.Model):
    class Kind(models.TextChoices):
        TEXT = "text"
        SKILL = "skill"
        COUNTER = "counter"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sheet_fields")
    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=MAX_NAME, validators=[one_line])
    slug = models.CharField(max_length=MAX_SLUG, blank=True, validators=[SLUG])  # A new name leaves it be.
    position = models.PositiveIntegerField(default=0)
    retired = models.BooleanField(default=False, help_text="It leaves the sheets, which keep their values.")
    maximum = number(0, MAX_COUNTER, 3, help_text="A counter’s, for a sheet that sets none of its own.")
    refill = word(labelled(("rest", "downtime", "never")), "rest")

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_sheet_field_a_slug")]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        """A new one goes last."""
        if not self.pk:
            others = SheetField.objects.filter(campaign=self.campaign_id)
            self.position = self.position or (others.aggregate(last=models.Max("position"))["last"] or 0) + 1
            self.slug = self.slug or self.free_slug(set(others.values_list("slug", flat=True)))
        super().save(*args, **kwargs)
        sheet_fields_changed.send(type(self), campaign_id=self.campaign_id)

    def free_slug(self, taken: set[str]) -> str:
        """It is the plain name where it can be, so that the site's abilities can name "stealth"."""
        stem = slugify(self.name.replace("_", " "))[:MAX_NAME].strip("-")
        stem = stem or f"{self.kind}-{zlib.crc32(self.name.encode()):08x}"  # A name with no Latin letters.
        conditions = Condition.objects.visible_to(self.campaign).filter(slug__startswith=stem)
        taken = taken | {*RESERVED, *conditions.values_list("slug", flat=True)}
        slugs = itertools.chain([stem], (f"{stem}-{count}" for count in itertools.count(2)))
        return next(slug for slug in slugs if slug not in taken)

    def clean(self) -> None:
        if self.slug in RESERVED:
            raise ValidationError({"slug": "The rules already use that word."})
        if not self.pk and SheetField.objects.filter(campaign=self.campaign_id).count() >= MAX_SHEET_FIELDS:
            raise ValidationError(f"A campaign’s sheet has at most {MAX_SHEET_FIELDS} fields of its own.")

    def as_counter(self) -> Counter:
        refill: Any = self.refill
        return Counter(slug=self.slug, name=self.name, maximum=self.maximum, refill=refill)


def rules_of(campaign: Campaign | None, fields: list[SheetField] | None = None) -> Rules:
    """What a campaign plays by, or without one, what the site's entries may name.

    Retired conditions stay, for those who bear them. Retired skills and counters do not.
    """
    entries = Condition.objects.visible_to(campaign)
    conditions = tuple(entry.to_rules() for entry in entries)
    if campaign is None:
        return Rules(conditions=conditions)
    if fields is None:
        fields = list(campaign.sheet_fields.filter(retired=False))
    return Rules(
        campaign.rule_set,
        campaign.control,
        campaign.house_rules(),
        conditions,
        tuple(Skill(slug=each.slug, name=each.name) for each in fields if each.kind == SheetField.Kind.SKILL),
        tuple(each.as_counter() for each in fields if each.kind == SheetField.Kind.COUNTER),
    )
