"""What holds for every admin page, Django's own among them."""

import re
from collections.abc import Callable
from functools import wraps
from operator import itemgetter
from typing import Any, Final

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.core.exceptions import BadRequest
from django.http import HttpRequest

CATALOGS: Final = ("Armament", "Technique", "Condition", "Item", "BestiaryEntry")
# By app, in the order shown. "Axes" is the sign-in guard's own name, which here would read as armaments.
HEADINGS: Final = {"sheets": "Play", "encounters": "Play", "auth": "Accounts", "axes": "Sign-in attempts"}


class EntrySearch(AutocompleteJsonView):
    """The choices from a long catalog, in which namesakes differ."""

    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        return {"id": str(getattr(obj, to_field_name)), "text": getattr(obj, "with_slug", obj.__str__)()}


class Site(admin.AdminSite):
    def autocomplete_view(self, request: HttpRequest) -> Any:
        return EntrySearch.as_view(admin_site=self)(request)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Grouped by what an admin comes for, not by package."""
        groups: dict[str, Any] = dict.fromkeys(("Catalogs", *HEADINGS.values()))
        for app in super().get_app_list(request, app_label):
            for model in app["models"]:
                name = HEADINGS.get(app["app_label"], app["name"])
                name = "Catalogs" if model["object_name"] in CATALOGS else name
                groups[name] = groups.get(name) or {**app, "name": name, "models": []}
                groups[name]["models"] = sorted([*groups[name]["models"], model], key=itemgetter("name"))
        return [group for group in groups.values() if group]

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # Django would put these straight into a query.
            if not all(re.fullmatch("[0-9]{1,18}", pk) for pk in request.POST.getlist("_selected_action")):
                raise BadRequest("That is not a selection of rows.")
            return view(request, *args, **kwargs)

        return super().admin_view(checked, cacheable)


class Config(AdminConfig):
    default_site = "config.admin_site.Site"
