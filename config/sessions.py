"""Django's sessions in the database, read by a query that is built once."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from sheets.queries import Lookup

_BY_KEY = Lookup(Session, "session_key = %s")


# Stored sessions are signed with the class's name, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _BY_KEY.find(self.session_key)
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
