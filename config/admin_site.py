"""What holds for every admin page, Django's own among them."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.core.exceptions import BadRequest
from django.http import HttpRequest


class Site(admin.AdminSite):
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
