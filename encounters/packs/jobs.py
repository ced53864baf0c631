"""The work on an uploaded pack. For a large one it runs apart from the server, and returns little."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple, TypeVar

from django.contrib.auth.models import User

from encounters.packs.adding import add_pack, check_room
from encounters.packs.games import start_campaign
from encounters.packs.planning import Change, SettingChange, plan_for
from rules.packs.pack import Pack
from rules.packs.reading import read_pack
from rules.starter import STARTER
from sheets.background import run_apart
from sheets.models import Campaign, Member

QUICKLY_READ: Final = 60_000  # Bytes.

T = TypeVar("T")


class Preview(NamedTuple):
    heading: Pack  # Without its entries.
    had_version: str
    changes: list[Change]
    settings: list[SettingChange]
    fingerprint: str


def run(work: Callable[..., T], content: bytes, *args: Any) -> T:
    return run_apart(work, content, *args) if len(content) > QUICKLY_READ else work(content, *args)


def check(content: bytes) -> None:
    read_pack(content, STARTER)


def preview(content: bytes, guide: Member) -> Preview:
    pack = read_pack(content, STARTER)
    plan = plan_for(guide.campaign, pack)
    check_room(guide.campaign, plan)
    heading = Pack(name=pack.name, version=pack.version, credit=pack.credit, about=pack.about)
    had = plan.before.version if plan.before else ""
    return Preview(heading, had, plan.changes, plan.settings, plan.fingerprint)


def add(content: bytes, guide: Member, previewed: str, take_settings: bool, command_id: str) -> None:
    pack = read_pack(content, STARTER)
    add_pack(guide, pack, previewed=previewed, take_settings=take_settings, command_id=command_id)


def start(content: bytes, user: User, campaign: Campaign, fields: str) -> Campaign:
    return start_campaign(user, campaign, fields, read_pack(content, STARTER) if content else None)
