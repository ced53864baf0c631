"""Heroes, bestiary entries and the foes copied from them."""

from pathlib import PurePath
from typing import Any, Final, Self, get_args

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.core.validators import MaxLengthValidator
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from rules.core import fighter as rules
from rules.core.limits import BUILD_RANGES, DIE_SIDES, MAX_COIN, MAX_NAME
from sheets.models.campaign import Campaign, Member, new_token
from sheets.models.catalog import SLUG
from sheets.models.fields import labelled, number, one_line, optional_number, printable, word
from sheets.models.gear import GEAR
from sheets.models.records import COLUMNS, fighter_columns, fighter_from, gear_records, with_catalog_gear
from sheets.models.sheet_fields import MAX_SHEET_FIELDS

MAX_NOTES: Final = 20_000
MAX_LINE: Final = 120
IDENTITY: Final = ("calling", "origin", "look", "background", "ideals", "bonds")  # The party can read these.
# What a row holds beside its fighter. It is not play, so it is not journalled; copies and files carry it.
WRITINGS: Final = ("notes", "inventory", *IDENTITY, "texts")


def portrait_path(character: "Character", filename: str) -> str:
    return f"portraits/{new_token()}{PurePath(filename).suffix.lower()[:6]}"


def _score(name: str, **options: Any) -> "models.IntegerField[int, int]":
    return number(*BUILD_RANGES[name], getattr(rules.Build(), name), **options)


def _override(name: str) -> "models.IntegerField[int | None, int | None]":
    return optional_number(*BUILD_RANGES[f"{name}_override"])


def _die() -> "models.IntegerField[int | None, int | None]":
    return models.IntegerField(null=True, blank=True, choices=[(sides, f"d{sides}") for sides in DIE_SIDES])


def _notes() -> "models.TextField[str, str]":
    return models.TextField(
        blank=True, max_length=MAX_NOTES, validators=[printable, MaxLengthValidator(MAX_NOTES)]
    )


def texts_by_slug(texts: object) -> None:
    if not isinstance(texts, dict) or len(texts) > MAX_SHEET_FIELDS:
        raise ValidationError(f"Give a text for each of at most {MAX_SHEET_FIELDS} fields.")
    for slug, text in texts.items():
        SLUG(slug)
        if not isinstance(text, str) or len(text) > MAX_NOTES:
            raise ValidationError(f"Use at most {MAX_NOTES:,} characters in a field.")
        printable(text)


class CharacterQuerySet(models.QuerySet["Character"]):
    def with_gear(self) -> Self:
        """Load all that `to_fighter` reads, in one more query for each kind of gear."""
        return self.prefetch_related(
            *(models.Prefetch(kind.path, kind.model.objects.select_related(kind.entry)) for kind in GEAR)
        )

    def bestiary_for(self, campaign: Campaign | None) -> Self:
        """The site's bestiary entries and the campaign's own, less the archived."""
        ours = models.Q(campaign=None) | models.Q(campaign=campaign)
        return self.filter(ours, kind=Character.Kind.BESTIARY, archived=False)


