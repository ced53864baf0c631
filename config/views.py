import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config import refusals


@require_safe
@never_cache
def check_health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = "Standfast does not answer at this address. Start it with --lan, or with --public-url."
        return refusals.refuse(request, 400, message)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return refusals.refuse(request, 413, "That form holds too much. Send less at a time.")
    # Django reports a session that could not be saved as a bad request.
    explained = refusals.explain(exception)
    return refusals.refuse(request, *explained) if explained else defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    explained = refusals.explain(sys.exception())
    return refusals.refuse(request, *explained) if explained else defaults.server_error(request)
