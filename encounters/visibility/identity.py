"""Who a character is, their share of the campaign's own sheet, and what they have asked the Guide for."""

from msgspec import Struct

from encounters.visibility.campaign import CampaignView
from encounters.visibility.view import TableView
from rules.core import advancement
from sheets.models import Character, SheetField
from sheets.models.character import IDENTITY


class SeenCounter(Struct, frozen=True):
    slug: str
    name: str
    left: int
    most: int
    refill: str


class SeenRequest(Struct, frozen=True):
    fighter: str
    name: str
    lines: tuple[tuple[str, int], ...]  # Each change in words, with its price.
    cost: int
    unspent: int
    obstacle: str  # Why it cannot be approved now.
    stamp: str


class SeenIdentity(Struct, frozen=True):
    """It is empty for a foe, except to those who play them."""

    calling: str = ""
    origin: str = ""
    look: str = ""
    background: str = ""
    ideals: str = ""
    bonds: str = ""
    texts: tuple[tuple[str, str, str], ...] = ()  # The slug, name and text of each of the campaign's fields.
    notes: str | None = None  # Only for those who play them.


class Experience(Struct, frozen=True):
    earned: int
    unspent: int


def identity_of(view: TableView, key: str) -> SeenIdentity:
    row, own = view._snapshot.characters.get(key), view.keeps(key)
    if row is None or not (own or (row.kind == Character.Kind.HERO and view.sight.recognises(key))):
        return SeenIdentity()
    fields = (field for field in view._snapshot.sheet_fields if field.kind == SheetField.Kind.TEXT)
    return SeenIdentity(
        **{name: getattr(row, name) for name in IDENTITY},
        texts=tuple((field.slug, field.name, row.texts.get(field.slug, "")) for field in fields),
        notes=row.notes if own else None,
    )


def _knows(view: TableView, key: str) -> bool:
    return view.viewer.controls(key) or view.sight.knows(key)


def counters_of(view: TableView, key: str) -> tuple[SeenCounter, ...]:
    table = view._loaded.table
    return tuple(
        SeenCounter(counter.slug, counter.name, *table.fighters[key].counted(counter), counter.refill)
        for counter in (table.rules.counters if _knows(view, key) else ())
    )


def skills_of(view: TableView, key: str) -> dict[str, int]:
    """Their scores in the campaign's own skills."""
    table = view._loaded.table
    skills = table.rules.skills if _knows(view, key) else ()
    return {skill.slug: table.fighters[key].skills.get(skill.slug, 0) for skill in skills}


def experience_of(view: TableView, key: str) -> Experience | None:
    fighter, row = view._loaded.table.fighters[key], view._snapshot.characters.get(key)
    if not (row and row.kind == Character.Kind.HERO and _knows(view, key)):
        return None
    return Experience(fighter.experience, advancement.unspent(fighter))


def spends_by_request(view: TableView, key: str) -> bool:
    return key in view.viewer.own and view.keeps(key) and view._snapshot.campaign.by_request


def request_of(view: TableView, key: str) -> SeenRequest | None:
    table = view._loaded.table
    fighter = table.fighters[key]
    if not (fighter.request and view.viewer.controls(key)):
        return None
    prices = view._snapshot.campaign.price_list()
    return SeenRequest(
        key,
        view.sight.name(key),
        tuple((advancement.told(c), advancement.price_of(c, fighter.build, prices)) for c in fighter.request),
        advancement.cost_of(fighter, prices),
        advancement.unspent(fighter),
        advancement.obstacle(fighter, table.rules, prices),
        advancement.stamp_of(fighter, prices),
    )


def open_requests(now: CampaignView) -> list[SeenRequest]:
    """Those of the heroes whom the viewer plays, which for a Guide is all of them."""
    fighters = now._snapshot.fighters
    asking = (key for key, row in now.heroes.items() if fighters[key].request and not row.archived)
    return [request for key in asking if (request := request_of(now.table_of(key), key))]
