"""An encounter's whole log, as a page and as Markdown."""

import re
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from encounters.models import Entry
from encounters.visibility import look, plain
from encounters.visibility.log_pages import log_page
from sheets.background import run_apart
from sheets.models import Member
from web.play.cards import card_markup
from web.play.seat import Seat, at_table
from web.refusals import refusal_as_message

QUICKLY_WRITTEN: Final = 300  # Steps. A longer log is written apart from the server.

# Whatever could open markup, HTML, an entity or a link, which some readers make of any address.
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>#|~&$@!]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_LIST_MARK: Final = re.compile(r"^(\d*)([-+=.)])")


@require_safe
def show_log(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    seat = at_table(request, campaign_id, encounter_id)
    encounter, before = seat.view.seen, request.GET.get("before", "")
    page = log_page(seat.view, int(before) if re.fullmatch("[0-9]{1,18}", before) else None)
    reference = reverse("reference", args=[campaign_id])
    context = {
        "campaign": seat.member.campaign,
        "is_guide": seat.member.is_guide,
        "encounter": {"pk": seat.view.encounter, "name": _title(seat), "status": encounter.status},
        "cards": [card_markup(card, reference) for card in page.cards],
        "earlier": page.earlier,
        "paged": bool(before),
    }
    return render(request, "prepare/log.html", context)


@require_safe
def download_log(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    seat = at_table(request, campaign_id, encounter_id)
    long = Entry.objects.filter(encounter=encounter_id)[QUICKLY_WRITTEN:].exists()
    with refusal_as_message(request):
        markdown = (
            run_apart(_markdown, seat.member, encounter_id) if long else _markdown(seat.member, encounter_id)
        )
        name = slugify(_title(seat), allow_unicode=True) or "encounter"
        headers = {"Content-Disposition": content_disposition_header(True, f"{name}.md")}
        return HttpResponse(markdown, content_type="text/markdown; charset=utf-8", headers=headers)
    return redirect("encounter-log", campaign_id, encounter_id)


def _markdown(member: Member, encounter_id: int) -> str:
    seat = Seat(member, look(member.campaign_id, member).table(encounter_id))
    written = [f"# {escape(_title(seat))}", "", escape(member.campaign.name), ""]
    for line, undone in seat.view.whole_log():
        text = escape(plain(line.parts))
        if undone:
            written.append(f"- ~~{text}~~ (undone)")
        elif line.kind == "round":
            written += ["", f"## {text}", ""]
        else:
            written.append(f"- **{text}**" if line.kind == "turn" else f"- {text}")
    return re.sub("\n{3,}", "\n\n", "\n".join(written)).rstrip() + "\n"


def escape(text: str) -> str:
    """One line that a Markdown reader shows just as it is."""
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _title(seat: Seat) -> str:
    encounter = seat.view.seen
    return "Between fights" if encounter.status == "camp" else encounter.name
