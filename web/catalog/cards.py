"""The cards of a catalog page, as one member may read them."""

from collections.abc import Iterable
from typing import Any, Final, NamedTuple

from rules.sheet import has_exchanges
from sheets.catalog import usage
from sheets.catalog.describe import armament_facts, technique_facts
from sheets.catalog.sentences import sentence_for
from sheets.models import Armament, Character, Condition, Item, Member, rules_of
from sheets.search import labelled_entries
from sheets.text import natural

MAX_USERS: Final = 6


class Card(NamedTuple):
    entry: Any
    label: str
    facts: list[str]
    sentence: str
    used_by: str  # For a Guide only, since it names foes.


def _users(member: Member, kind: str) -> dict[str, list[str]]:
    ours = Character.objects.filter(campaign=member.campaign, archived=False)
    users = usage.entries_naming_conditions(member.campaign) if kind == Condition.kind else {}
    for slug, holders in usage.holders(kind, ours).items():
        users[slug] = [*users.get(slug, ()), *holders.values()]
    return users


def _listed(users: Iterable[str]) -> str:
    names = sorted(set(users), key=natural)
    more = len(names) - MAX_USERS
    return ", ".join(names[:MAX_USERS]) + (f" and {more} more" if more > 0 else "")


def cards(member: Member, kind: str, entries: Iterable[Any]) -> list[Card]:
    rules, users = rules_of(member.campaign), _users(member, kind) if member.is_guide else {}

    def told(entry: Any) -> tuple[list[str], str]:
        if isinstance(entry, Armament):
            return armament_facts(entry.to_rules(), exchanges=has_exchanges(rules)), ""
        if getattr(entry, "built_in", False):
            return technique_facts(entry.to_rules()), ""
        price = [f"{entry.price:,} coin"] if isinstance(entry, Item) and entry.price else []
        return price, sentence_for(member, entry.to_rules(), rules)

    return [
        Card(entry, label, *told(entry), _listed(users.get(entry.slug, ())))
        for entry, label in labelled_entries(entries)
    ]
