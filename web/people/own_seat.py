"""What each member settles for themselves: name, dice, seat link and API tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from encounters.lifecycle import locked_campaign
from sheets.models import ApiToken, Member
from web.access import member_of
from web.form_pages import form_page
from web.people.forms import SeatForm, TokenForm


@form_page
@never_cache
def edit_seat(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    if request.method != "POST":
        return _seat_page(request, member)
    with locked_campaign(campaign_id):
        form = SeatForm(request.POST, instance=get_object_or_404(Member, pk=member.pk))
        if form.is_valid():
            form.instance.save(update_fields=list(form.fields))
            messages.success(request, "Saved.")
            return redirect("my-seat", campaign_id)
    return _seat_page(request, member, form=form)


@form_page
@never_cache
def issue_token(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    if request.method != "POST":
        return redirect("my-seat", campaign_id)
    form = TokenForm(request.POST, member=member)
    with locked_campaign(campaign_id):
        secret = ApiToken.issue(member, form.cleaned_data["label"])[1] if form.is_valid() else ""
    if not secret:
        return _seat_page(request, member, token_form=form)
    # Shown in this reply, not after a redirect, so that the secret is never stored anywhere.
    return _seat_page(request, member, secret=secret)


@require_POST
def revoke_token(request: HttpRequest, campaign_id: int, token_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    with locked_campaign(campaign_id):
        member.api_tokens.filter(pk=token_id).delete()
    messages.success(request, "That token no longer works for your seat.")
    return redirect("my-seat", campaign_id)


def _seat_page(request: HttpRequest, member: Member, **extra: object) -> HttpResponse:
    context = {
        "campaign": member.campaign,
        "member": member,
        "form": SeatForm(instance=member),
        "token_form": TokenForm(member=member),
        "tokens": member.api_tokens.all(),
    }
    return render(request, "people/my_seat.html", context | extra)
