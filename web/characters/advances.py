"""The page of changes to a hero's sheet."""

from itertools import islice
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from encounters.visibility.advances import advances_of
from web.characters.access import readable

SHOWN: Final = 100


@require_safe
def list_advances(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = readable(request, campaign_id, character_id)
    found = list(islice(advances_of(subject.view, subject.character), SHOWN))
    return render(request, "characters/advances.html", subject.context(advances=found, most=SHOWN))
