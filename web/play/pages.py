"""What the views in this package share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from encounters import write
from rules.core.refusal import Refusal
from sheets.models import Member
from web.play.seat import command_id, whole_number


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


def step_history(request: HttpRequest, guide: Member, encounter_id: int) -> None:
    """The buttons of characters/history.html. Each names its step, so a stale one is refused."""
    step = write.redo if request.POST.get("do") == "redo" else write.undo
    step(guide, encounter_id, whole_number(request.POST.get("entry"), "A step"), command_id(request))
