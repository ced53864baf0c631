"""The owner's first visit, signing in, registering and the account page."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import Permission, User
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from encounters.lifecycle import locked_campaign
from sheets.account_forms import AccountForm, ChangePasswordForm, RenameForm, SignInForm, UserForm
from sheets.models import Campaign, Member, Site
from sheets.seats import sign_in_as
from sheets.setup import has_owner
from web.access import user_of
from web.form_pages import form_page, posted


@form_page
@never_cache
@sensitive_post_parameters()
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    with transaction.atomic():
        site = Site.objects.select_for_update().filter(pk=1).first()
        if has_owner():
            return redirect("home")
        if site is None or not constant_time_compare(token, site.setup_token):
            raise Http404
        owner = User(is_superuser=True, is_staff=True)
        form = AccountForm(posted(request), user=owner)
        if not form.saved():
            return render(request, "people/setup.html", {"form": form})
        site.setup_token = ""
        site.save(update_fields=["setup_token"])
        demos = list(Campaign.objects.exclude(members__role=Member.Role.GUIDE).order_by("pk"))
        for demo in demos:
            with locked_campaign(demo.pk):
                demo.members.create(user=owner, name=owner.first_name, role=Member.Role.GUIDE)
    sign_in_as(request, owner)
    return redirect("dashboard", demos[0].pk) if demos else redirect("home")


@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    view = LoginView.as_view(
        form_class=SignInForm,
        template_name="people/sign_in.html",
        extra_context={"has_owner": has_owner(), "open_registration": Site.load().open_registration},
    )
    return view(request)  # type: ignore[return-value]


@form_page
@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    if not Site.load().open_registration:
        raise PermissionDenied("The owner has not opened registration. To play, ask a Guide for an invite.")
    if request.user.is_authenticated and request.user.has_usable_password():
        return redirect("home")
    # A guest who registers keeps their seats.
    user = User.objects.get(pk=request.user.pk) if request.user.is_authenticated else User()
    form = AccountForm(posted(request), user=user)
    if not form.saved():
        return render(request, "people/register.html", {"form": form})
    user.user_permissions.add(Permission.objects.get_by_natural_key("add_campaign", "sheets", "campaign"))
    sign_in_as(request, user)
    return redirect("new-campaign")


@form_page
@never_cache
@sensitive_post_parameters()
def edit_account(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not appear in the page's header.
    user = User.objects.get(pk=user_of(request).pk)
    guest = not user.has_usable_password()
    offered: dict[str, type[UserForm]] = (
        {"account": AccountForm} if guest else {"name": RenameForm, "password": ChangePasswordForm}
    )
    forms = {
        key: kind(request.POST if request.POST.get("form") == key else None, user=user)
        for key, kind in offered.items()
    }
    if any(form.saved() for form in forms.values()):
        request.user = user
        update_session_auth_hash(request, user)
        messages.success(request, "Your account is ready. Sign in with it anywhere." if guest else "Saved.")
        return redirect("home" if guest else "account")
    return render(request, "people/account.html", {"forms": forms, "guest": guest, "site": Site.load()})


@require_POST
def set_registration(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_superuser:
        raise PermissionDenied("Only the owner can open or close registration.")
    site = Site.load()
    site.open_registration = "open" in request.POST
    site.save(update_fields=["open_registration"])
    messages.success(request, f"Registration is {'open' if site.open_registration else 'closed'}.")
    return redirect("account")
