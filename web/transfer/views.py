"""The pages that export and import."""

import secrets
from typing import Final

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.transfer import campaigns, characters, exporting
from encounters.transfer.bundles import is_bundle
from encounters.transfer.reading import MAX_MEGABYTES, Unreadable
from rules.core.refusal import Refusal
from sheets.background import run_apart
from sheets.limits import check_room_to_import
from web.access import guide_of, may_start_campaigns, member_of, user_of
from web.characters.access import readable
from web.characters.heroes import check_room
from web.form_pages import form_page, posted
from web.refusals import refusal_as_message

LIMITS: Final = f"A .json file that Standfast exported, of up to {MAX_MEGABYTES} MB."


class UploadForm(forms.Form):
    file = forms.FileField(
        help_text=LIMITS, widget=forms.FileInput(attrs={"accept": ".json,application/json"})
    )
    command_id = forms.SlugField(
        max_length=64, required=False, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(12)
    )

    def content(self) -> bytes:
        content: bytes = self.cleaned_data["file"].read(MAX_MEGABYTES * 2**20 + 1)
        return content


class CampaignUploadForm(UploadForm):
    file = forms.FileField(
        help_text=f"{LIMITS} A larger campaign is a .zip file, "
        f"of up to {settings.MAX_UPLOAD_SIZE // 2**20} MB: the host’s STANDFAST_MAX_UPLOAD_MB.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json,.zip,application/zip"}),
    )

    def content(self) -> bytes:
        content: bytes = self.cleaned_data["file"].read()
        return content


def _download(content: bytes, name: str, kind: str) -> HttpResponse:
    ending = "zip" if is_bundle(content) else "json"
    filename = f"{slugify(name, allow_unicode=True) or 'standfast'}.{kind}.{ending}"
    disposition = content_disposition_header(True, filename)
    return HttpResponse(
        content, content_type=f"application/{ending}", headers={"Content-Disposition": disposition}
    )


@require_safe
@never_cache
def export_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = readable(request, campaign_id, character_id)
    character, member = subject.character, subject.member
    if not member.is_guide and character.player_id != member.pk:
        raise PermissionDenied("You can export only your own heroes.")
    content = exporting.character_file(character, for_guide=member.is_guide)
    return _download(content, character.name, "character")


@require_safe
@never_cache
def export_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        return _download(run_apart(exporting.campaign_file, guide), guide.campaign.name, "campaign")
    return redirect("campaign-settings", campaign_id)


@form_page
def import_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            check_room(member)
            made, added = characters.import_character(member, form.content(), form.cleaned_data["command_id"])
        except (Unreadable, Refusal) as error:
            form.add_error("file", f"Nothing was imported. {error}")
        else:
            also = f" Added to this campaign’s catalog: {campaigns.listed(added)}." if added else ""
            messages.success(request, f"{made.name} is imported.{also}")
            return redirect("party" if made.kind == "hero" else "bestiary", campaign_id)
    context = {"campaign": member.campaign, "member": member, "form": form}
    return render(request, "transfer/character.html", context)


@form_page
def import_campaign(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if not may_start_campaigns(user):
        raise PermissionDenied("Importing a campaign takes a Guide’s account. Ask this site’s owner.")
    form = CampaignUploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            check_room_to_import(user)
            campaign, notes = run_apart(
                campaigns.import_campaign, user, form.content(), form.cleaned_data["command_id"]
            )
        except (Unreadable, Refusal) as error:
            form.add_error("file", f"Nothing was imported. {error}")
        else:
            messages.success(request, f"{campaign.name} is imported. Send each player their seat link.")
            for note in notes:
                messages.warning(request, note)
            return redirect("people", campaign.pk)
    return render(request, "transfer/campaign.html", {"form": form})
