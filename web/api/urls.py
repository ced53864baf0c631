from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from web.api import characters, docs, forces, posts, waiting
from web.api.base import failure
from web.api.calls import api


def _as_api(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The library answers a wrong method in plain text, and lets replies be cached."""

    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = failure(405, f"This call takes {allowed}.")
            response["Allow"] = allowed
        return response

    return never_cache(wrapped)


@csrf_exempt
def _no_such_call(request: HttpRequest) -> HttpResponse:
    return failure(404, "There is no such call. They are listed at /api/v1/.")


api.add_router("/characters", characters.router)
api.add_router("/encounters", forces.router)
api.add_router("/journal", posts.router)
api.add_router("/changes", waiting.router)
_calls, _app, _namespace = api.urls
for _call in _calls:
    assert isinstance(_call, URLPattern)
    _call.callback = _as_api(_call.callback)

urlpatterns = [
    path("v1/", docs.read_docs, name="api-docs"),
    path("v1/", (_calls, _app, _namespace)),
    re_path(r"^(?!v1$)", _no_such_call),
]
