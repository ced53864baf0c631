"""Keeps right-to-left names from reordering the lines of a page."""

import re
from collections.abc import Callable
from typing import Final

from django.http import HttpRequest, HttpResponse

from sheets.text import isolate, may_reorder

# What is left alone comes first: typed text, prose that sets its own direction, and tags.
_PIECES: Final = re.compile(
    r'<textarea\b.*?</textarea>|<(\w+)\b[^<>]* dir="auto"[^<>]*>.*?</\1>|<[^<>]*>|(?P<text>[^<]+)', re.DOTALL
)


def isolate_html(html: str) -> str:
    if not may_reorder(html):
        return html
    return _PIECES.sub(lambda piece: isolate(piece[0]) if piece["text"] else piece[0], html)


def isolate_names(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    """Middleware for pages, and for the plain reasons that become toasts."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        kind = response.get("Content-Type", "").partition(";")[0]
        if not response.streaming and (fence := {"text/html": isolate_html, "text/plain": isolate}.get(kind)):
            response.content = fence(response.content.decode())
        return response

    return middleware
