"""Pages that follow.js fetches again whenever the campaign changes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def render_followed(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Fetching the page again must not use up a message meant for the next one."""
    return render(
        request, template, context | {"messages": ()} if "X-Following" in request.headers else context
    )
