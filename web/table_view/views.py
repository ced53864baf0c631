"""The table view's page: a shell around the regions that its socket keeps fresh."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.visibility import look
from sheets.models import Campaign
from web.table_view.regions import table_regions


@require_GET
@never_cache
def show_table(request: HttpRequest, token: str) -> HttpResponse:
    if not token:
        raise Http404
    now = look(get_object_or_404(Campaign, table_token=token).pk)
    context = {"campaign": now.campaign, "token": token, "regions": table_regions(now)}
    return render(request, "table_view/page.html", context)
