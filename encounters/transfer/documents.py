"""The shapes of the two files. A sheet, a state, a plan and a journal's changes are flat records."""

from datetime import date, datetime
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct

from encounters.store.formats import Records
from rules.core import ability, catalog
from rules.core.house import House
from rules.core.prices import Prices
from sheets.models.packs import MAX_BUILDS, MAX_PACKS
from sheets.models.posts import MAX_POSTS
from sheets.models.sheet_fields import MAX_SHEET_FIELDS

# Each is above what the app lets a campaign grow to, which earlier releases did not limit.
MAX_MEMBERS: Final = 10_000
MAX_ENTRIES: Final = 50_000  # In each catalog.
MAX_CHARACTERS: Final = 50_000  # With the foes of every encounter.
MAX_ENCOUNTERS: Final = 10_000
MAX_PICTURES: Final = 50_000

Id = Annotated[int, Meta(ge=1)]
Moment = Annotated[datetime, Meta(tz=True)]


class StrictStruct(Struct, kw_only=True, forbid_unknown_fields=True):
    """A struct that refuses unknown keys, so that a default cannot hide a misspelt one."""


class ArmamentData(catalog.Armament, frozen=True, kw_only=True, forbid_unknown_fields=True):
    shared: bool  # It was the site's, not the campaign's own.
    retired: bool


class TechniqueData(catalog.Technique, frozen=True, kw_only=True, forbid_unknown_fields=True):
    shared: bool
    retired: bool


class ItemData(ability.Item, frozen=True, kw_only=True):
    shared: bool
    retired: bool
    one_off: bool = False


class ConditionData(ability.ConditionEntry, frozen=True, kw_only=True):
    shared: bool
    retired: bool


class FieldData(StrictStruct, kw_only=True):
    """One of the campaign's own sheet fields."""

    slug: str
    kind: str
    name: str
    retired: bool
    maximum: int
    refill: str


class HouseData(House, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Document(StrictStruct, kw_only=True):
    standfast: str
    version: int
    armaments: Annotated[list[ArmamentData], Meta(max_length=MAX_ENTRIES)]
    techniques: Annotated[list[TechniqueData], Meta(max_length=MAX_ENTRIES)]
    items: Annotated[list[ItemData], Meta(max_length=MAX_ENTRIES)] = []
    conditions: Annotated[list[ConditionData], Meta(max_length=MAX_ENTRIES)] = []
    sheet_fields: Annotated[list[FieldData], Meta(max_length=MAX_SHEET_FIELDS)] = []
    portraits: Annotated[list[bytes], Meta(max_length=MAX_PICTURES)]


# The shape of each kind of gear's catalog entries, by its name in `Document` and `IdMapping`.
CATALOGS: Final[dict[str, Any]] = {"armaments": ArmamentData, "techniques": TechniqueData, "items": ItemData}

Entry = ArmamentData | TechniqueData | ItemData | ConditionData


class CharacterData(StrictStruct, kw_only=True):
    kind: Literal["hero", "bestiary", "foe"]
    sheet: Records
    notes: str
    inventory: str
    portrait: int | None  # An index into the file's portraits.
    calling: str = ""
    origin: str = ""
    look: str = ""
    background: str = ""
    ideals: str = ""
    bonds: str = ""
    texts: dict[str, str] = {}


class CharacterDocument(Document, kw_only=True):
    character: CharacterData


class CastData(CharacterData, kw_only=True):
    id: Id
    player: Id | None
    lent_to: Id | None
    benched: bool
    archived: bool
    source: Id | str | None  # What a foe was copied from: by id, or by name if it is in the site's bestiary.


class MemberData(StrictStruct, kw_only=True):
    id: Id
    name: str
    role: str
    typed_dice: bool


class EntryData(StrictStruct, kw_only=True):
    member: Id | None
    label: str
    status: Literal["done", "undone", "dropped", "fixed"]
    rolled: bool
    at: Moment
    events: list[Any]
    changes: Records


class EncounterData(StrictStruct, kw_only=True):
    id: Id
    name: str
    notes: str
    status: Literal["camp", "prepared", "running", "paused", "ended"]
    created: Moment
    appearances: list[Id]
    state: Records
    plan: Records
    journal: list[EntryData]


class BuildData(StrictStruct, kw_only=True):
    id: Id
    table: dict[str, Any]  # As in a pack.


class PackData(StrictStruct, kw_only=True):
    name: str
    version: str
    credit: str
    about: str
    links: dict[
        Literal["field", "armament", "condition", "ability", "item", "build", "foe"],
        dict[str, tuple[str, str]],
    ]
    settings: dict[str, Any]


class PostData(StrictStruct, kw_only=True):
    kind: Literal["entry", "handout", "line"]
    author: Id | None
    date: date
    title: str
    text: str
    shared: bool
    readers: Annotated[list[Id], Meta(max_length=MAX_MEMBERS)]
    picture: int | None  # An index into the file's handouts.


class CampaignDocument(Document, kw_only=True):
    name: str
    rule_set: str
    control: bool
    house: HouseData
    builds_locked: bool
    takes_requests: bool = False
    prices: Prices = Prices()
    show_odds: bool
    exported_by: Id
    trimmed: bool  # To fit the limits, ended encounters have their logs but nothing to undo them with.
    members: Annotated[list[MemberData], Meta(max_length=MAX_MEMBERS)]
    characters: Annotated[list[CastData], Meta(max_length=MAX_CHARACTERS)]
    encounters: Annotated[list[EncounterData], Meta(max_length=MAX_ENCOUNTERS)]
    maps: Annotated[dict[str, bytes], Meta(max_length=MAX_PICTURES)]
    builds: Annotated[list[BuildData], Meta(max_length=MAX_BUILDS)] = []
    packs: Annotated[list[PackData], Meta(max_length=MAX_PACKS)] = []
    posts: Annotated[list[PostData], Meta(max_length=MAX_POSTS)] = []
    handouts: Annotated[list[bytes], Meta(max_length=MAX_POSTS)] = []
    posts_withheld: bool = False  # Other people's private entries were left out.
