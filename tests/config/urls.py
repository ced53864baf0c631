"""The real routes, and a few that do one thing each."""

from django.http import HttpResponse
from django.urls import path

from config import urls
from sheets.models import Campaign


def write(request):
    Campaign.objects.create(name=request.POST.get("name", "Written"))
    return HttpResponse("written")


def remember(request):
    request.session["remembered"] = True
    return HttpResponse("remembered")


def store_nonsense(request):
    Campaign.objects.create(name="\ud800")


def greet(request):
    return HttpResponse(f"Hello, {request.user}. " * 40)


urlpatterns = [
    path("write", write),
    path("api/write", write),
    path("remember", remember),
    path("nonsense", store_nonsense),
    path("greet", greet),
    *urls.urlpatterns,
]
handler400, handler500 = urls.handler400, urls.handler500
