"""The armament and technique catalogs. Sheets refer to entries and never copy them."""

import itertools
import zlib
from collections.abc import Callable
from typing import Any, ClassVar, Final, Self, TypeVar

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, RegexValidator
from django.db import models, transaction
from django.utils.text import slugify

from rules.abilities.faults import technique_faults
from rules.core import catalog as rules
from rules.core.ability import Ability
from rules.core.armaments import RANGES, armament_faults
from rules.core.limits import DIE_SIDES, MAX_NAME
from rules.exchanges.techniques import TECHNIQUES
from sheets.models.campaign import Campaign, Member
from sheets.models.fields import labelled, number, one_line, optional_number, printable, word
from sheets.signals import catalog_changed

MAX_SLUG: Final = 80
MAX_TEXT: Final = 2000
# The rules know these techniques by slug, and take no effect from their fields.
BUILT_IN: Final = tuple(TECHNIQUES)
SLUG: Final = RegexValidator(r"\A[a-z0-9]+(-[a-z0-9]+)*\Z", "Use a to z, digits and single hyphens.")

Entry = TypeVar("Entry", bound="CatalogEntry")


class CatalogQuerySet(models.QuerySet[Entry]):
    def visible_to(self, campaign: Campaign | None) -> Self:
        """The site's entries and the campaign's own, retired or not."""
        return self.filter(models.Q(campaign=None) | models.Q(campaign=campaign))

    def available_to(self, campaign: Campaign | None) -> Self:
        """What may be added to a sheet in this campaign."""
        return self.visible_to(campaign).filter(retired=False)

    def shown_to(self, member: Member) -> Self:
        """The catalog as a member may read it (A8), retired or not."""
        entries = self.visible_to(member.campaign)
        secret = issubclass(self.model, AbilityEntry) and not member.is_guide
        return entries.filter(guide_only=False) if secret else entries

    def offered_to(self, member: Member) -> Self:
        """What a member may add to a sheet."""
        return self.shown_to(member).filter(retired=False)


class CatalogEntry(models.Model):
    kind: ClassVar[str]

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="%(class)ss")
    name = models.CharField(max_length=MAX_NAME, validators=[one_line])
    slug = models.CharField(
        max_length=MAX_SLUG,
        unique=True,
        blank=True,
        validators=[SLUG],
        help_text="Its permanent id. Leave empty to make one from the name.",
    )
    retired = models.BooleanField(default=False, help_text="Sheets that have it keep it; nobody can add it.")

    class Meta:
        abstract = True
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            if self._slug_changed():
                raise ValueError("Sheets and journals refer to an entry by its slug, so it cannot change.")
            self.slug = self.slug or self.free_slug()
            super().save(*args, **kwargs)
            catalog_changed.send(type(self), kind=self.kind, slug=self.slug)

    def with_slug(self) -> str:
        """What to call it where its namesakes are not at hand to compare."""
        return f"{self.name} ({self.slug})"

    def _slug_changed(self) -> bool:
        entries = type(self)._default_manager
        return self.pk is not None and entries.filter(pk=self.pk).exclude(slug=self.slug).exists()

    def free_slug(self, taken: set[str] | None = None) -> str:
        stem = slugify(self.name.replace("_", " "))[:MAX_NAME].strip("-")
        stem = stem or f"{self.kind}-{zlib.crc32(self.name.encode()):08x}"  # A name with no Latin letters.
        if self.campaign_id:
            # Keeps a Guide's entry from taking a slug that the site or a later version needs.
            stem += f"-c{self.campaign_id}"
        if taken is None:
            taken = set(
                type(self)._default_manager.filter(slug__startswith=stem).values_list("slug", flat=True)
            )
        slugs = itertools.chain([stem], (f"{stem}-{count}" for count in itertools.count(2)))
        return next(slug for slug in slugs if slug not in taken)

    def duplicate(self, campaign: Campaign | None) -> Self:
        """An unsaved copy, for that campaign or for the site."""
        own = ("id", "campaign", "slug", "name", "retired")
        values = {f.name: getattr(self, f.name) for f in self._meta.concrete_fields if f.name not in own}
        return type(self)(campaign=campaign, name=f"{self.name[: MAX_NAME - 7]} (copy)", **values)

    def faults(self) -> dict[str, str]:
        """Values that make no sense together, by the field to correct."""
        raise NotImplementedError

    def clean(self) -> None:
        if faults := self.faults():
            raise ValidationError(faults)

    def _as(self, struct: type[msgspec.Struct]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in struct.__struct_fields__ if hasattr(self, name)}


class AbilityEntry(CatalogEntry):
    """An entry whose workings are data. Its `ability` column is an `Ability` as JSON."""

    ability: Any
    ability_keys: ClassVar[tuple[str, ...]] = Ability.__struct_fields__

    text = models.TextField(
        blank=True, max_length=MAX_TEXT, validators=[printable, MaxLengthValidator(MAX_TEXT)]
    )
    guide_only = models.BooleanField(
        "for the Guide alone", default=False, help_text="It is in no player’s catalog, picker or export."
    )

    class Meta(CatalogEntry.Meta):
        abstract = True

    @classmethod
    def from_rules(cls, entry: msgspec.Struct, **extra: Any) -> Self:
        row = cls()
        row.take(entry)
        for name, value in ({"slug": entry.slug} | extra).items():  # type: ignore[attr-defined]
            setattr(row, name, value)
        return row

    def take(self, entry: msgspec.Struct) -> None:
        """Take every value but the slug from an entry as the rules see it."""
        for name, value in msgspec.structs.asdict(entry).items():
            if name != "slug":
                setattr(self, name, msgspec.json.decode(msgspec.json.encode(value)))

    def _ability_faults(self, check: Callable[[Ability], dict[str, str]]) -> dict[str, str]:
        try:
            ability = msgspec.convert(self.ability, Ability)
        except msgspec.ValidationError as error:
            return {"ability": f"That is not an ability: {str(error)[:200]}."}
        faults = check(ability)
        faults |= {key: "There is no such key here." for key in self.ability if key not in self.ability_keys}
        named = {"name": faults.pop("name")} if "name" in faults else {}
        said = " ".join(f"{path}: {cause}" for path, cause in faults.items())
        return named | ({"ability": said} if said else {})


