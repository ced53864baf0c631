import logging
import time
from collections.abc import Callable
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from config import refusals

logger = logging.getLogger(__name__)
View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'; connect-src 'self' "
)


def match_scheme(get_response: View) -> View:
    """Serve the HTTPS public address and the plain-HTTP LAN at once, each on its own terms."""

    def middleware(request: HttpRequest) -> HttpResponse:
        host, public = request.get_host().lower(), urlsplit(settings.PUBLIC_URL)
        if public.scheme == "https" and host == public.netloc:
            if request.headers.get("X-Forwarded-Proto") == "http":
                return HttpResponseRedirect(settings.PUBLIC_URL + request.get_full_path())
            request.META["standfast.scheme"] = "https"
        response = get_response(request)

        # Safari 15 does not count a WebSocket to the page's own host as 'self'.
        sockets = {f"{'wss' if request.is_secure() else 'ws'}://{host}"}
        if public.netloc:
            sockets.add(settings.PUBLIC_URL.replace("http", "ws", 1))
        response.headers.setdefault("Content-Security-Policy", POLICY + " ".join(sorted(sockets)))

        # Over plain HTTP, browsers drop a Secure cookie and complain of this header.
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure()
        if not request.is_secure():
            del response["Cross-Origin-Opener-Policy"]
        return response

    return middleware


class GuardStorage:
    """Keep out what no database can hold, and say plainly when the database cannot take a write."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            fields = [[name, *values] for name, values in chain(request.GET.lists(), request.POST.lists())]
        except (LookupError, UnicodeError):  # A form in a charset that is not one for text.
            return refusals.refuse(request, 400, refusals.MALFORMED)
        if any("\0" in text for text in chain([request.path], request.COOKIES.values(), *fields)):
            return refusals.refuse(request, 400, "Text cannot hold a NUL character. Remove it and try again.")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if explained := refusals.explain(error):
            logger.warning("%s (%s)", explained[1], error)
            return refusals.refuse(request, *explained)
        return None


def today() -> int:
    return int(time.time() // 86400)


def note_sign_in(request: HttpRequest, **_: Any) -> None:
    request.session["seen"] = today()


def renew_session(get_response: View) -> View:
    """Count a sign-in's year from the last visit, at the cost of one write a day."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        if response.status_code < 400 and session.accessed and session.get("seen", today()) != today():
            changed_by_view = session.modified
            session["seen"] = today()
            try:
                session.save()
            except (DatabaseError, UpdateError):
                session.modified = changed_by_view  # A full disk must not stop anyone from reading.
        return response

    return middleware
