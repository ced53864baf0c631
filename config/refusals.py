"""Error responses that need no database or session, in the format that the client can show."""

import errno
import sqlite3

from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

CANNOT_SAVE = "That was not saved: the server's disk is full or read-only. Free some space, then try again."
UNAVAILABLE = "The database is busy or cannot be reached. Try again in a moment."
MALFORMED = "That request could not be understood."
UNSTORABLE = "That holds a value that cannot be stored, such as a NUL character or a huge number."

DISK_ERRNOS = {errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG, errno.EACCES}
DISK_SQLITE = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN}
DISK_POSTGRESQL = {"53100", "25006", "58030"}  # disk_full, read_only_sql_transaction, io_error


def cannot_write(what: object) -> str:
    """For the command line."""
    return f"Cannot write {what}: the disk is full or read-only, or this user may not write there."


def refuse(request: HttpRequest, status: int, message: str) -> HttpResponse:
    response: HttpResponse
    if "HX-Request" in request.headers:
        response = HttpResponse(message, content_type="text/plain; charset=utf-8")
        response["HX-Reswap"] = "none"
    elif request.path.startswith("/api/") or "application/json" in request.headers.get("Accept", ""):
        response = JsonResponse({"detail": message})
    else:
        response = HttpResponse(render_to_string("refused.html", {"message": message}))
    response.status_code = status
    response["Cache-Control"] = "no-store"
    if status in (429, 503):
        response["Retry-After"] = "5"
    return response


def explain(error: BaseException | None) -> tuple[int, str] | None:
    """The status and message for an error that comes from storage and not from a fault in the code."""
    causes: list[BaseException] = []
    while error is not None and error not in causes:
        causes.append(error)
        error = error.__cause__ or error.__context__
    if any(map(is_disk_fault, causes)):
        return 503, CANNOT_SAVE
    if any(map(is_outage, causes)):
        return 503, UNAVAILABLE
    if any(map(is_unstorable, causes)):
        return 400, UNSTORABLE
    return None


def is_disk_fault(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in DISK_ERRNOS
    return sqlite_code(error) in DISK_SQLITE or getattr(error, "sqlstate", None) in DISK_POSTGRESQL


def is_outage(error: BaseException) -> bool:
    # SQLite also calls a mistake in a query "operational".
    if isinstance(error.__cause__, sqlite3.Error):
        return sqlite_code(error.__cause__) == sqlite3.SQLITE_BUSY
    return isinstance(error, OperationalError | InterfaceError)


def is_unstorable(error: BaseException) -> bool:
    if isinstance(error, OverflowError):
        return "SQLite" in str(error)
    if isinstance(error, UnicodeEncodeError):
        return "surrogates" in error.reason
    return isinstance(error, DataError)


def sqlite_code(error: BaseException) -> int:
    """The primary result code, without the detail in its upper bits."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
