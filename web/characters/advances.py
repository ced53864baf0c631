"""The page of changes to a hero's sheet."""

import re
from itertools import islice
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from encounters.visibility.advances import advances_of
from web.characters.access import readable

SHOWN: Final = 25  # On each page.


@require_safe
def list_advances(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = readable(request, campaign_id, character_id)
    skip = request.GET.get("skip", "")
    start = int(skip) if re.fullmatch("[0-9]{1,9}", skip) else 0
    found = list(islice(advances_of(subject.view, subject.character), start, start + SHOWN + 1))
    earlier = start + SHOWN if len(found) > SHOWN else None
    context = subject.context(advances=found[:SHOWN], earlier=earlier, paged=bool(start))
    return render(request, "characters/advances.html", context)
