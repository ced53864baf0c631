"""The API's front door: tokens, and every failure as `{"detail": reason}`."""

import json
from typing import Any, Final

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from rules.core.refusal import Refusal
from sheets.models import Member
from web.access import member_by_token

NO_TOKEN: Final = "Send a live token as “Authorization: Bearer TOKEN”. Make one under My seat and dice."


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Member | None:
        return member_by_token(token.strip())


api = NinjaAPI(
    title="Standfast API",
    version="1",
    description="Read a table as one member sees it, and play for them.",
    auth=Token(),
    docs_url=None,
    urls_namespace="api",
)


def failure(status: int, reason: str) -> HttpResponse:
    return JsonResponse({"detail": reason}, status=status)


@api.exception_handler(AuthenticationError)
def no_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = failure(401, NO_TOKEN)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    cause = error.__cause__
    if isinstance(cause, json.JSONDecodeError):
        return failure(
            400, f"The body is not JSON: {cause.msg}, at line {cause.lineno}, column {cause.colno}."
        )
    if isinstance(cause, RecursionError):
        return failure(400, "The body cannot be read: it is nested too deeply.")
    return failure(error.status_code, "The body cannot be read as JSON.")


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return failure(403, str(error) or "That is not yours to do.")


@api.exception_handler(Http404)
def missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return failure(404, "There is no such encounter, fighter or post here.")


@api.exception_handler(Refusal)
def refused(request: HttpRequest, error: Refusal) -> HttpResponse:
    return failure(409, str(error))


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return failure(422, " ".join(map(_fault, error.errors[:5])))


def _fault(fault: dict[str, Any]) -> str:
    # After where it was sent, a body's path has the name of the view's argument.
    place = fault["loc"][2:] if fault["loc"][0] == "body" else fault["loc"][1:]
    if not place:
        return "The body must be a JSON object."
    reason = "Remove the control characters" if fault["type"] == "string_pattern_mismatch" else fault["msg"]
    return f"{'.'.join(map(str, place))[:60]}: {reason}."