class Armament(CatalogEntry):
    kind = "armament"

    length = word([*labelled(rules.LENGTHS), ("", "Does not attack")], "medium", blank=True)
    hands = number(*RANGES["hands"], 1)
    guard_bonus = number(*RANGES["guard_bonus"], help_text="Added to maximum Guard while it is wielded.")
    durability = optional_number(
        *RANGES["durability"],
        verbose_name="DR",
        help_text="A Brace roll must beat this to break it. Empty never breaks.",
    )
    guard_damage = number(*RANGES["guard_damage"], 1, help_text="Taken from Guard by a hit or a block.")
    damage = number(*RANGES["damage"], help_text="The base of its Strike Rating in an Exchange.")
    vital = word([("", "None"), *labelled(rules.ATTRIBUTES)], help_text="The attribute added to Damage.")
    cap = number(*RANGES["cap"], help_text="The most that the vital adds.")
    range = number(*RANGES["range"], help_text="In metres.")
    shots = number(*RANGES["shots"], 10, help_text="The ammunition that it comes with.")
    traits = models.JSONField(default=list, blank=True)
    loading = models.JSONField(default=list, blank=True)  # Such as [{"major": true, "cost": 2}].

    objects = CatalogQuerySet["Armament"].as_manager()

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        self.supply_ammunition()
        super().save(*args, **kwargs)

    def supply_ammunition(self) -> None:
        """Before it is stored: those on sheets came with no ammunition, if it was not ranged until now."""
        if self.pk and self.length == "ranged":
            self.uses.exclude(armament__length="ranged").filter(ammo=0).update(ammo=self.shots)

    @classmethod
    def from_rules(cls, armament: rules.Armament, **extra: Any) -> Self:
        return cls(**{**msgspec.json.decode(msgspec.json.encode(armament)), **extra})

    def to_rules(self) -> rules.Armament:
        return msgspec.convert(self._as(rules.Armament), rules.Armament)

    def faults(self) -> dict[str, str]:
        if not isinstance(self.traits, list) or any(trait not in rules.TRAITS for trait in self.traits):
            return {"traits": f"The traits are {', '.join(rules.TRAITS)}."}
        try:
            steps = msgspec.convert(self.loading, list[rules.LoadStep])
        except msgspec.ValidationError:
            return {"loading": "Each step is a Major or Minor Action with a cost."}
        return armament_faults(rules.Armament(**self._as(rules.Armament) | {"loading": steps}))


FLAT_EFFECTS: Final = (
    "cost_pool",
    "cost",
    "roll",
    "bonus",
    "edge",
    "advantage_die",
    "pool",
    "amount",
    "condition",
    "rounds",
)
_POOLS: Final = [("", "None"), *labelled(rules.POOLS)]


class Technique(AbilityEntry):
    kind = "technique"

    ability = models.JSONField(null=True, blank=True)  # With one, the flat columns below do nothing.
    unlimited = models.BooleanField(default=False, help_text="Otherwise it has one Use a Rest for each Rank.")
    cost_pool = word(_POOLS)
    cost = number(0, 30)
    roll = word(
        [("", "None"), *labelled(rules.ROLLS)], help_text="The kind of roll that it is declared with."
    )
    bonus = number(-20, 20)
    edge = number(-5, 5)
    advantage_die = models.IntegerField(default=0, choices=[(0, "None"), *((n, f"d{n}") for n in DIE_SIDES)])
    pool = word(_POOLS, help_text="The pool that it restores or drains.")
    amount = number(-99, 99, help_text="Above 0 restores the pool; below 0 drains it.")
    condition = models.CharField(max_length=40, blank=True, validators=[one_line])
    rounds = number(0, 99, help_text="How long the condition lasts; 0 is until it is removed.")
    on_target = models.BooleanField(
        default=False, help_text="The pool or condition is a target's, not the user's."
    )

    objects = CatalogQuerySet["Technique"].as_manager()

    @property
    def built_in(self) -> bool:
        return self.slug in BUILT_IN

    def to_rules(self) -> rules.Technique:
        return msgspec.convert(self._as(rules.Technique), rules.Technique)

    def faults(self) -> dict[str, str]:
        if self.built_in:
            fixed = "The rules fix what this technique does, so it takes no cost or effect."
            return {name: fixed for name in (*FLAT_EFFECTS, "ability") if getattr(self, name)}
        if self.ability is not None:
            return self._ability_faults(technique_faults)
        changes_roll = self.bonus or self.edge or self.advantage_die
        checks = (
            ("cost_pool", self.cost and not self.cost_pool, "Choose the pool that pays the cost."),
            ("cost", self.cost_pool and not self.cost, "Give a cost, or choose no pool."),
            ("roll", changes_roll and not self.roll, "Choose the kind of roll that this changes."),
            ("pool", self.amount and not self.pool, "Choose the pool to restore or drain."),
            ("amount", self.pool and not self.amount, "Give an amount, or choose no pool."),
            ("condition", self.rounds and not self.condition, "Name the condition that lasts these rounds."),
        )
        return {name: message for name, wrong, message in checks if wrong}
