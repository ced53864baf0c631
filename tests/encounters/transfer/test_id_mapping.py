import json
import re

import msgspec.inspect
import pytest

from encounters.store.records import table_records
from encounters.transfer.checking import check_sheet, check_table
from encounters.transfer.id_mapping import FIGHTER_KEYS, IdMapping
from rules.codec import STEPS, to_data
from rules.core.events import Event
from rules.core.table import Table
from sheets.models.records import fighter_records
from tests.rules.random_play import CONFIGURATIONS, random_fight

SEEDS = 3
ID = re.compile(r"\b(?:f[0-5]|n\d+)\b")
# Every other text in a table, a step or an event. None of these holds a fighter's id.
OTHER_TEXTS = {
    *("check", "condition", "cost", "drain", "entry", "harm", "heal", "immune", "pool", "purpose", "push"),
    *("remind", "remove", "restore", "score", "strand", "tag", "technique", "when"),
    *("covered", "explored", "outsider", "revealed"),
    *(
        "action",
        "action_die",
        "image",
        "key",
        "label",
        "length",
        "name",
        "otherwise",
        "parts",
        "roll",
        "rule",
    ),
    *(
        "skill",
        "slug",
        "slugs",
        "spaces",
        "state",
        "techniques",
        "text",
        "traits",
        "vital",
        "ways",
        "word",
        "zones",
    ),
}


def text_fields(kind, name=""):
    if isinstance(kind, msgspec.inspect.StrType):
        yield name
    for field in getattr(kind, "fields", ()):
        if field.name not in ("fighters", "rules"):
            yield from text_fields(field.type, field.name)
    inner = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ()), getattr(kind, "item_type", None)]
    for each in filter(None, inner):
        yield from text_fields(each, name)


def test_a_new_field_of_text_must_be_sorted_into_ids_or_not():
    kinds = msgspec.inspect.multi_type_info([Table, Event, *STEPS])
    assert {name for kind in kinds for name in text_fields(kind)} <= FIGHTER_KEYS | OTHER_TEXTS


@pytest.mark.parametrize("rules", CONFIGURATIONS)
def test_whatever_play_stores_is_accepted_and_has_every_id_changed(rules):
    for seed in range(SEEDS):
        ids = {}
        for turn in random_fight(seed, CONFIGURATIONS[rules], commands=100):
            for key in turn.after.fighters:
                ids.setdefault(key, str(100 + len(ids)))
            id_mapping = IdMapping(ids)
            records, events = (
                id_mapping.table(table_records(turn.after)),
                id_mapping.within(to_data(turn.events)),
            )
            sheets = [
                id_mapping.sheet(to_data(fighter_records(each))) for each in turn.after.fighters.values()
            ]
            assert not ID.search(text := json.dumps([records, events, sheets])) and '"-0"' not in text
            check_table(records, "The table")
        for sheet in sheets:
            check_sheet(sheet, "A sheet")


def test_a_step_follows_its_gear_to_new_slugs():
    id_mapping = IdMapping(armaments={"axe": "axe-c2"}, techniques={"feint": "feint-c2"})
    stack = [{"slugs": ["feint"]}, {"attack": {"key": "axe", "armament": {"slug": "axe"}}}]
    assert id_mapping.table({"stack": stack})["stack"] == [
        {"slugs": ["feint-c2"]},
        {"attack": {"key": "axe", "armament": {"slug": "axe-c2"}}},
    ]


def test_engaged_pairs_stay_in_order_and_marks_follow_their_fighter():
    records = {"engagements": [["1", "2"]], "passing/1": {"marks": {"worked 2": 1, "moved": 2}}}
    assert IdMapping({"1": "9", "2": "10"}).table(records) == {
        "engagements": [["10", "9"]],
        "passing/9": {"marks": {"worked 10": 1, "moved": 2}},
    }
