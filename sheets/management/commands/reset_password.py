from typing import Any

from axes.utils import reset
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from sheets.account_forms import find_account
from sheets.models import new_token


class Command(BaseCommand):
    help = "Give an account a new random password, print it, and sign that account out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="the account's name (default: the owner)")

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        if name is None:
            user = User.objects.filter(is_superuser=True).order_by("pk").first()
            if user is None:
                raise CommandError("There is no owner yet. Start standfast and open the link that it prints.")
        else:
            user = find_account(name) if name.isprintable() else None
            if user is None:
                raise CommandError(f"No account is named {name!r}. A guest comes back by their seat link.")
        password = new_token()
        user.set_password(password)
        user.save(update_fields=["password"])
        reset(username=user.username)
        self.stdout.write(f"Name: {user.first_name or user.username}\nPassword: {password}")
        self.stdout.write("Sign in with these, then choose your own password under Account.")
