"""What an import changes, and that an export comes back equal."""

import csv
import io

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from sheets import starter
from sheets.catalog.columns import ARMAMENTS, CATALOGS, TECHNIQUES
from sheets.catalog.exporting import FORMATS, export
from sheets.models import Armament, Character, Technique
from sheets.signals import catalog_importing
from tests.factories import ArmamentFactory, CampaignFactory, TechniqueFactory
from tests.sheets.catalog_files import contents, load, refusal

pytestmark = pytest.mark.django_db

AWKWARD = [
    *("=1+1", "'=1+1", "''-x", "'Tis", "+1 sword", "@home", "#N/A", "007", "1.50", "TRUE", "none", "Total"),
    *('Say "hi", then; go', "刀 🗡", "name", "<b>&amp;", "a_x000D_b", "_x005F_", "Dagger", "Dagger"),
]


@pytest.mark.parametrize("kind", CATALOGS)
@pytest.mark.parametrize("file_format", FORMATS)
def test_a_round_trip_is_equal(kind, file_format):
    catalog = CATALOGS[kind]
    starter.install()
    for name in AWKWARD:
        ArmamentFactory(name=name, durability=0, retired=True, shots=0)
        TechniqueFactory(name=name, text=f"{name}\n\n\t{name}", condition=name, pool="ad", amount=-2)
    TechniqueFactory(unlimited=True, cost_pool="md", cost=2, roll="brace", bonus=-1, edge=1, advantage_die=8)
    before, file = contents(catalog), export(catalog, file_format)
    assert load(file, catalog).summary == f"0 new, 0 changed, {len(before)} unchanged"
    Character.objects.all().delete()
    catalog.model.objects.all().delete()
    load(file, catalog)
    assert contents(catalog) == before


def test_an_export_holds_no_formula_and_no_campaigns_entry():
    ArmamentFactory(name="=1+1")
    ArmamentFactory(campaign=CampaignFactory())
    rows = csv.DictReader(io.StringIO(export(ARMAMENTS, "csv").decode()))
    assert [row["name"] for row in rows] == ["'=1+1"]
    cell = openpyxl.load_workbook(io.BytesIO(export(ARMAMENTS, "xlsx"))).active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_rows_match_by_slug_else_by_name():
    starter.install()
    plan = load("slug,name,damage\naxe,Bearded axe,4\n,HEAVY  mace,5\nknife,Dagger,6\n,Pike,7")
    changed = Armament.objects.filter(slug__in=["axe", "heavy-mace", "dagger", "pike"]).order_by("damage")
    assert [row.name for row in changed] == ["Bearded axe", "Heavy mace", "Dagger", "Pike"]
    assert [row.damage for row in changed] == [4, 5, 6, 7]
    assert "matched dagger by name" in plan.notes[0]


def test_a_missing_column_is_kept_and_an_empty_cell_is_the_default():
    starter.install()
    assert str(load("name,traits\nAxe,").changes[0]) == "traits Hook → empty"
    assert Armament.objects.get(slug="axe").durability == 4


def test_a_range_means_ranged_and_natural_means_no_hands():
    load("name,range,traits\nDart,10 m,\nHorn,,Natural")
    assert [(rules.length, rules.hands) for rules, _ in contents()] == [("ranged", 1), ("medium", 0)]


def test_a_condition_of_the_rules_is_known_however_it_is_spelled():
    load("name,condition\nDaze,No Reactions\nMark,Hunted Down", TECHNIQUES)
    assert [each.condition for each in Technique.objects.all()] == ["no-reactions", "Hunted Down"]


def test_doubtful_matches_are_refused():
    ArmamentFactory.create_batch(2, name="Pike")
    custom = ArmamentFactory(campaign=CampaignFactory())
    assert "Give one of their slugs: pike, pike-2" in refusal("name\nPike")
    assert "Row 3, column “name”: Row 2 is the same entry" in refusal("name\nBill\nbill")
    assert "Row 2 is the same entry" in refusal("slug,name\nbill,Bill\n,Bill")
    assert "belongs to a campaign" in refusal(f"slug,name\n{custom.slug},Mine")


def test_an_import_is_all_or_nothing():
    starter.install()
    before = contents()
    assert len(refusal("name,DR\nPike,3\nAxe,x\nClub,5\nBow,-1").splitlines()) == 2

    def fail(slugs, **kwargs):
        if "club" in slugs:
            raise RuntimeError

    catalog_importing.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            load("name,DR\nPike,3\nAxe,9\nClub,9")
    finally:
        catalog_importing.disconnect(fail)
    assert contents() == before


def test_the_command_previews_imports_and_exports(tmp_path, capsysbinary):
    file = tmp_path / "new.csv"
    file.write_text("name,unlimited\nRally,yes")
    call_command("catalog", "import", str(file), "--kind", "techniques", "--dry-run")
    assert b"New: Rally (rally): unlimited yes" in capsysbinary.readouterr().out
    assert not Technique.objects.exists()
    call_command("catalog", "import", str(file), "--kind", "techniques")
    assert capsysbinary.readouterr().out.endswith(b"1 new, 0 changed, 0 unchanged.\n")
    call_command("catalog", "export", "--kind", "techniques", "--format", "xlsx")
    assert load(capsysbinary.readouterr().out, TECHNIQUES).unchanged == 1
    with pytest.raises(CommandError, match="Nothing was imported"):
        call_command("catalog", "import", str(file))
    with pytest.raises(CommandError, match="No such file"):
        call_command("catalog", "import", str(tmp_path / "missing.csv"))
