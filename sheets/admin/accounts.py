"""Accounts, with only the permissions that mean something here."""

from typing import Any, Final

from django import forms
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group, Permission, User
from django.db.models import ManyToManyField, Q
from django.http import HttpRequest

from sheets.account_forms import SignInForm, free_username
from sheets.admin.searching import SearchingAdmin
from sheets.merging import Merging
from sheets.seats import guided_only_by

# A bestiary entry's gear is edited on its page, and has permissions of its own.
_CATALOGS: Final = (
    "armament",
    "technique",
    "condition",
    "item",
    "bestiaryentry",
    "carriedarmament",
    "knowntechnique",
)
_GRANTED: Final = Q(content_type__model__in=_CATALOGS) | Q(codename="add_campaign")


class AdminSignInForm(SignInForm, AdminAuthenticationForm):
    error_messages = {
        **SignInForm.error_messages,
        "invalid_login": "That name and password do not match an admin’s account.",
    }


class NamedAsOnTheSite(forms.ModelForm[User]):
    """The site's own rule for names, in place of Django's narrower one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "username" in self.fields:
            self.fields["username"].help_text = "The name to sign in with. A space is kept as _."

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        return name if name == self.instance.username else free_username(name, self.instance)

    def _get_validation_exclusions(self) -> set[str]:
        return {*super()._get_validation_exclusions(), "username"}  # type: ignore[misc]


class AddAccountForm(NamedAsOnTheSite, AdminUserCreationForm):
    pass


class ChangeAccountForm(Merging, NamedAsOnTheSite, UserChangeForm):  # type: ignore[type-arg]
    pass


admin.site.login_form = AdminSignInForm
admin.site.unregister([Group, User])


@admin.register(User)
class AccountAdmin(SearchingAdmin, auth.UserAdmin):  # type: ignore[type-arg]
    form = ChangeAccountForm
    add_form = AddAccountForm
    list_display = ("username", "first_name", "is_staff", "last_login")
    list_filter = ("is_staff", "is_active")
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "date_joined", "last_login")}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "user_permissions")}),
    )
    readonly_fields = ("date_joined", "last_login")
    filter_horizontal = ()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deleted, counts, permissions, protected = super().get_deleted_objects(objs, request)
        needed = [
            f"The last Guide’s seat in {campaign.name}. Make someone else its Guide, or delete it, first. "
            "To shut an account out meanwhile, untick Active."
            for campaign in guided_only_by(objs)
        ]
        return deleted, counts, permissions, [*protected, *needed]

    def formfield_for_manytomany(
        self, db_field: "ManyToManyField[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> Any:
        granted = Permission.objects.filter(_GRANTED)
        field: Any = db_field.formfield(queryset=granted, widget=forms.CheckboxSelectMultiple, help_text="")
        field.label_from_instance = lambda permission: permission.name
        return field
