"""Dates are shown in the viewer's time zone, which zone.js puts in a cookie."""

from collections.abc import Callable
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone


def use_viewers_zone(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    known = available_timezones()

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("zone")
        with timezone.override(zone if zone in known else None):
            return get_response(request)

    return middleware
