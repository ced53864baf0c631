"""The site's bestiary. Foes already copied from an entry keep their own numbers."""

from typing import Any, Final

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from rules.core.catalog import ATTRIBUTES, TRAITS
from rules.core.fighter import ACTION_DICE, SKILLS, Fighter
from rules.core.limits import DEFENCES, MAX_ARMAMENTS, MAX_NAME
from sheets.admin.mixins import RetirableAdmin
from sheets.merging import MergingModelForm
from sheets.models import BestiaryEntry, CarriedArmament, CatalogEntry, Character, KnownTechnique
from sheets.models.fields import labelled
from sheets.models.gear import GEAR
from sheets.search import labelled_entries

MAX_LISTED: Final = 100


class GearFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    _choices: list[tuple[Any, str]] | None = None

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        for key, each in form.fields.items():
            # The admin wraps a select in order to put its add and change links beside it.
            getattr(each.widget, "widget", each.widget).attrs["aria-label"] = each.label or key
        name = "armament" if "armament" in form.fields else "technique"
        if field := form.fields.get(name):
            offered = Q(retired=False) | Q(pk=getattr(form.instance, f"{name}_id"))
            field.queryset = field.queryset.filter(offered, campaign=None)
            field.label_from_instance = CatalogEntry.with_slug
            if isinstance(getattr(field.widget, "widget", None), AutocompleteSelect):
                return
            # Reading the list once serves every row.
            if self._choices is None:
                entries = field.queryset.model.objects.available_to(None)
                self._choices = [
                    ("", "---------"),
                    *((e.pk, label) for e, label in labelled_entries(list(entries))),
                ]
            if not (form.instance.pk and getattr(form.instance, name).retired):
                field.choices = self._choices


class CarriedFormSet(GearFormSet):
    def _kept(self) -> list[Any]:
        """The rows that stay, and those that someone else added after this page was drawn."""
        shown = [form.instance.pk for form in self.initial_forms]
        added = list(self.instance.carried.exclude(pk__in=shown)) if self.instance.pk else []
        filled = (form for form in self.forms if form.cleaned_data.get("armament"))
        return [form.instance for form in filled if not form.cleaned_data.get("DELETE")] + added

    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        fighter = Fighter(id="", name="")
        for row in self._kept():
            fighter.give(row.armament.to_rules(), row.carry)
        if fighter.free_hands < 0:
            raise ValidationError("What is wielded needs more than two hands. Stow something.")
        if len(fighter.armaments) > MAX_ARMAMENTS:
            raise ValidationError(f"A fighter carries at most {MAX_ARMAMENTS} armaments.")

    def save(self, commit: bool = True) -> list[Any]:
        """Number the armaments afresh, and load them, as the rules would."""
        super().save(commit=False)  # Fills in what the history reports.
        kept = self._kept()
        self.instance.carried.all().delete()
        fighter = Fighter(id="", name="")
        for position, row in enumerate(kept):
            carried = fighter.give(row.armament.to_rules(), row.carry)
            row.character, row.position = self.instance, position
            row.key, row.carry, row.ammo, row.load_left = carried.key, carried.carry, carried.ammo, 0
            row.save()
        return kept


class GearInline(admin.TabularInline[Any, Character]):
    def get_autocomplete_fields(self, request: HttpRequest) -> list[str]:
        """A long catalog is searched, because a list would be drawn whole in every row."""
        kind = next(kind for kind in GEAR if kind.model is self.model)
        return [kind.entry] if kind.catalog.objects.available_to(None)[MAX_LISTED:].exists() else []


class CarriedInline(GearInline):
    model = CarriedArmament
    form = MergingModelForm
    formset = CarriedFormSet
    fields = ["armament", "carry"]
    extra = 1

    def formfield_for_choice_field(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        return super().formfield_for_choice_field(db_field, request, choices=labelled(["wielded", "stowed"]))


class KnownInline(GearInline):
    model = KnownTechnique
    form = MergingModelForm
    formset = GearFormSet
    fields = ["technique", "rank"]
    extra = 1


class CarriedTraitFilter(admin.SimpleListFilter):
    title = "armament trait"
    parameter_name = "trait"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return labelled(TRAITS)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Character]) -> QuerySet[Character]:
        if not (trait := self.value()):
            return queryset
        carried = CarriedArmament.objects.filter(armament__traits__icontains=trait)
        return queryset.filter(pk__in=carried.values("character"))


class RetiredFilter(admin.BooleanFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = "retired"


@admin.register(BestiaryEntry)
class BestiaryAdmin(RetirableAdmin):
    uses = "copies"
    retired = "archived"

    form = MergingModelForm
    inlines = [CarriedInline, KnownInline]
    list_editable = [*ATTRIBUTES, "life", "ad"]
    list_display = ["name", "size", "temperament", *list_editable, "times_used", "offered"]
    list_filter = [CarriedTraitFilter, "size", "temperament", ("archived", RetiredFilter)]
    search_fields = ["name", "notes"]
    readonly_fields = ["used_by"]
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "name",
                    "notes",
                    ("size", "temperament"),
                    ("secrecy", "alias"),
                    "survives",
                    "breaks",
                    "boss",
                ]
            },
        ),
        ("Attributes", {"fields": [ATTRIBUTES, ("vigor", "effort", "base_movement")]}),
        ("Strikes", {"fields": [("life", "armor")]}),
        ("Exchanges", {"fields": [("ad", "md", "protection"), SKILLS[:3], SKILLS[3:]]}),
        (
            "Bonuses and overrides",
            {
                "classes": ["collapse"],
                "fields": [
                    *((f"{name}_bonus", f"{name}_override") for name in DEFENCES),
                    tuple(f"{name}_die" for name in ACTION_DICE),
                ],
            },
        ),
        ("Use", {"fields": ["archived", "used_by"]}),
    ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "archived":
            kwargs |= {"label": "Retired", "help_text": "Foes copied from it stay; no Guide can add more."}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> type[forms.ModelForm[Any]]:
        return super().get_changelist_form(request, form=MergingModelForm, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"secrecy": "rough", "survives": False, "temperament": "brute"}

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        obj.kind, obj.side = Character.Kind.BESTIARY, "foes"
        obj.save()

    def users_of(self, entry: Character) -> QuerySet[Character]:
        return entry.copies.all()

    def copy_of(self, entry: Character) -> Character:
        name = f"{entry.name[: MAX_NAME - 7]} (copy)"
        return BestiaryEntry.create_from(
            entry.to_fighter(), campaign=None, kind=entry.kind, name=name, notes=entry.notes
        )
