"""Encounters and their journal. Change these only through `encounters.write` and `encounters.lifecycle`."""

from typing import Final

from django.core.validators import MaxLengthValidator
from django.db import models
from django.utils import timezone

from rules.core.limits import MAX_NAME
from sheets.models import Campaign, Character, Member
from sheets.models.character import MAX_NOTES
from sheets.models.fields import one_line, printable

MAX_COMMAND_ID: Final = 100


class Encounter(models.Model):
    class Status(models.TextChoices):
        CAMP = "camp"  # The table of everyone who is in no fight.
        PREPARED = "prepared"
        RUNNING = "running"
        PAUSED = "paused"
        ENDED = "ended"

    FIGHTING: Final = (Status.RUNNING, Status.PAUSED)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=MAX_NAME, validators=[one_line])
    notes = models.TextField(
        blank=True, max_length=MAX_NOTES, validators=[printable, MaxLengthValidator(MAX_NOTES)]
    )
    status = models.CharField(max_length=20, choices=Status, default=Status.PREPARED)
    state = models.JSONField(default=dict, blank=True)  # What is passing: see `store.records`.
    plan = models.JSONField(default=dict, blank=True)  # How it stood just before it began.
    on_tv = models.BooleanField(default=False, editable=False)  # Of several fights, the one to show.
    created = models.DateTimeField(default=timezone.now, editable=False)  # An import brings its own.

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(status="camp"), name="one_camp_a_campaign"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_camp(self) -> bool:
        return self.status == self.Status.CAMP

    @property
    def has_spaces(self) -> bool:
        """Whether its scene is a Tactical map."""
        return bool(self.state.get("scene/mode") == "tactical")

    @property
    def is_fight(self) -> bool:
        return self.status in self.FIGHTING


class Participant(models.Model):
    """A fighter in a running or paused fight. The database keeps each in at most one."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="participants")
    character = models.OneToOneField(Character, models.CASCADE, related_name="participant")

    def __str__(self) -> str:
        return f"{self.character} in {self.encounter}"


class Appearance(models.Model):
    """Someone who is or was at an encounter, and so may be named in its log. A foe has exactly one."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="appearances")
    character = models.ForeignKey(Character, models.CASCADE, related_name="appearances")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "character"], name="appears_once")]

    def __str__(self) -> str:
        return f"{self.character} in {self.encounter}"


class Entry(models.Model):
    """One step of the journal: what happened, and the before and after of each field that it changed."""

    class Status(models.TextChoices):
        DONE = "done"
        UNDONE = "undone"
        DROPPED = "dropped"  # Undone, and play has since gone another way.
        FIXED = "fixed"  # Only a line in the log. Undo steps over it.

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="entries", db_index=False)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="entries")
    label = models.CharField(max_length=100)
    status = models.CharField(max_length=20, choices=Status, default=Status.DONE)
    rolled = models.BooleanField(default=False)
    events = models.JSONField(default=list, blank=True)
    changes = models.JSONField(default=dict, blank=True)
    # It changes a build, experience or gear, so What changed need read no other.
    advances = models.BooleanField(default=False, db_default=False)
    at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["encounter", "id"], name="entries_in_order"),
            models.Index(fields=["encounter", "status", "id"], name="entries_by_status"),
            models.Index(
                fields=["encounter"], condition=models.Q(advances=True), name="entries_that_advance"
            ),
        ]

    def __str__(self) -> str:
        return self.label


class Receipt(models.Model):
    """A command that has been carried out, so that a repeat of it does nothing."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="receipts", db_index=False)
    command_id = models.CharField(max_length=MAX_COMMAND_ID)
    made = models.BigIntegerField(null=True, blank=True)  # The id of the row that it created, if any.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "command_id"], name="a_command_acts_once")]

    def __str__(self) -> str:
        return self.command_id


class UnfinishedImport(models.Model):
    """Marks a campaign that an import is still writing, or was killed while writing."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="unfinished_import")
    restored = models.JSONField(default=list)  # The slugs of the shipped techniques that it put back.

    def __str__(self) -> str:
        return str(self.campaign)


class PendingRefit(models.Model):
    """Marks a campaign whose fighters have yet to be fitted to an imported catalog."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="pending_refit")

    def __str__(self) -> str:
        return str(self.campaign)


class Presence(models.Model):
    """The members who have a screen open on one process. Only PostgreSQL can have several."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="presences", db_index=False)
    process = models.CharField(max_length=32)
    members = models.JSONField(default=list)
    seen = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "process"], name="one_presence_a_process")]

    def __str__(self) -> str:
        return self.process
