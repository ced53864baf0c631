"""The pages that write and edit a post."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from encounters import map_pictures, posts
from encounters.visibility import look
from encounters.visibility.evening import evening_of
from rules.core.refusal import Refusal
from sheets.models import Member, Post
from web.access import guide_of, member_of
from web.form_pages import form_page, posted
from web.posts.forms import FORMS, PostForm
from web.posts.recap import recap_text
from web.refusals import refusal_as_error


@form_page
@never_cache
def write_entry(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _write(request, member_of(request, campaign_id), "entry", {})


@form_page
@never_cache
def write_recap(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    if request.method == "POST":
        return _write(request, member, "entry", {})
    asked = request.GET.get("evenings", "")
    evenings = max(1, int(asked)) if asked.isdecimal() and len(asked) < 3 else 1
    evening = evening_of(look(campaign_id, member), evenings)
    initial: dict[str, Any] = {"title": "Recap"}
    if evening:
        initial |= {"text": recap_text(evening), "date": timezone.localdate(evening.began)}
    more = evenings + 1 if evening and evening.earlier else 0
    return _write(request, member, "entry", initial, recap=True, drafted=initial.get("text"), more=more)


@form_page
@never_cache
def write_handout(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _write(request, guide_of(request, campaign_id), "handout", {"to": request.GET.getlist("to")})


@form_page
@never_cache
def write_line(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _write(request, member_of(request, campaign_id), "line", {})


def _write(
    request: HttpRequest, member: Member, kind: str, initial: dict[str, Any], **context: Any
) -> HttpResponse:
    form = FORMS[kind](member, None, posted(request), initial=initial)
    picture, fault = _picture(request) if kind == Post.Kind.HANDOUT else (None, None)
    if _is_sound(form, fault):
        with posts.stored_picture(picture) as name, refusal_as_error(form):
            posts.add(member, kind, form.writing(name), form.command_id)
            messages.success(request, form.receipt)
            return redirect("journal", member.campaign_id)
    return _page(request, form, kind, **context)


@form_page
@never_cache
def edit_post(request: HttpRequest, campaign_id: int, post_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    try:
        post = posts.editable(member, post_id)
        if request.method != "POST":
            return _page(request, FORMS[post.kind](member, post), post.kind)
        return _revise(request, member, post)
    except Http404:
        if not request.POST.get("text"):
            raise
    # What was typed comes back as a new entry, and a private one, since it may have been a secret.
    typed = {name: request.POST.get(name, "") for name in ("title", "text")}
    form = FORMS["entry"](member, None, initial={**typed, "private": True})
    return _page(request, form, "entry", status=404, gone=True)


def _revise(request: HttpRequest, member: Member, post: Post) -> HttpResponse:
    # The picture is drawn before the lock is taken, because it is slow.
    picture, fault = _picture(request) if post.kind == Post.Kind.HANDOUT else (None, None)
    form = FORMS[post.kind](member, post, request.POST)
    with posts.stored_picture(picture) as name:
        try:
            with posts.editing(member, post.pk) as stored:
                form = FORMS[post.kind](member, stored, request.POST)
                if _is_sound(form, fault):
                    posts.revise(stored, form.writing(name))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    if form.errors:
        return _page(request, form, post.kind)
    messages.success(request, form.receipt)
    return redirect("journal", member.campaign_id)


def _picture(request: HttpRequest) -> tuple[bytes | None, ValidationError | None]:
    upload = request.FILES.get("picture")
    try:
        return (map_pictures.redraw(upload, upload.size or 0) if upload else None), None
    except ValidationError as fault:
        return None, fault


def _is_sound(form: PostForm, picture_fault: ValidationError | None) -> bool:
    if picture_fault:
        form.add_error("picture", picture_fault)
    return form.is_valid()


def _page(request: HttpRequest, form: PostForm, kind: str, status: int = 200, **context: Any) -> HttpResponse:
    context |= {"campaign": form.member.campaign, "form": form, "kind": kind, "resend": bool(request.FILES)}
    return render(request, "posts/write.html", context, status=status)