class Character(models.Model):
    class Kind(models.TextChoices):
        HERO = "hero"
        BESTIARY = "bestiary"
        FOE = "foe"

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="characters")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.HERO)
    source = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="copies")
    player = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="heroes")
    lent_to = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="borrowed")
    benched = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    notes = _notes()
    inventory = _notes()
    portrait = models.ImageField(upload_to=portrait_path, blank=True)
    calling = models.CharField(max_length=MAX_LINE, blank=True, validators=[one_line])
    origin = models.CharField(max_length=MAX_LINE, blank=True, validators=[one_line])
    look = _notes()
    background = _notes()
    ideals = _notes()
    bonds = _notes()
    texts = models.JSONField(
        default=dict, blank=True, validators=[texts_by_slug]
    )  # For the campaign's fields.

    name = models.CharField(max_length=MAX_NAME, validators=[one_line])
    side = word(labelled(get_args(rules.Side)), "heroes")
    state = word(labelled(get_args(rules.State)), "active")
    experience = models.IntegerField(default=0)
    experience_spent = models.PositiveIntegerField(default=0)
    request = models.JSONField(default=list, blank=True)
    secrecy = word(labelled(get_args(rules.Secrecy)), "full")
    alias = models.CharField(max_length=MAX_NAME, blank=True, validators=[one_line])
    temperament = word(labelled(rules.TEMPERAMENTS))
    breaks = models.BooleanField(
        default=False, help_text="The autopilot has it flee once half of its side is out of the fight."
    )
    boss = models.BooleanField(default=False, help_text="It stands out in the order.")
    surrendered = models.BooleanField(default=False)
    conditions = models.JSONField(default=list, blank=True)
    orders = models.JSONField(default=dict, blank=True)
    coin = number(0, MAX_COIN)
    skills = models.JSONField(default=dict, blank=True)  # These two are by the slug of a `SheetField`.
    counters = models.JSONField(default=dict, blank=True)

    size = word(labelled(rules.SIZES), "medium")
    agility = _score("agility")
    strength = _score("strength")
    will = _score("will")
    intellect = _score("intellect")
    vigor = _score("vigor")
    base_movement = _score("base_movement")
    life = _score("life")
    armor = _score("armor")
    ad = _score("ad", verbose_name="AD")
    md = _score("md", verbose_name="MD")
    protection = _score("protection")
    effort = _score("effort")
    melee = _score("melee")
    ranged = _score("ranged")
    evasion = _score("evasion")
    athletics = _score("athletics")
    unarmed = _score("unarmed")
    endurance = _score("endurance")
    guard_bonus = _score("guard_bonus")
    stamina_bonus = _score("stamina_bonus")
    spirit_bonus = _score("spirit_bonus")
    awareness_bonus = _score("awareness_bonus")
    guard_override = _override("guard")
    stamina_override = _override("stamina")
    spirit_override = _override("spirit")
    awareness_override = _override("awareness")
    attack_die = _die()
    brace_die = _die()
    compel_die = _die()
    maneuver_die = _die()
    survives = models.BooleanField("rolls to Survive", default=True)

    spent_guard = models.IntegerField(default=0)  # Below zero is Stand Fast's overflow.
    spent_stamina = models.PositiveIntegerField(default=0)
    spent_stamina_max = models.PositiveIntegerField(default=0)
    spent_spirit = models.PositiveIntegerField(default=0)
    spent_awareness = models.PositiveIntegerField(default=0)
    spent_life = models.PositiveIntegerField(default=0)
    spent_effort = models.PositiveIntegerField(default=0)
    spent_ad_used = models.PositiveIntegerField(default=0)
    spent_ad_wounded = models.PositiveIntegerField(default=0)
    spent_md_used = models.PositiveIntegerField(default=0)
    spent_md_wounded = models.PositiveIntegerField(default=0)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(campaign__isnull=False) | models.Q(kind="bestiary"),
                name="only_the_bestiary_has_no_campaign",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def to_fighter(self) -> rules.Fighter:
        records, catalogs = {name: getattr(self, name) for name in COLUMNS}, {}
        for kind in GEAR:
            rows = getattr(self, kind.path).all()
            records |= gear_records(kind, rows)
            catalogs[kind] = {kind.slug_of(row): getattr(row, kind.entry).to_rules() for row in rows}
        return fighter_from(str(self.pk), records, catalogs)

    @classmethod
    @transaction.atomic
    def create_from(
        cls, fighter: rules.Fighter, *, campaign: Campaign | None, kind: str, **extra: Any
    ) -> "Character":
        """Store a fighter under a new id. Gear is found by slug; what the catalog lacks is left out."""
        character = cls.objects.create(campaign=campaign, kind=kind, **{**fighter_columns(fighter), **extra})
        fighters = {str(character.pk): with_catalog_gear(fighter, campaign)}
        for gear in GEAR:
            gear.insert(fighters)
        return character


class BestiaryEntry(Character):
    """The site's bestiary, which the admin edits, as opposed to play rows, which it only shows."""

    class Meta:
        proxy = True
        verbose_name_plural = "bestiary"


def discard_portrait(name: str) -> None:
    """Copies of a character share a file, so it goes only with the last of them."""
    if name and not Character.objects.filter(portrait=name).exists():
        default_storage.delete(name)


@receiver(post_delete, sender=Character)
@receiver(post_delete, sender=BestiaryEntry)
def _discard_with_its_row(instance: Character, **_: Any) -> None:
    if name := instance.portrait.name:
        transaction.on_commit(lambda: discard_portrait(name))
