"""Who is asking, and whether they have a seat at this campaign."""

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from sheets.models import ApiToken, Member, Site
from sheets.models.fields import MAX_ID
from sheets.queries import CAMPAIGN, SEAT


class NotSignedIn(PermissionDenied):
    """`SignInMiddleware` turns this into a trip to the sign-in page."""


class SignInMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, NotSignedIn):
            return None
        if request.headers.get("HX-Request"):
            # htmx would follow a plain redirect and swap the sign-in page into a panel.
            return HttpResponseClientRedirect(reverse("sign-in"))
        return redirect_to_login(request.get_full_path() if request.method == "GET" else reverse("home"))


def user_of(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise NotSignedIn
    return request.user


def member_of(request: HttpRequest, campaign_id: int) -> Member:
    """The asker's seat. An outsider, even an admin, is not told that the campaign exists."""
    user = user_of(request)
    member = SEAT.find(campaign_id, user.pk) if campaign_id <= MAX_ID else None
    if not (member and (campaign := CAMPAIGN.find(campaign_id))):
        raise Http404
    member.user, member.campaign = user, campaign
    request.member = member  # type: ignore[attr-defined]  # The navigation is drawn from it.
    return member


def guide_of(request: HttpRequest, campaign_id: int) -> Member:
    member = member_of(request, campaign_id)
    if not member.is_guide:
        raise PermissionDenied("Only a Guide of this campaign can do that.")
    return member


def member_by_token(token: str) -> Member | None:
    """The seat that an API token acts for."""
    seats = Member.objects.select_related("campaign").filter(user__is_active=True)
    return seats.filter(api_tokens__digest=ApiToken.digest_of(token)).first()


def may_start_campaigns(user: User) -> bool:
    """The owner and those who registered as Guides may; while registration is open, any account may."""
    return user.has_usable_password() and (
        user.has_perm("sheets.add_campaign") or Site.load().open_registration
    )
