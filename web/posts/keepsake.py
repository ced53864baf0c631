"""Take it with you: a hero's sheet, rules and Journal, as one page that needs no server."""

from base64 import b64encode
from pathlib import Path
from typing import Final

from django.contrib.staticfiles import finders
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.visibility.belongings import belongings_of
from encounters.visibility.figures import Figures
from encounters.visibility.identity import identity_of
from encounters.visibility.posts import readable_by, seen_posts, shared_in
from sheets.models import Character
from sheets.models.character import IDENTITY
from web.characters.access import editable
from web.reference.reading import rules_in_play

STYLES: Final = ("base", "controls", "pieces", "markdown", "posts", "keepsake")
MAX_PICTURE_BYTES: Final = 20 * 2**20  # In all. The newest come first.


@require_safe
@never_cache
def save_keepsake(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    """A Guide's copy is the player's too, but with only the shared part of the Journal."""
    subject = editable(request, campaign_id, character_id)
    member, hero, key = subject.member, subject.character, subject.key
    if hero.kind != Character.Kind.HERO:
        raise Http404
    view = subject.view.sheet(key).as_player(key)
    figures, who = Figures(subject.rules, subject.fighter), identity_of(view, key)
    passages = (
        *((name.capitalize(), getattr(who, name)) for name in IDENTITY if name != "calling"),
        *((name, text) for _, name, text in who.texts),
        *zip(("Private notes", "Inventory"), view.jottings(key) or (), strict=False),
    )
    room, journal = MAX_PICTURE_BYTES, []
    for post in seen_posts(None, shared_in(campaign_id) if member.is_guide else readable_by(member)):
        picture = _embedded(post.picture, "webp") if room > 0 else ""
        room -= len(picture)
        journal.append((post, picture))
    context = {
        "campaign": member.campaign,
        "hero": hero,
        "portrait": _embedded(hero.portrait.name or "", "jpeg"),
        "figures": figures,
        "pools": [*figures.pools(), *figures.counters()],
        "tags": view.fighter(key).tags,
        "kit": view.kit(key),
        "belongings": belongings_of(view, key),
        "passages": [(heading, text) for heading, text in passages if text],
        "journal": journal,
        "rules": rules_in_play(member.campaign),
        "styles": mark_safe("".join(_style(name) for name in STYLES)),
    }
    filename = f"{slugify(hero.name, allow_unicode=True) or 'hero'}.html"
    disposition = content_disposition_header(True, filename)
    page = render_to_string("posts/keepsake.html", context)
    return HttpResponse(page, headers={"Content-Disposition": disposition})


def _style(name: str) -> str:
    return Path(str(finders.find(f"css/{name}.css"))).read_text(encoding="utf-8")


def _embedded(name: str, kind: str) -> str:
    if not (name and default_storage.exists(name)):
        return ""
    with default_storage.open(name) as picture:
        return f"data:image/{kind};base64,{b64encode(picture.read()).decode()}"
