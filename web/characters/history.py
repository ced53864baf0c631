"""The undo and redo buttons of characters/history.html."""

from django.http import HttpRequest

from web.play.seat import whole_number


def posted_step(request: HttpRequest) -> int:
    """Each button names its step, so that a stale one is refused."""
    return whole_number(request.POST.get("entry"), "A step")
