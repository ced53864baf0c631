"""Someone whose every request meets the same world, because what it writes is rolled back."""

import re
from copy import deepcopy

from django.db import connection, transaction
from django.test import Client

from encounters.models import Encounter, Entry
from sheets.models import ApiToken, Armament, Campaign, CarriedArmament, Character, Member, Technique

OWNERS = {
    Campaign: "pk",
    Member: "campaign",
    Character: "campaign",
    Encounter: "campaign",
    Armament: "campaign",
    Technique: "campaign",
    ApiToken: "member__campaign",
    Entry: "encounter__campaign",
    CarriedArmament: "character__campaign",
}
WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "(\w+)"')


def rows_of(campaign):
    return [
        list(model.objects.filter(**{path: campaign.pk}).order_by("pk").values())
        for model, path in OWNERS.items()
    ]


def bytes_of(reply):
    return reply.getvalue().decode(errors="replace") + str(reply.headers)


class Caller:
    def __init__(self, world, role):
        self.role, self.client = role, Client(raise_request_exception=False)
        user = world.users[role]
        if user:
            self.client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        self.bearer = {"Authorization": f"Bearer {world.tokens[user][1]}"} if user in world.tokens else {}
        self.cookies = deepcopy(self.client.cookies)

    def send(self, method, url, data=None, *, htmx=False, then=None):
        """The reply, with `.body` and the tables that it `.wrote`. `then` sees it before the rollback."""
        wrote, options = set(), {"headers": {"HX-Request": "true"} if htmx else {}}
        if url.startswith("/api/"):
            options = {"headers": self.bearer} | ({"content_type": "application/json"} if data else {})

        def note(execute, sql, *args):
            wrote.update(WRITE.findall(sql))
            return execute(sql, *args)

        self.client.cookies = deepcopy(self.cookies)
        with transaction.atomic():
            with connection.execute_wrapper(note):
                reply = getattr(self.client, method)(url, data, **options)
            reply.body = bytes_of(reply)
            reply.wrote = wrote
            if then:
                then(reply)
            transaction.set_rollback(True)
        return reply
