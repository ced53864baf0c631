"""One editor for heroes, bestiary entries and foes. Every change takes the write path."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters import deferred
from encounters.visibility.figures import Figures
from rules.core.house import Rules
from rules.core.refusal import Refusal
from sheets.models import Character
from web.characters.access import Subject, editable, readable
from web.characters.gear import gear_context
from web.characters.sheet_forms import SheetForm
from web.form_pages import form_page, posted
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
            messages.success(request, f"Saved {form.cleaned_data['name']}.")
            return redirect("edit-character", campaign_id, character_id)
    return render(request, "characters/edit.html", gear_context(subject) | {"form": form, "figures": figures})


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
    return SheetForm(posted(request), subject.rules, subject.fighter, foe=not hero, locked=subject.locked)


def _save(subject: Subject, form: SheetForm, once: str) -> None:
    if subject.locked and "initial-agility" in form.data:
        raise Refusal("Your Guide locked builds while this page was open, so nothing was saved.")

    encounter = subject.view.table_of(subject.key).encounter
    deferred.edit_sheet(subject.member, encounter, subject.key, form.edit, once)


@require_safe
def print_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = readable(request, campaign_id, character_id)
    figures = Figures(subject.rules, subject.fighter)
    techniques = [trick for trick in figures.techniques() if trick.works]
    return render(request, "characters/print.html", subject.context(figures=figures, techniques=techniques))
