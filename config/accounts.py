"""Django's sign-in by name and password, with the account read by a query that is built once."""

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User

from sheets.queries import Lookup

_BY_ID = Lookup(User, "id = %s")


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = _BY_ID.find(user_id)
        return user if user and self.user_can_authenticate(user) else None
