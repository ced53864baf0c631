"""What each member settles for themselves: name, dice, loans, seat link and API tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from encounters.lifecycle import locked_campaign
from sheets import limits
from sheets.models import ApiToken, Member
from web.access import member_of
from web.form_pages import form_page
from web.people.forms import LendForm, SeatForm, TokenForm
from web.refusals import refusal_as_error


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
    secret = ""
    with refusal_as_error(form), locked_campaign(campaign_id):
        if form.is_valid():
            limits.check_room_for_token(member)
            _, secret = ApiToken.issue(member, form.cleaned_data["label"])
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


@require_POST
def lend_hero(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    with locked_campaign(campaign_id):
        hero = get_object_or_404(member.heroes, pk=character_id, archived=False)
        form = LendForm(request.POST, hero=hero)
        if form.is_valid():
            hero.lent_to = form.cleaned_data["lent_to"]
            hero.save(update_fields=["lent_to"])
            messages.success(request, f"{hero.name} is lent to {hero.lent_to or 'nobody'}.")
            return redirect("my-seat", campaign_id)
    return _seat_page(request, member, loans=[form])


def _seat_page(request: HttpRequest, member: Member, **extra: object) -> HttpResponse:
    context = {
        "campaign": member.campaign,
        "member": member,
        "form": SeatForm(instance=member),
        "token_form": TokenForm(member=member),
        "loans": [LendForm(hero=hero) for hero in member.heroes.filter(archived=False)],
        "tokens": member.api_tokens.all(),
    }
    return render(request, "people/my_seat.html", context | extra)
