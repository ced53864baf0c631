"""Django's sessions in the database, read by a query that is built once."""

from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from sheets.queries import Lookup

_BY_KEY = Lookup(Session, "session_key = %s")


# Stored sessions are signed with the class's name, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """A sign-in from format 1 names Django's own backend, which ours stands in for."""
        data = super().load()
        if BACKEND_SESSION_KEY in data:
            data[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
        return data

    def _get_session_from_db(self) -> Session | None:
        session = _BY_KEY.find(self.session_key)
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
