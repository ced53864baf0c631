"""The site's techniques, conditions and items, in the ability editor."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.text import Truncator

from rules.abilities.telling import sentence
from sheets.admin.catalog import CatalogAdmin
from sheets.catalog import usage
from sheets.catalog.columns import CONDITIONS, ITEMS, TECHNIQUES
from sheets.catalog.editor.forms import REDRAW, AbilityForm, ConditionForm, ItemForm, is_flat_post, redrawn
from sheets.catalog.forms import TechniqueForm
from sheets.models import Character, Condition, Item, Technique


class AbilityAdmin(CatalogAdmin):
    change_form_template = "admin/catalog/ability_form.html"
    list_filter = ["guide_only", "retired"]
    search_fields = ["name", "slug", "text"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        name, *others = self.form.Meta.fields  # type: ignore[attr-defined]
        return [name, "slug", *others, "retired", "used_by"]

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if REDRAW not in request.POST:
            return super().changeform_view(request, object_id, *args, **kwargs)
        entry = self.get_object(request, unquote(object_id)) if object_id else None
        if not (self.has_change_permission(request, entry) if entry else self.has_add_permission(request)):
            raise PermissionDenied
        return HttpResponse(redrawn(entry or self.model(), request.POST))

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        message = super().construct_change_message(request, form, formsets, add)
        if add or not (isinstance(form, AbilityForm) and form.workings.changed):
            return message
        does = f"Changed what it does, which was: {form.workings.stored_sentence}"
        return f"{message} {does}" if form.changed_data else does

    @admin.display(description="Text")
    def summary(self, entry: Any) -> str:
        return Truncator(entry.text or sentence(entry.to_rules())).chars(70)


@admin.register(Technique)
class TechniqueAdmin(AbilityAdmin):
    catalog = TECHNIQUES
    form = AbilityForm
    list_editable = ["cost", "bonus", "edge", "amount", "rounds"]
    list_display = ["name", "summary", *list_editable, "times_used", "offered", "slug"]
    list_filter = ["roll", "pool", "unlimited", *AbilityAdmin.list_filter]

    def _flat(self, request: HttpRequest, entry: Technique | None) -> bool:
        return is_flat_post(request, Technique) or bool(entry and entry.built_in)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: type[forms.ModelForm[Any]] = TechniqueForm if self._flat(request, obj) else self.form
        return super().get_form(request, obj, change, form=form, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if self._flat(request, obj):
            return [*TechniqueForm.Meta.fields, "slug", "retired", "used_by"]
        return super().get_fields(request, obj)

    def users_of(self, entry: Technique) -> QuerySet[Character]:
        return Character.objects.filter(known__technique=entry)


@admin.register(Item)
class ItemAdmin(AbilityAdmin):
    catalog = ITEMS
    form = ItemForm
    list_editable = ["price"]
    list_display = ["name", "summary", "price", "guide_only", "times_used", "offered", "slug"]

    def users_of(self, entry: Item) -> QuerySet[Character]:
        return Character.objects.filter(owned__item=entry)


@admin.register(Condition)
class ConditionAdmin(AbilityAdmin):
    """No row points at a condition, so its users are counted here: its bearers, and entries that name it."""

    catalog = CONDITIONS
    form = ConditionForm
    uses = "pk"
    list_display = ["name", "summary", "lasting", "guide_only", "times_used", "offered", "slug"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        counts: Counter[str] = Counter()
        for users in (
            usage.holders(Condition.kind, Character.objects.all()),
            usage.entries_naming_conditions(None),
        ):
            counts.update({slug: len(each) for slug, each in users.items()})
        cases = (When(slug=slug, then=count) for slug, count in counts.items())
        counted: QuerySet[Any] = super().get_queryset(request).annotate(use_count=Case(*cases, default=0))
        return counted

    def users_of(self, entry: Condition) -> QuerySet[Character]:
        return Character.objects.filter(
            pk__in=usage.holders(Condition.kind, Character.objects.all())[entry.slug]
        )

    @admin.display(description="Used by")
    def used_by(self, entry: Any) -> str:
        bearers, naming = super().used_by(entry), usage.entries_naming_conditions(None)[entry.slug]
        if not naming:
            return bearers
        return format_html("Borne by: {}. Named by: {}", bearers, Truncator(", ".join(naming)).chars(500))
