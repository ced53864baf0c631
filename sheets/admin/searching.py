"""The admin's lists search and sort as the other pages do."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from sheets.search import ids_by_name, in_order, search


class NamePaginator(Paginator):  # type: ignore[type-arg]
    """Puts rows that are ordered by name into natural order."""

    object_list: Any

    @cached_property
    def ordered(self) -> list[int] | None:
        rows = self.object_list
        first = next(iter(rows.query.order_by or rows.model._meta.ordering), "")
        if first not in ("name", "-name", "username", "-username"):
            return None
        ids = ids_by_name(rows, first.removeprefix("-"))
        return ids[::-1] if first.startswith("-") else ids

    def between(self, start: int, end: int) -> Any:
        rows = self.object_list
        return rows if self.ordered is None else in_order(rows, self.ordered[start:end])

    def page(self, number: int | str) -> Page[Any]:
        page = super().page(number)
        if self.ordered:
            page.object_list = self.between(page.start_index() - 1, page.end_index())
        return page


class NameList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if not self.multi_page or (self.show_all and self.can_show_all):  # Django then skips the paginator.
            paginator: Any = self.paginator
            self.result_list = paginator.between(0, self.result_count)


class SearchingAdmin(admin.ModelAdmin[Any]):
    paginator = NamePaginator

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return NameList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return search(queryset, search_term, *self.get_search_fields(request)), False
