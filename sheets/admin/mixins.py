"""What the armament, technique and bestiary admins share: copying, retiring and "used by"."""

from typing import Any, ClassVar, Final

from django import forms
from django.contrib import admin
from django.contrib.admin.actions import delete_selected
from django.contrib.admin.utils import unquote
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.text import capfirst

from sheets.admin.searching import SearchingAdmin
from sheets.models import Character

MAX_LISTED: Final = 50


class ListFormSet(forms.BaseModelFormSet[Any, Any]):
    """A list’s own inputs. Django gives them no labels, and on a phone most are out of sight."""

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        for field in form.fields.values():
            if not field.widget.is_hidden:
                field.widget.attrs["aria-label"] = f"{form.instance.name}: {field.label}"

    def full_clean(self) -> None:
        super().full_clean()
        if wrong := [field for form in self.forms for field in form if field.errors]:
            wrong[0].field.widget.attrs["autofocus"] = True


class RetirableAdmin(SearchingAdmin):
    uses: ClassVar[str]  # The relation that counts an entry's users.
    retired: ClassVar[str]  # The flag that withdraws it.

    actions = ["duplicate", "retire", "restore", "delete_selected"]
    list_per_page = 50
    ordering = ["name"]
    save_as = True

    def copy_of(self, entry: Any) -> Any:
        raise NotImplementedError

    def users_of(self, entry: Any) -> QuerySet[Character]:
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # A campaign's own entries are its Guides' to keep.
        entries = super().get_queryset(request).filter(campaign=None)
        counted: QuerySet[Any] = entries.annotate(use_count=Count(self.uses, distinct=True))
        return counted

    def get_changelist_formset(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_formset(request, formset=ListFormSet, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    @admin.display(boolean=True)
    def offered(self, entry: Any) -> bool:
        return not getattr(entry, self.retired)

    @admin.display(description="Used by", ordering="use_count")
    def times_used(self, entry: Any) -> int:
        return int(entry.use_count)

    @admin.display(description="Used by")
    def used_by(self, entry: Any) -> str:
        if entry.pk is None:
            return "Nobody"
        users = self.users_of(entry).select_related("campaign").distinct()
        links = format_html_join(", ", '<a href="{}">{}</a> ({})', map(_link, users[:MAX_LISTED]))
        more = users.count() - MAX_LISTED
        return format_html_join("", "{} and {} more", [(links, more)]) if more > 0 else links or "Nobody"

    @admin.action(description="Duplicate selected %(verbose_name_plural)s", permissions=["add"])
    @transaction.atomic
    def duplicate(self, request: HttpRequest, entries: QuerySet[Any]) -> None:
        for entry in entries:
            self.log_addition(request, self.copy_of(entry), f"Copied from {entry}.")
        self.message_user(request, f"Copied {_named(entries)}.")

    @admin.action(description="Retire selected %(verbose_name_plural)s", permissions=["change"])
    def retire(self, request: HttpRequest, entries: QuerySet[Any]) -> None:
        self._set_retired(request, entries, retired=True)

    @admin.action(description="Restore selected %(verbose_name_plural)s", permissions=["change"])
    def restore(self, request: HttpRequest, entries: QuerySet[Any]) -> None:
        self._set_retired(request, entries, retired=False)

    @transaction.atomic
    def _set_retired(self, request: HttpRequest, entries: QuerySet[Any], *, retired: bool) -> None:
        done = "Retired" if retired else "Restored"
        entries = entries.exclude(**{self.retired: retired})
        for entry in entries:
            setattr(entry, self.retired, retired)
            entry.save(update_fields=[self.retired])
            self.log_change(request, entry, f"{done}.")
        self.message_user(request, f"{done} {_named(entries)}.")

    @admin.action(description="Delete selected %(verbose_name_plural)s", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, entries: QuerySet[Any]) -> HttpResponse | None:
        if in_use := list(entries.filter(use_count__gt=0)):
            return self._offer_retirement(request, in_use)
        return delete_selected(self, request, entries)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        entry = self.get_object(request, unquote(object_id))
        if entry and entry.use_count and self.has_delete_permission(request, entry):
            return self._offer_retirement(request, [entry])
        return super().delete_view(request, object_id, extra_context)

    def _offer_retirement(self, request: HttpRequest, entries: list[Any]) -> HttpResponse:
        context = {
            **self.admin_site.each_context(request),
            "title": "Retire instead?",
            "opts": self.opts,
            "entries": [(entry, self.used_by(entry)) for entry in entries],
        }
        return TemplateResponse(request, "admin/catalog/in_use.html", context)


def _named(entries: QuerySet[Any]) -> str:
    return f"{len(entries)} entries" if len(entries) > 3 else ", ".join(map(str, entries)) or "nothing"


def _link(character: Character) -> tuple[str, str, object]:
    page = "character" if character.campaign else "bestiaryentry"
    url = reverse(f"admin:sheets_{page}_change", args=[character.pk])
    return url, character.name, character.campaign or "bestiary"
