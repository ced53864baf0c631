"""A campaign's packs: add one after a preview, or export one."""

import secrets

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from encounters.lifecycle import locked_campaign
from encounters.packs import jobs
from encounters.packs.exporting import pack_file
from rules.core.refusal import Refusal
from sheets.background import run_apart, waiting_uploads
from sheets.models import Member
from web.access import guide_of
from web.form_pages import form_page, posted
from web.packs.forms import ExportForm, UploadForm
from web.packs.preview import context_of
from web.refusals import refusal_as_error, refusal_as_message


@form_page
@never_cache
def list_packs(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A file that is posted here gets its preview."""
    guide = guide_of(request, campaign_id)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_as_error(form, "file"):
            return _preview(request, guide, form.cleaned_data["file"])
    campaign = guide.campaign
    packs, builds = campaign.packs.defer("links"), campaign.builds.all()
    return render(
        request, "packs/list.html", {"campaign": campaign, "form": form, "packs": packs, "builds": builds}
    )


def _preview(request: HttpRequest, guide: Member, content: bytes, refused: str = "") -> HttpResponse:
    preview, token = jobs.run(jobs.preview, content, guide), secrets.token_hex(12)
    waiting_uploads().set(f"pack-{guide.pk}-{token}", content)
    context = context_of(preview) | {"campaign": guide.campaign, "token": token, "refused": refused}
    return render(request, "packs/preview.html", context)


@require_POST
def add_pack(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide, token = guide_of(request, campaign_id), request.POST.get("token", "")[:24]
    content = waiting_uploads().get(f"pack-{guide.pk}-{token}") if token.isalnum() else None
    with refusal_as_message(request):
        if content is None:
            raise Refusal("That preview has lapsed, and nothing was added. Choose the file again.")
        try:
            previewed = request.POST.get("fingerprint") or "none"
            jobs.run(jobs.add, content, guide, previewed, "settings" in request.POST, f"pack-{token}")
        except Refusal as refusal:
            return _preview(request, guide, content, f"Nothing was added. {refusal}")
        messages.success(request, "The pack is in this campaign.")
    return redirect("packs", campaign_id)


@form_page
@never_cache
def export_pack(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    form = ExportForm(posted(request), campaign=campaign)
    if form.is_valid():
        with refusal_as_error(form):
            chosen, heading = form.cleaned_data, form.heading()
            options = chosen["parts"], chosen["secrets"], chosen.get("heroes", ())
            content = run_apart(pack_file, campaign.pk, heading, *options)
            name = f"{slugify(heading.name, allow_unicode=True) or 'standfast'}.pack.toml"
            headers = {"Content-Disposition": content_disposition_header(True, name)}
            return HttpResponse(content, content_type="application/toml; charset=utf-8", headers=headers)
    return render(request, "packs/export.html", {"campaign": campaign, "form": form})


@require_POST
def remove_build(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide_of(request, campaign_id)
    with locked_campaign(campaign_id) as campaign:
        for build in campaign.builds.all():
            if str(build.pk) == request.POST.get("build"):
                messages.success(
                    request, f"{build} is no longer offered. Heroes made from it stay as they are."
                )
                build.delete()
    return redirect("packs", campaign_id)
