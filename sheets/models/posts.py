"""What users call the Journal. In code that word is the record of play, so here each piece is a post."""

from functools import partial
from typing import Any, Final

from django.core.files.storage import default_storage
from django.core.validators import MaxLengthValidator
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from sheets.models.campaign import Campaign, Member
from sheets.models.fields import one_line, printable

MAX_TITLE: Final = 120
MAX_TEXT: Final = 20_000
MAX_LINE: Final = 1000
# In one campaign.
MAX_POSTS: Final = 5000
MAX_PICTURES: Final = 500
MAX_WRITTEN: Final = 5_000_000  # Characters.


class Post(models.Model):
    class Kind(models.TextChoices):
        ENTRY = "entry"
        HANDOUT = "handout"
        LINE = "line"  # From a player to the Guides.

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="posts")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.ENTRY)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="posts")
    date = models.DateField(default=timezone.localdate)
    title = models.CharField(max_length=MAX_TITLE, blank=True, validators=[one_line])
    text = models.TextField(blank=True, validators=[printable, MaxLengthValidator(MAX_TEXT)])
    picture = models.CharField(max_length=100, blank=True, editable=False)  # Its name in the storage.
    shared = models.BooleanField(default=False)
    readers = models.ManyToManyField(Member, blank=True, related_name="handouts")  # If it is not shared.

    class Meta:
        ordering = ["-date", "-pk"]

    def __str__(self) -> str:
        return self.title or self.kind


@receiver(post_delete, sender=Post)
def _discard_picture(instance: Post, **_: Any) -> None:
    if instance.picture:
        transaction.on_commit(partial(default_storage.delete, instance.picture))
