"""Accounts, with only the permissions that mean something here."""

from typing import Any, Final

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group, Permission, User
from django.db.models import ManyToManyField, Q
from django.http import HttpRequest

from sheets.merging import Merging

# A bestiary entry's gear is edited on its page, and has permissions of its own.
_CATALOGS: Final = ("armament", "technique", "bestiaryentry", "carriedarmament", "knowntechnique")
_GRANTED: Final = Q(content_type__model__in=_CATALOGS) | Q(codename="add_campaign")

admin.site.unregister([Group, User])


class AccountChangeForm(Merging, UserChangeForm):  # type: ignore[type-arg]
    pass


@admin.register(User)
class AccountAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    form = AccountChangeForm
    list_display = ("username", "first_name", "is_staff", "last_login")
    list_filter = ("is_staff", "is_active")
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "date_joined", "last_login")}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "user_permissions")}),
    )
    readonly_fields = ("date_joined", "last_login")
    filter_horizontal = ()

    def formfield_for_manytomany(
        self, db_field: "ManyToManyField[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> Any:
        granted = Permission.objects.filter(_GRANTED)
        field: Any = db_field.formfield(queryset=granted, widget=forms.CheckboxSelectMultiple, help_text="")
        field.label_from_instance = lambda permission: permission.name
        return field
