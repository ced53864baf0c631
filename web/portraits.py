"""Serving a portrait or a handout's picture to someone who may see it."""

from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response


def portrait_response(request: HttpRequest, name: str | None, kind: str = "image/jpeg") -> HttpResponse:
    if not name:
        raise Http404
    etag = f'"{name.rpartition("/")[2]}"'
    if unchanged := get_conditional_response(request, etag=etag):
        return unchanged
    try:
        with default_storage.open(name) as picture:
            return HttpResponse(picture.read(), content_type=kind, headers={"ETag": etag})
    except FileNotFoundError:
        raise Http404 from None
