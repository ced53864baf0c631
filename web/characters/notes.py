"""Identity, notes and the portrait. They are not play, so they are never undone."""

from django import forms
from django.contrib import messages
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters.lifecycle import locked_campaign
from encounters.visibility import look
from sheets import pictures
from sheets.models import Character, Member
from sheets.models.character import discard_portrait, portrait_path
from web.access import member_of
from web.characters.access import Subject, editable, find
from web.characters.identity_forms import IdentityForm
from web.form_pages import form_page
from web.portraits import portrait_response


class PortraitForm(forms.Form):
    picture = forms.FileField(
        help_text=f"{pictures.LIMITS} It is cut to a small square.",
        widget=forms.FileInput({"accept": pictures.ACCEPT}),
        error_messages={"required": "Choose a picture first."},
    )

    def clean_picture(self) -> bytes:
        upload = self.cleaned_data["picture"]
        return pictures.shrink(upload, upload.size)


@form_page
@never_cache
def edit_notes(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    if request.method != "POST":
        return _notes_page(request, subject)
    with locked_campaign(campaign_id):
        form = IdentityForm(request.POST, get_object_or_404(Character, pk=character_id))
        saved = form.save()
    if not saved:
        return _notes_page(request, subject, form=form)
    return form.confirm(request) if "HX-Request" in request.headers else _saved(request, subject)


@require_POST
@never_cache
def upload_portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    form = PortraitForm(request.POST, request.FILES)
    if form.is_valid():
        picture = ContentFile(form.cleaned_data["picture"])
        if _set_portrait(subject, default_storage.save(portrait_path(subject.character, "a.jpg"), picture)):
            return _saved(request, subject)
    return _notes_page(request, subject, portrait_form=form)


@require_POST
@never_cache
def remove_portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    return _saved(request, subject) if _set_portrait(subject, "") else _notes_page(request, subject)


def _saved(request: HttpRequest, subject: Subject) -> HttpResponse:
    messages.success(request, "Saved.")
    return redirect("character-notes", subject.member.campaign_id, subject.character.pk)


def _notes_page(request: HttpRequest, subject: Subject, **refused: forms.BaseForm) -> HttpResponse:
    context = subject.context(form=IdentityForm(None, subject.character), portrait_form=PortraitForm())
    return render(request, "characters/notes.html", context | refused)


def _set_portrait(subject: Subject, name: str) -> bool:
    row = Character.objects.filter(pk=subject.character.pk)
    with locked_campaign(subject.member.campaign_id):
        old = row.values_list("portrait", flat=True).first() or ""
        found = row.update(portrait=name)
    discard_portrait(old if found else name)
    return bool(found)


@require_safe
@cache_control(private=True, no_cache=True)  # Asked each time, because a foe may have been hidden since.
def show_portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    character = find(member, character_id)
    return portrait_response(request, character.portrait.name if _may_see(member, character) else "")


def _may_see(member: Member, character: Character) -> bool:
    if member.is_guide or member.pk in (character.player_id, character.lent_to_id):
        return True
    now = look(member.campaign_id, member)
    seen = (view.seen.fighters.get(str(character.pk)) for view in (now.camp, *now.fights))
    return any(fighter and fighter.portrait for fighter in seen)
