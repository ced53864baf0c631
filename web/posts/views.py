"""Reading the Journal, and what can be done to a post with one tap."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters import posts
from encounters.visibility.posts import matching, post_on_tv, seen_posts
from sheets.models import Campaign
from web.access import guide_of, member_of
from web.following import render_followed
from web.portraits import portrait_response
from web.refusals import refusal_as_message

PAGE = 20


@require_safe
@never_cache
def read_journal(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, query = member_of(request, campaign_id), request.GET.get("q", "")[:100].strip()
    found = matching(member, query)
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))
    context = {
        "campaign": member.campaign,
        "member": member,
        "query": query,
        "pages": page,
        "posts": seen_posts(member, found[(page.number - 1) * PAGE : page.number * PAGE]),
        "on_tv": post_on_tv(member.campaign) if member.is_guide else None,
    }
    return render_followed(request, "posts/journal.html", context)


@require_POST
def delete_post(request: HttpRequest, campaign_id: int, post_id: int) -> HttpResponse:
    posts.remove(member_of(request, campaign_id), post_id)
    messages.success(request, "Deleted.")
    return redirect("journal", campaign_id)


@require_POST
def show_again(request: HttpRequest, campaign_id: int, post_id: int) -> HttpResponse:
    with refusal_as_message(request):
        posts.show_again(guide_of(request, campaign_id), post_id)
        messages.success(request, "It is up on their screens.")
    return redirect("journal", campaign_id)


@require_POST
def clear_tv(request: HttpRequest, campaign_id: int) -> HttpResponse:
    posts.clear_tv(guide_of(request, campaign_id))
    return HttpResponse(status=204) if "HX-Request" in request.headers else redirect("journal", campaign_id)


@require_POST
def put_away(request: HttpRequest, campaign_id: int, post_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    posts.put_away(member, posts.find(member, post_id).pk)
    return HttpResponse(status=204)


@require_safe
@cache_control(private=True, no_cache=True)  # Asked each time, because it may have been taken back.
def show_picture(request: HttpRequest, campaign_id: int, post_id: int) -> HttpResponse:
    post = posts.find(member_of(request, campaign_id), post_id)
    return portrait_response(request, post.picture, "image/webp")


@require_safe
@cache_control(private=True, no_cache=True)
def show_tv_picture(request: HttpRequest, token: str) -> HttpResponse:
    if not (post := post_on_tv(get_object_or_404(Campaign, table_token=token))):
        raise Http404
    return portrait_response(request, post.picture, "image/webp")
