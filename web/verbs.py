"""Routes that several verbs share. Each verb has its own view, which checks who is asking."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from sheets.models import Member
from web.access import guide_of

View = Callable[..., HttpResponse]


def unknown_verb(seat_of: Callable[[HttpRequest, int], Member]) -> View:
    """A view that says "bad request", but only to someone who may use the route."""

    @require_POST
    def refuse(request: HttpRequest, campaign_id: int, **ids: int) -> HttpResponse:
        seat_of(request, campaign_id)
        raise BadRequest

    return refuse


class ByVerb:
    """A view that passes a request on by its verb: `<slug:verb>` in the path, or else the posted `do`."""

    def __init__(self, views: Mapping[str, View], otherwise: View | None = None) -> None:
        self.views = views
        self.otherwise = otherwise or unknown_verb(guide_of)

    def __call__(self, request: HttpRequest, verb: str = "", **ids: Any) -> HttpResponse:
        if verb and verb not in self.views:
            raise Http404
        return self.views.get(verb or request.POST.get("do", ""), self.otherwise)(request, **ids)


class ByField:
    """A view that passes a request on by whether a field was posted, for a verb that is named that way."""

    def __init__(self, field: str, view: View, otherwise: View) -> None:
        self.field, self.view, self.otherwise = field, view, otherwise

    def __call__(self, request: HttpRequest, **ids: Any) -> HttpResponse:
        return (self.view if self.field in request.POST else self.otherwise)(request, **ids)
