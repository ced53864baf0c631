"""The site, its campaigns and the people in them."""

import hashlib
import secrets

import msgspec
from django.conf import settings
from django.db import models

from rules.core.house import House
from rules.core.limits import MAX_NAME
from rules.core.prices import Prices
from sheets.models.fields import one_line


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Site(models.Model):
    """The one row of settings for this install."""

    setup_token = models.CharField(max_length=64, blank=True, default=new_token)
    open_registration = models.BooleanField("others may register as Guides", default=False)
    # Such as "armament:dagger". What is listed is never installed again, so a deletion sticks.
    installed = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def load(cls) -> "Site":
        return cls.objects.get_or_create(pk=1)[0]


class Campaign(models.Model):
    class RuleSet(models.TextChoices):
        COMBINED = "combined"
        BRACES = "braces"
        EXCHANGES = "exchanges"

    name = models.CharField(max_length=MAX_NAME, validators=[one_line])
    rule_set = models.CharField(max_length=20, choices=RuleSet, default=RuleSet.COMBINED)
    control = models.BooleanField(default=False, help_text="The combined rule set always has Control on.")
    house = models.JSONField(default=dict, blank=True)  # Only the fields of House that were changed.
    builds_locked = models.BooleanField(default=False)
    # It counts only while builds are locked, so that whatever a lock forbids stays forbidden.
    takes_requests = models.BooleanField(default=False)
    prices = models.JSONField(default=dict, blank=True)  # Only the fields of Prices that were changed.
    show_odds = models.BooleanField(default=True)
    invite_token = models.CharField(max_length=64, unique=True, default=new_token)
    table_token = models.CharField(max_length=64, blank=True, default=new_token)  # Blank when revoked.
    post_on_tv = models.BigIntegerField(null=True, blank=True, editable=False)
    revision = models.PositiveBigIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["table_token"], condition=~models.Q(table_token=""), name="one_campaign_a_table_token"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def house_rules(self) -> House:
        return msgspec.convert(self.house, House)

    def price_list(self) -> Prices:
        return msgspec.convert(self.prices, Prices)

    @property
    def by_request(self) -> bool:
        return self.builds_locked and self.takes_requests


class Member(models.Model):
    """A seat at a campaign. A guest's user has no usable password."""

    class Role(models.TextChoices):
        GUIDE = "guide"
        PLAYER = "player"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=MAX_NAME, validators=[one_line])
    role = models.CharField(max_length=20, choices=Role, default=Role.PLAYER)
    typed_dice = models.BooleanField("rolls real dice and types them in", default=False)
    seat_token = models.CharField(max_length=64, unique=True, default=new_token)
    # The ids of the posts that are up on their screens. Kept here, a screen with none costs no query.
    raised = models.JSONField(default=list, blank=True, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_a_campaign")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_guide(self) -> bool:
        return self.role == self.Role.GUIDE

    @property
    def may_build(self) -> bool:
        return self.is_guide or not self.campaign.builds_locked

    @property
    def must_request(self) -> bool:
        return not self.is_guide and self.campaign.by_request


class ApiToken(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=MAX_NAME, validators=[one_line])
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label

    @staticmethod
    def digest_of(secret: str) -> str:
        # A fast hash is enough: the secret is random, not chosen by a person.
        return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

    @classmethod
    def issue(cls, member: Member, label: str) -> tuple["ApiToken", str]:
        """A new token and its secret, which is not stored and so can be shown only once."""
        secret = secrets.token_urlsafe(32)
        return cls.objects.create(member=member, label=label, digest=cls.digest_of(secret)), secret
