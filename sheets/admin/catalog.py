"""What the site's catalogs share, and its armaments."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from rules.core.catalog import TRAITS
from sheets.admin.spreadsheets import SpreadsheetAdmin
from sheets.catalog.columns import ARMAMENTS
from sheets.catalog.forms import ArmamentForm, EntryForm
from sheets.models import Armament, CatalogEntry, Character
from sheets.models.fields import labelled


class CatalogAdmin(SpreadsheetAdmin):
    uses = "uses__character"
    retired = "retired"

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["slug", "used_by"] if obj else ["used_by"]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        help_texts = {"slug": "Its permanent id, by which spreadsheets name it."} if obj else None
        return super().get_form(request, obj, change, help_texts=help_texts, **kwargs)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> type[forms.ModelForm[Any]]:
        return super().get_changelist_form(request, form=EntryForm, **kwargs)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """Keep the old and new values in the history, so that a mistake can be put right."""
        if add:
            return super().construct_change_message(request, form, formsets, add)
        before = self.model(
            **{name: form.initial[name] for name in form.changed_data if name in form.initial}
        )
        differences = self.catalog.differences(before, form.instance)
        changed = [str(each) for each in differences if each.field in form.changed_data]
        return f"Changed {'; '.join(changed) or 'nothing'}."

    def copy_of(self, entry: CatalogEntry) -> CatalogEntry:
        copy = entry.duplicate(None)
        copy.save()
        return copy


class TraitFilter(admin.SimpleListFilter):
    title = "trait"
    parameter_name = "trait"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return labelled(TRAITS)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Armament]) -> QuerySet[Armament]:
        # SQLite cannot look inside a JSON list, but both databases can search its text.
        return queryset.filter(traits__icontains=trait) if (trait := self.value()) else queryset


@admin.register(Armament)
class ArmamentAdmin(CatalogAdmin):
    catalog = ARMAMENTS
    form = ArmamentForm
    list_editable = ["hands", "guard_bonus", "durability", "guard_damage", "damage", "cap"]
    list_display = ["name", "length", "trait_names", *list_editable, "times_used", "offered", "slug"]
    list_filter = [TraitFilter, "length", "retired"]
    search_fields = ["name", "slug", "traits"]
    fieldsets = [
        (None, {"fields": ["name", "slug", "length", "hands", "traits"]}),
        ("Defence", {"fields": ["guard_bonus", "durability"]}),
        ("Attack", {"fields": ["guard_damage", "damage", "vital", "cap"]}),
        ("If it is ranged", {"fields": ["range", "shots", "loading"]}),
        ("Use", {"fields": ["retired", "used_by"]}),
    ]

    @admin.display(description="Traits")
    def trait_names(self, armament: Armament) -> str:
        return ", ".join(armament.traits).title()

    def users_of(self, entry: Armament) -> QuerySet[Character]:
        return Character.objects.filter(carried__armament=entry)
