"""How an ordinary page shows a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from rules.core.refusal import Refusal


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and shows on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


@contextmanager
def refusal_as_error(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block, and becomes an error of the form."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))
