"""Names and passwords."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import IntegrityError, transaction

from rules.core.limits import MAX_NAME
from sheets.models.fields import one_line

NAME_TAKEN = "Someone already signs in with that name. Choose another."


def username_of(name: str) -> str:
    """People's names have spaces, and Django's usernames may not."""
    return User.normalize_username("_".join(name.split()))


def find_account(name: str) -> User | None:
    """Ignores case, because phones capitalise what is typed."""
    username = username_of(name)
    exact = User.objects.filter(username=username).first()
    return exact or User.objects.filter(username__iexact=username).first()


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
        return account.username if account else username_of(name).lower()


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
        username = username_of(name)
        UnicodeUsernameValidator(message="Use only letters, digits, spaces and . - _ + @")(username)
        if len(username) > MAX_NAME:  # Normalising spells out ligatures.
            raise forms.ValidationError(f"Use at most {MAX_NAME} characters.")
        if User.objects.filter(username__iexact=username).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name

    def apply(self) -> None:
        super().apply()
        self.user.first_name = self.cleaned_data["name"]
        self.user.username = username_of(self.cleaned_data["name"])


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
