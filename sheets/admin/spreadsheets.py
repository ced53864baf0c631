"""Import with a preview, and export, for a catalog's admin."""

from typing import Any, ClassVar

from django import forms
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_http_methods, require_safe

from rules.core.refusal import Refusal
from sheets.admin import spreadsheet_jobs as jobs
from sheets.admin.mixins import RetirableAdmin
from sheets.admin.spreadsheet_jobs import Upload
from sheets.background import run_apart, waiting_uploads
from sheets.catalog.cells import quoted
from sheets.catalog.columns import Catalog
from sheets.catalog.exporting import FORMATS
from sheets.catalog.table import MAX_BYTES, Refused
from sheets.models import new_token


class UploadForm(forms.Form):
    file = forms.FileField(widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.json"}))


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

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if "field_name" in request.GET:  # A bestiary entry's form is asking what it may offer.
            queryset = queryset.filter(retired=False)
        return super().get_search_results(request, queryset, search_term)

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
        try:
            content = run_apart(jobs.exported, self.catalog.name, file_format, entries.query)
        except Refusal as refusal:
            self.message_user(request, str(refusal), "error")
            return redirect(f"admin:sheets_{self.opts.model_name}_changelist")
        return HttpResponse(content, FORMATS[file_format], headers=headers)

    @method_decorator(require_http_methods(["GET", "HEAD", "POST"]))
    def import_file(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        uploading = request.method == "POST" and not {"preview", "mapping"} & set(request.POST)
        form = UploadForm(request.POST, request.FILES) if uploading else UploadForm()
        context: dict[str, Any] = {"title": f"Import {self.catalog.name}", "opts": self.opts, "form": form}
        try:
            if "preview" in request.POST:
                summary = self._confirm(request, request.POST["preview"])
                self.message_user(request, f"Imported: {summary}.")
                return redirect(f"admin:sheets_{self.opts.model_name}_changelist")
            if "mapping" in request.POST:
                context |= self._map(request, request.POST["mapping"])
            elif form.is_valid():
                file = form.cleaned_data["file"]
                context |= self._preview(request, Upload(file.name, file.read(MAX_BYTES + 1), []))
        except Refused as refusal:
            context["reasons"] = refusal.reasons
        except Refusal as refusal:
            context["reasons"] = [str(refusal)]
        context |= {"columns": self.catalog.columns, **self.admin_site.each_context(request)}
        return TemplateResponse(request, "admin/catalog/import.html", context)

    def _key(self, request: HttpRequest, token: str) -> str:
        return f"upload:{request.user.pk}:{self.catalog.name}:{token[:64]}"

    def _waiting(self, request: HttpRequest, token: str) -> Upload:
        upload: Upload | None = waiting_uploads().get(self._key(request, token))
        if upload is None:
            raise Refused("That preview was already imported, or has expired. Choose the file again.")
        return upload

    def _map(self, request: HttpRequest, token: str) -> dict[str, Any]:
        upload = self._waiting(request, token)
        form = ColumnsForm(self.catalog, upload.headings, request.POST)
        if not form.is_valid():
            return {"columns_form": form, "token": token}
        return self._preview(request, upload._replace(mapping=form.mapping()))

    def _preview(self, request: HttpRequest, upload: Upload) -> dict[str, Any]:
        """A new token each time, so that a confirmation is of the very preview that was on the page."""
        context, headings, digest = run_apart(jobs.preview, self.catalog.name, upload)
        if not headings:
            return context
        token = new_token()
        waiting_uploads().set(self._key(request, token), upload._replace(headings=headings, digest=digest))
        return context | {
            "token": token,
            "columns_form": ColumnsForm(upload.read_as(self.catalog.name), headings),
        }

    def _confirm(self, request: HttpRequest, token: str) -> str:
        upload = self._waiting(request, token)
        if not upload.digest:
            raise Refused("That file has not been previewed. Choose it again.")
        summary = run_apart(jobs.confirm, self.catalog.name, upload, request.user.pk)
        waiting_uploads().delete(self._key(request, token))
        return summary
