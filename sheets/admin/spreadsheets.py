"""Import with a preview, and export, for a catalog's admin."""

from typing import Any, ClassVar, Final, NamedTuple, cast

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
from sheets.catalog.cells import quoted
from sheets.catalog.columns import Catalog
from sheets.catalog.exporting import FORMATS, export
from sheets.catalog.importing import Plan, plan_import, run_import
from sheets.catalog.reading import read_table
from sheets.catalog.table import MAX_BYTES, Refused, Table
from sheets.models import new_token

MAX_PREVIEWED: Final = 1000


class UploadForm(forms.Form):
    file = forms.FileField(widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.json"}))


class Upload(NamedTuple):
    """A file that waits for its columns to be mapped, or for its preview to be confirmed."""

    name: str
    data: bytes
    headings: list[str]
    previewed: tuple[Table, str] | None = None  # With the digest of its plan.


class ColumnsForm(forms.Form):
    """What to read each of a file's columns as."""

    def __init__(self, catalog: Catalog, headings: list[str], data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.headings = headings
        choices = [("", "Ignore"), *((column.field, column.field) for column in catalog.columns)]
        for index, heading in enumerate(headings):
            column = catalog.column(heading)
            self.fields[f"column-{index}"] = forms.ChoiceField(
                label=quoted(heading), choices=choices, required=False, initial=column.field if column else ""
            )

    def mapping(self) -> dict[str, str]:
        return {heading: self.cleaned_data[f"column-{index}"] for index, heading in enumerate(self.headings)}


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
        uploading = request.method == "POST" and not {"preview", "mapping"} & set(request.POST)
        form = UploadForm(request.POST, request.FILES) if uploading else UploadForm()
        context: dict[str, Any] = {"title": f"Import {self.catalog.name}", "opts": self.opts, "form": form}
        try:
            if "preview" in request.POST:
                plan = self._confirm(request, request.POST["preview"])
                self.message_user(request, f"Imported: {plan.summary}.")
                return redirect(f"admin:sheets_{self.opts.model_name}_changelist")
            if "mapping" in request.POST:
                context |= self._map(request, request.POST["mapping"])
            elif form.is_valid():
                file = form.cleaned_data["file"]
                context |= self._preview(
                    request, Upload(file.name, file.read(MAX_BYTES + 1), []), self.catalog
                )
        except Refused as refusal:
            context["reasons"] = refusal.reasons
        context |= {"columns": self.catalog.columns, **self.admin_site.each_context(request)}
        return TemplateResponse(request, "admin/catalog/import.html", context)

    def _key(self, request: HttpRequest, token: str) -> str:
        return f"upload:{request.user.pk}:{self.catalog.name}:{token[:64]}"

    def _waiting(self, request: HttpRequest, token: str) -> Upload:
        upload: Upload | None = _previews().get(self._key(request, token))
        if upload is None:
            raise Refused("That preview was already imported, or has expired. Choose the file again.")
        return upload

    def _map(self, request: HttpRequest, token: str) -> dict[str, Any]:
        upload = self._waiting(request, token)
        form = ColumnsForm(self.catalog, upload.headings, request.POST)
        if not form.is_valid():
            return {"columns_form": form, "token": token}
        return self._preview(request, upload, self.catalog.mapped(form.mapping()))

    def _preview(self, request: HttpRequest, upload: Upload, catalog: Catalog) -> dict[str, Any]:
        """A new token each time, so that a confirmation is of the very preview that was on the page."""
        table, previewed = None, None
        context: dict[str, Any]
        try:
            table = read_table(upload.data, upload.name, catalog)
            plan = plan_import(table, catalog)
        except Refused as refusal:
            headings = table.found if table else refusal.headings
            if not headings:
                raise
            context = {"reasons": refusal.reasons}
        else:
            headings, previewed = table.found, (table, plan.digest)
            # Changes to what exists come first: they are the ones that can do harm.
            shown = sorted(plan.changes, key=lambda change: change.new)[:MAX_PREVIEWED]
            context = {"plan": plan, "shown": shown, "more": len(plan.changes) - len(shown)}
        token = new_token()
        _previews().set(self._key(request, token), Upload(upload.name, upload.data, headings, previewed))
        return context | {"token": token, "columns_form": ColumnsForm(catalog, headings)}

    def _confirm(self, request: HttpRequest, token: str) -> Plan:
        upload = self._waiting(request, token)
        if upload.previewed is None:
            raise Refused("That file has not been previewed. Choose it again.")
        table, digest = upload.previewed
        with transaction.atomic():
            plan = run_import(table, self.catalog, digest)
            LogEntry.objects.bulk_create(
                LogEntry(
                    user_id=cast(int, request.user.pk),
                    content_type=get_content_type_for_model(self.model),
                    object_id=str(change.entry.pk),
                    object_repr=change.entry.name,
                    action_flag=ADDITION if change.new else CHANGE,
                    change_message=f"Imported from {upload.name}: {str(change) or 'the defaults'}.",
                )
                for change in plan.changes
            )
        _previews().delete(self._key(request, token))
        return plan
