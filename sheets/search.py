"""Searching and sorting rows. It is done here and not in SQL, where the two databases disagree on letters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db.models import Case, QuerySet, When
from django.db.models.expressions import RawSQL

from sheets.models import CatalogEntry, Character
from sheets.text import fold, matcher, natural, told_apart

Rows = TypeVar("Rows", bound=QuerySet[Any])
Entry = TypeVar("Entry", bound=CatalogEntry | Character)


def search(rows: Rows, query: str, *columns: str) -> Rows:
    """The rows that have every word of the query in those columns, which may be across relations."""
    if not query.strip():
        return rows
    texts: dict[int, list[str]] = defaultdict(list)
    # A query for each relation, because two joins would multiply each other.
    own = [column for column in columns if "__" not in column]
    for group in (own, *([column] for column in columns if column not in own)):
        for pk, *values in rows.order_by().values_list("pk", *group):
            texts[pk] += (str(value) for value in values if value)
    matches = matcher(query)
    # Written out, because SQLite limits the number of parameters.
    found = ",".join(f"{pk:d}" for pk, values in texts.items() if matches(" ".join(values)))
    return rows.filter(pk__in=RawSQL(found, ())) if found else rows.none()


def ids_by_name(rows: QuerySet[Any], column: str = "name") -> list[int]:
    """In natural order. Only names are read, so take a page of these and pass it to `in_order`."""
    names = rows.order_by().values_list("pk", column)
    return [pk for _, pk in sorted((natural(name), pk) for pk, name in names)]


def in_order(rows: Rows, ids: Sequence[int]) -> Rows:
    places = (When(pk=pk, then=place) for place, pk in enumerate(ids))
    return rows.filter(pk__in=ids).order_by(Case(*places)) if ids else rows.none()


def labelled_entries(entries: Iterable[Entry]) -> list[tuple[Entry, str]]:
    """Catalog or bestiary entries, each with what to call it in this list, so that namesakes differ."""
    listed = list(entries)
    shared = Counter(fold(entry.name) for entry in listed if not entry.campaign_id)

    def hint(entry: Entry) -> str:
        if entry.campaign_id:
            return "this campaign"
        # A slug means little to a player, so it is only for what nothing else tells apart.
        return getattr(entry, "slug", "") if shared[fold(entry.name)] > 1 else "every campaign"

    by_age = sorted(listed, key=lambda entry: entry.pk)
    labels = told_apart((entry.pk, entry.name, hint(entry)) for entry in by_age)
    return [(entry, labels[entry.pk]) for entry in listed]
