"""These fail when a change would strand what users have stored, or programs that they have written."""

from itertools import pairwise
from typing import get_args

import pytest
from msgspec import defstruct

from encounters.store import formats
from rules.core.scene import Mode
from rules.core.table import RULE_SETS
from tests.upgrades.frozen import QUESTIONS, versions
from tests.upgrades.shapes import api_shape, shape_of, stored_shape

WHAT_TO_DO = """
Add an `Upgrade` in encounters/store/formats.py and a migration with `formats.migration_to`, then run
`python -m scripts.freeze_format`: see docs/upgrades.md. If the current version has never been released,
`python -m scripts.freeze_format --replace` is enough."""


def test_every_version_has_fixtures_and_a_migration_of_its_own():
    found = versions()
    assert [each.version for each in found] == list(range(1, formats.current() + 1)), WHAT_TO_DO
    for old, new in pairwise(found):
        assert set(new.contents["migrations"]) - set(old.contents["migrations"]), WHAT_TO_DO


def test_every_question_rule_set_and_mode_has_a_paused_fight():
    campaigns = versions()[-1].contents["campaigns"]
    fights = [paused for each in campaigns.values() for paused in each]
    missing = QUESTIONS - {paused["question"] for paused in fights}
    assert not missing, f"No fixture is paused at {sorted(missing)}.{WHAT_TO_DO}"
    assert all(campaigns.get(name) for name in RULE_SETS)
    assert {paused["mode"] for paused in fights} == set(get_args(Mode))


def test_the_shape_of_stored_json_is_the_frozen_one():
    then, now = set(versions()[-1].read("shape.txt").decode().splitlines()), set(stored_shape())
    changes = [f"{'+' if line in now else '-'} {line}" for line in sorted(then ^ now)]
    if changes:
        pytest.fail("\n".join(["The shape of stored JSON has changed:", *changes, WHAT_TO_DO]), pytrace=False)


@pytest.mark.parametrize(
    ("field", "tag"),
    [
        (("count", int, 1), "a"),
        (("n", str, 1), "a"),
        (("n", int, 2), "a"),
        (("n", int), "a"),
        (("n", int, 1), "b"),
    ],
    ids=["name", "type", "default", "required", "tag"],
)
def test_the_shape_shows_a_change_deep_inside_but_not_a_class_name(field, tag):
    def shape(name, field, tag):
        return shape_of({"root": defstruct(name, [("inner", list[defstruct(name, [field], tag=tag)])])})

    assert shape("Old", ("n", int, 1), "a") == shape("New", ("n", int, 1), "a") != shape("Old", field, tag)


@pytest.mark.django_db
def test_the_api_has_only_grown(frozen, client):
    then = set(frozen.read("api.txt.gz").decode().splitlines())
    now = set(api_shape(client.get("/api/v1/openapi.json").json()))

    def demands(lines):
        return {line for line in lines if " takes " in line and " is required: " in line}

    assert not then - now - demands(then), "Programs rely on these. Put them back."
    new_demands = {line for line in demands(now - then) if f"{line.partition(' is ')[0]}: object" in then}
    assert not new_demands, "Programs do not send these. Make them optional."
