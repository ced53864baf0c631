from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from sheets.access import member_of


def enter(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    return redirect("dashboard" if member.is_guide else "choose-hero", campaign_id)


def blank(request: HttpRequest, campaign_id: int, **ids: int) -> HttpResponse:
    member_of(request, campaign_id)
    return render(request, "base.html")


urlpatterns = [
    path("", enter, name="campaign"),
    path("heroes/", blank, name="choose-hero"),
    path("heroes/new/", blank, name="new-hero"),
    path("party/", blank, name="party"),
    path("bestiary/", blank, name="bestiary"),
    path("encounters/", blank, name="encounters"),
    path("encounters/<int:encounter_id>/", blank, name="prepare"),
    path("characters/<int:character_id>/edit/", blank, name="edit-character"),
    path("characters/<int:character_id>/print/", blank, name="print-character"),
    path("characters/<int:character_id>/notes/", blank, name="character-notes"),
    path("characters/<int:character_id>/portrait/", blank, name="portrait"),
]
