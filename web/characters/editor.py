"""One editor for heroes, bestiary entries and foes. Every change takes the write path."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters import deferred
from encounters.visibility.figures import Figures
from encounters.visibility.identity import experience_of, request_of
from rules.core.house import Rules
from rules.core.refusal import Refusal
from sheets.models import Character, SheetField
from sheets.models.character import IDENTITY
from web.characters.access import Subject, editable, readable
from web.characters.advancement import price_labels
from web.characters.gear import gear_context
from web.characters.sheet_forms import SheetForm
from web.following import render_followed
from web.form_pages import form_page, posted
from web.play.requests import request_markup
from web.play.seat import command_id
from web.refusals import refusal_as_error


@form_page
@never_cache
def edit_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    form = _form(request, subject)
    valid = form.is_valid()
    figures = Figures(subject.rules, form.draft())
    if valid:
        with refusal_as_error(form):
            _save(subject, form, command_id(request))
            asking = form.requesting and editable(request, campaign_id, character_id).character.request
            name = form.cleaned_data["name"]
            messages.success(request, "Your request is with the Guide." if asking else f"Saved {name}.")
            return redirect("edit-character", campaign_id, character_id)
    return render_followed(
        request,
        "characters/edit.html",
        gear_context(subject) | _advancement(subject) | {"form": form, "figures": figures},
    )


def _advancement(subject: Subject) -> dict[str, Any]:
    member, table = subject.member, subject.view.table_of(subject.key)
    if not (member.must_request or subject.character.request):
        return {}
    prices = member.campaign.price_list()
    return {
        "experience": experience_of(table, subject.key),
        "asked": request_markup(member.campaign_id, request_of(table, subject.key), guide=member.is_guide),
        "prices": [(label, getattr(prices, name)) for name, label in price_labels(subject.rules).items()],
    }


@require_POST
@never_cache
def preview_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    return preview(request, subject.rules, _form(request, subject))


def preview(request: HttpRequest, rules: Rules, form: SheetForm) -> HttpResponse:
    """The numbers that a build would have. Nothing is saved."""
    form.full_clean()
    return render(request, "characters/derived.html", {"figures": Figures(rules, form.draft())})


def _form(request: HttpRequest, subject: Subject) -> SheetForm:
    hero = subject.character.kind == Character.Kind.HERO
    return SheetForm(
        posted(request),
        subject.rules,
        subject.fighter,
        foe=not hero,
        locked=subject.locked,
        requesting=subject.member.must_request,
    )


def _save(subject: Subject, form: SheetForm, once: str) -> None:
    if subject.locked and "initial-agility" in form.data:
        raise Refusal("Your Guide locked builds while this page was open, so nothing was saved.")

    encounter = subject.view.table_of(subject.key).encounter
    deferred.edit_sheet(subject.member, encounter, subject.key, form.edit, once)


@require_safe
def print_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = readable(request, campaign_id, character_id)
    figures = Figures(subject.rules, subject.fighter)
    techniques = [trick for trick in figures.techniques(guide=subject.member.is_guide) if trick.works]
    context = subject.context(
        figures=figures,
        pools=[*figures.pools(), *figures.counters()],
        techniques=techniques,
        passages=_passages(subject),
    )
    return render(request, "characters/print.html", context)


def _passages(subject: Subject) -> list[tuple[str, str]]:
    """All that is written about a character, under its headings."""
    row = subject.character
    fields = subject.member.campaign.sheet_fields.filter(kind=SheetField.Kind.TEXT, retired=False)
    passages = (
        *((name.capitalize(), getattr(row, name)) for name in IDENTITY if name != "calling"),
        *((field.name, row.texts.get(field.slug, "")) for field in fields),
        ("Notes", row.notes),
    )
    return [(heading, text) for heading, text in passages if text]
