"""An upgrade adds the new starter content to format 1's database, and changes nothing that is there."""

import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from encounters.starters import starters
from encounters.store import cache
from rules.starter import STARTER
from sheets.models import Armament, Campaign, Character, Condition, Item, Technique, rules_of
from tests.server import Server

TABLES = ("armament", "technique", "character", "carriedarmament", "knowntechnique")
# Before the upgrade, an admin takes the slug of a new ability and the name of a new foe, and deletes things.
MEDDLING = """
    CREATE TEMP TABLE own AS SELECT * FROM sheets_technique WHERE slug = 'parry';
    UPDATE own SET id = 9000, slug = 'needle-and-gut', name = 'Needle and Gut', text = 'Ours.';
    INSERT INTO sheets_technique SELECT * FROM own;
    UPDATE sheets_character SET name = 'Camp sawbones' WHERE name = 'Tavern tough' AND campaign_id IS NULL;
    DELETE FROM sheets_carriedarmament
        WHERE armament_id IN (SELECT id FROM sheets_armament WHERE slug = 'billhook');
    DELETE FROM sheets_armament WHERE slug = 'billhook';
    DELETE FROM sheets_carriedarmament
        WHERE character_id IN (SELECT id FROM sheets_character WHERE name = 'Bilge rat');
    DELETE FROM sheets_character WHERE name = 'Bilge rat';
"""


def rows(database):
    database.row_factory = sqlite3.Row
    return {
        (table, row["id"]): dict(row)
        for table in TABLES
        for row in database.execute(f"SELECT * FROM sheets_{table}")
    }


@pytest.fixture(scope="module")
def upgrade(tmp_path_factory):
    install = Server(tmp_path_factory.mktemp("starter") / "data")
    with zipfile.ZipFile(Path(__file__).parent / "v1" / "backup.zip") as backup:
        file = Path(
            backup.extract(next(n for n in backup.namelist() if n.endswith(".sqlite3")), install.data)
        )
    with closing(sqlite3.connect(file)) as database:
        database.executescript(MEDDLING)
        before = rows(database)
    result = install.command("catalog", "export")
    assert result.returncode == 0, result.stderr
    with closing(sqlite3.connect(file)) as database:
        return install, before, rows(database)


@pytest.fixture
def upgraded(upgrade, django_db_blocker):
    cache.clear()
    with django_db_blocker.unblock(), upgrade[0].database():
        yield
    cache.clear()


def test_every_stored_value_is_as_it_was(upgrade):
    _, before, after = upgrade
    assert len(before) > 100
    assert {key: {name: after[key][name] for name in row} for key, row in before.items()} == before


def test_the_new_entries_are_there(upgraded):
    assert Condition.objects.count() == len(STARTER.conditions) == 8
    assert Item.objects.count() == len(STARTER.items) == 30
    assert (
        Character.objects.get(name="The Kiln Saint")
        .to_fighter()
        .techniques["firing-heat"]
        .technique.guide_only
    )


def test_what_an_admin_deleted_stays_deleted(upgraded):
    assert not Armament.objects.filter(slug="billhook").exists()
    assert not Character.objects.filter(name="Bilge rat").exists()


def test_new_foes_and_builds_get_our_ability_not_the_admins_namesake(upgraded):
    campaign = Campaign.objects.first()
    foe = Character.objects.filter(name="Camp sawbones").last().to_fighter()
    for fighter in (foe, starters(campaign, rules_of(campaign))["mender"].fighter):
        assert "needle-and-gut" not in fighter.techniques
        assert fighter.techniques["needle-and-gut-2"].technique.ability.effects[0].heal == "1d4+1"
    assert Technique.objects.get(slug="needle-and-gut").text == "Ours."
