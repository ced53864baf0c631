"""Campaigns to measure: a Guide, five players, and a fight under the Combined rules."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from random import Random
from typing import Final
from unittest.mock import patch

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from msgspec.structs import replace

from bench.client import Party, Seat
from encounters import lifecycle
from encounters.models import Entry, Receipt
from encounters.store import foes, rows
from encounters.store.transaction import system_change
from rules.commands.base import Command
from rules.commands.encounter import Begin, Join
from rules.commands.rulings import Put
from rules.commands.scene import Paint, Resize, SetMode
from rules.core.scene import SPACE
from sheets.models import Campaign, Character, Member
from sheets.starter.bestiary import FOES
from sheets.starter.builds import BUILDS
from tests.server import Server

PLAYERS: Final = 5
_FOES: Final = ("raider", "toll-guard", "poacher", "debt-catcher", "moor-hound", "raider", "wall-arbalist")


@contextmanager
def seeding(server: Server) -> Iterator[None]:
    with server.database():
        connection.cursor().execute("PRAGMA synchronous=OFF")  # For this connection, not the server's.
        yield


def _session(user: User) -> str:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return str(session.session_key)


def _member(campaign: Campaign, name: str, role: str) -> Member:
    user = User.objects.create_user(secrets.token_hex(8))
    return Member.objects.create(campaign=campaign, user=user, name=name, role=role)


def party(seed: int, heroes: int = 5, enemies: int = 7, *, mapped: bool = False, begun: bool = True) -> Party:
    """The seed decides the names and the order. No two seeds share a name, so they share no rendering."""
    campaign = Campaign.objects.create(name=f"Table {seed}", rule_set="combined")
    guide = _member(campaign, f"Guide {seed}", "guide")
    players = [_member(campaign, f"Player {seed}.{n}", "player") for n in range(min(PLAYERS, heroes))]
    builds = islice(cycle(BUILDS.values()), heroes)
    cast = rows.create(
        campaign,
        [replace(build.fighter, name=f"Hero {seed}.{n}") for n, build in enumerate(builds)],
        [{"player": players[n] if n < len(players) else None} for n in range(heroes)],
    )
    encounter = lifecycle.create_encounter(guide, "The fight").pk
    bestiary = {row.name: row for row in Character.objects.bestiary_for(None)}
    models = [FOES[slug].fighter for slug in islice(cycle(_FOES), enemies)]
    dice = Random(seed)
    with (
        patch("encounters.store.draft.throw", lambda sides: dice.randint(1, sides)),
        system_change(campaign.pk) as draft,
    ):
        draft.snapshot.load(encounter)
        named = [replace(model, name=f"{model.name} {seed}.{n}") for n, model in enumerate(models)]
        others = foes.create_foes(draft, named, [bestiary[model.name] for model in models])
        commands: list[Command] = [Join((*map(draft.fighter, cast), *others))]
        if mapped:
            commands += _map(list(cast), [foe.id for foe in others])
        else:
            commands += [Put(foe.id, 12 if foe.temperament == "archer" else 2) for foe in others]
        for command in [*commands, Begin()] if begun else commands:
            draft.run(encounter, command)
    seats = zip(["", *cast], [guide, *players], strict=False)
    return Party(campaign.pk, encounter, [Seat(hero, _session(member.user)) for hero, member in seats])


def _map(heroes: list[str], enemies: list[str]) -> Iterator[Command]:
    yield SetMode("tactical")
    yield Resize(20, 14)
    yield Paint(tuple((x, y) for x in (9, 10) for y in (0, 1, 2, 11, 12, 13)), "blocked")
    yield Paint(tuple((x, y) for x in (9, 10) for y in (3, 4, 9, 10)), "difficult")
    for column, side in ((7, heroes), (12, enemies)):
        yield from (Put(key, column * SPACE, (4 + row) * SPACE) for row, key in enumerate(side))


def lengthen_journal(party: Party, like: Party, entries: int) -> None:
    """Fill a journal with copies of another table's steps, and their receipts. Undo never reaches them."""
    steps = list(Entry.objects.filter(encounter=like.encounter, status="done"))
    Entry.objects.bulk_create(
        Entry(encounter_id=party.encounter, label=step.label, events=step.events, changes=step.changes)
        for step in islice(cycle(steps), entries)
    )
    Receipt.objects.bulk_create(
        Receipt(campaign_id=party.campaign, command_id=secrets.token_hex(10)) for _ in range(entries)
    )
    lifecycle.touch(party.campaign)
