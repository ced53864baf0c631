"""Names and passwords."""

import unicodedata
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction

from rules.core.limits import MAX_NAME
from sheets.merging import Merging
from sheets.models.fields import one_line
from sheets.seats import GUEST_PREFIX

NAME_TAKEN = "Someone already signs in with that name. Choose another."
APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'"))
# With the joiners that Persian and Indic names need. Never a colon, which marks a guest.
PUNCTUATION = ".,-_+@'·・\u200c\u200d"


def username_of(name: str) -> str:
    """One spelling of spaces and apostrophes, which each keyboard types in its own way."""
    return User.normalize_username("_".join(name.translate(APOSTROPHES).split()))


def accounts_named(name: str) -> list[int]:
    """Ignores case, because phones capitalise what is typed. SQLite would do so only for ASCII."""
    wanted = username_of(name).casefold()
    accounts = User.objects.exclude(username__startswith=GUEST_PREFIX).order_by("pk")
    return [
        pk for pk, each in accounts.values_list("pk", "username") if username_of(each).casefold() == wanted
    ]


def find_account(name: str) -> User | None:
    exact = User.objects.filter(username=username_of(name)).first()
    return exact or User.objects.filter(pk__in=accounts_named(name)).order_by("pk").first()


def free_username(name: str, user: User) -> str:
    """The username for `user` to go by this name, or a ValidationError."""
    username = username_of(name)
    if username == user.username and not username.startswith(GUEST_PREFIX):
        return username
    if not all(each in PUNCTUATION or unicodedata.category(each)[0] in "LMN" for each in username):
        raise forms.ValidationError("Use only letters, digits, spaces and ' . , - _ + @")
    if len(username) > MAX_NAME:  # Normalising spells out ligatures.
        raise forms.ValidationError(f"Use at most {MAX_NAME} characters.")
    if set(accounts_named(name)) - {user.pk}:
        raise forms.ValidationError(NAME_TAKEN)
    return username


def password_field(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=200, widget=widget, help_text=help_text)


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"

    def clean_username(self) -> str:
        # One spelling for each account, or each spelling would get its own allowance of wrong guesses.
        name = self.cleaned_data["username"]
        account = find_account(name)
        return account.username if account else username_of(name).casefold()


class UserForm(forms.Form):
    def __init__(self, data: Any = None, *, user: User) -> None:
        super().__init__(data, initial={"name": user.first_name or user.username})
        self.user = user

    def apply(self) -> None:
        """Put the cleaned values on the user."""

    def saved(self) -> bool:
        if not self.is_valid():
            return False
        self.apply()
        try:
            with transaction.atomic():
                self.user.save()
        except IntegrityError:  # Someone took the name after it was checked.
            self.add_error("name", NAME_TAKEN)
        return not self.errors


class NameForm(UserForm):
    name = forms.CharField(
        label="Your name",
        max_length=MAX_NAME,
        validators=[one_line],
        help_text="You sign in with this.",
        widget=forms.TextInput({"autocomplete": "username"}),
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        free_username(name, self.user)
        return name

    def apply(self) -> None:
        super().apply()
        self.user.first_name = self.cleaned_data["name"]
        self.user.username = username_of(self.cleaned_data["name"])


class RenameForm(Merging, NameForm):
    pass


class NewPasswordForm(UserForm):
    password = password_field("Password", "new-password", "At least 8 characters.")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password

    def apply(self) -> None:
        super().apply()
        self.user.set_password(self.cleaned_data["password"])


class AccountForm(NameForm, NewPasswordForm):
    field_order = ["name", "password"]


class ChangePasswordForm(NewPasswordForm):
    current = password_field("Current password", "current-password")
    password = password_field("New password", "new-password", "At least 8 characters.")
    field_order = ["current", "password"]

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError("That is not your current password.")
