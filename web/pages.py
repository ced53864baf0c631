"""What the views in this package share."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. An empty POST is still a POST, and gets its errors."""
    return request.POST if request.method == "POST" else None


def render_followed(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A page that follow.js fetches again. That must not use up a message meant for the next page."""
    return render(
        request, template, context | {"messages": ()} if "X-Following" in request.headers else context
    )
