"""Import with a preview, and export, for a catalog's admin."""

from typing import Any, ClassVar, Final, cast

from django import forms
from django.conf import settings
from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.admin.options import IncorrectLookupParameters, get_content_type_for_model
from django.core.cache.backends.filebased import FileBasedCache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_http_methods, require_safe

from sheets.admin.mixins import RetirableAdmin
from sheets.catalog.columns import Catalog
from sheets.catalog.exporting import FORMATS, export
from sheets.catalog.importing import Plan, plan_import, run_import
from sheets.catalog.reading import read_table
from sheets.catalog.table import MAX_BYTES, Refused
from sheets.models import new_token

MAX_PREVIEWED: Final = 1000


class UploadForm(forms.Form):
    file = forms.FileField(widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.json"}))


def _previews() -> FileBasedCache:
    """Where an upload waits to be confirmed. On disk, since another process may get the second request."""
    return FileBasedCache(
        str(settings.DATA_DIR / "imports"), {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 20}}
    )


class SpreadsheetAdmin(RetirableAdmin):
    catalog: ClassVar[Catalog]

    change_list_template = "admin/catalog/change_list.html"

    def get_urls(self) -> list[URLPattern]:
        guard, name = self.admin_site.admin_view, f"sheets_{self.opts.model_name}"
        return [
            path("import/", guard(self.import_file), name=f"{name}_import"),
            path("export/<slug:file_format>/", guard(self.export_file), name=f"{name}_export"),
            *super().get_urls(),
        ]

    @method_decorator(require_safe)
    def export_file(self, request: HttpRequest, file_format: str) -> HttpResponse:
        """What the list shows under its search and filters, on all its pages."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        if file_format not in FORMATS:
            raise Http404
        try:
            entries = self.get_changelist_instance(request).get_queryset(request)
        except IncorrectLookupParameters as error:
            raise Http404 from error
        headers = {"Content-Disposition": f'attachment; filename="{self.catalog.name}.{file_format}"'}
        return HttpResponse(export(self.catalog, file_format, entries), FORMATS[file_format], headers=headers)

    @method_decorator(require_http_methods(["GET", "HEAD", "POST"]))
    def import_file(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        uploading = request.method == "POST" and "preview" not in request.POST
        form = UploadForm(request.POST, request.FILES) if uploading else UploadForm()
        context: dict[str, Any] = {"title": f"Import {self.catalog.name}", "opts": self.opts, "form": form}
        try:
            if "preview" in request.POST:
                plan = self._confirm(request, request.POST["preview"])
                self.message_user(request, f"Imported: {plan.summary}.")
                return redirect(f"admin:sheets_{self.opts.model_name}_changelist")
            if form.is_valid():
                context |= self._preview(request, form.cleaned_data["file"])
        except Refused as refusal:
            context["reasons"] = refusal.reasons
        context |= {"columns": self.catalog.columns, **self.admin_site.each_context(request)}
        return TemplateResponse(request, "admin/catalog/import.html", context)

    def _key(self, request: HttpRequest, token: str) -> str:
        return f"{request.user.pk}:{self.catalog.name}:{token[:64]}"

    def _preview(self, request: HttpRequest, file: Any) -> dict[str, Any]:
        table = read_table(file.read(MAX_BYTES + 1), file.name, self.catalog)
        plan, token = plan_import(table, self.catalog), new_token()
        _previews().set(self._key(request, token), (table, file.name, plan.digest))
        # Changes to what exists come first: they are the ones that can do harm.
        shown = sorted(plan.changes, key=lambda change: change.new)[:MAX_PREVIEWED]
        return {"plan": plan, "shown": shown, "more": len(plan.changes) - len(shown), "token": token}

    def _confirm(self, request: HttpRequest, token: str) -> Plan:
        previews, key = _previews(), self._key(request, token)
        waiting = previews.get(key)
        if waiting is None:
            raise Refused("That preview was already imported, or has expired. Choose the file again.")
        table, filename, digest = waiting
        with transaction.atomic():
            plan = run_import(table, self.catalog, digest)
            LogEntry.objects.bulk_create(
                LogEntry(
                    user_id=cast(int, request.user.pk),
                    content_type=get_content_type_for_model(self.model),
                    object_id=str(change.entry.pk),
                    object_repr=change.entry.name,
                    action_flag=ADDITION if change.new else CHANGE,
                    change_message=f"Imported from {filename}: {str(change) or 'the defaults'}.",
                )
                for change in plan.changes
            )
        previews.delete(key)
        return plan
