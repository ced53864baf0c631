"""Tables that were made for something else: other headings, other columns and other formats."""

import datetime
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from sheets import starter
from sheets.catalog.columns import ARMAMENTS
from sheets.catalog.forms import ArmamentForm
from sheets.models import Armament
from tests.sheets.catalog_files import load, refusal, workbook

pytestmark = pytest.mark.django_db

FILES = Path(__file__).with_name("files")
EXTRA = "Name,Damage,Price,Weight,Notes\nReed cutter,2,4 marks,1.5,Common on the river\n"
LENIENT = ARMAMENTS.mapped({}, ignore_unknown=True)
REED_CUTTER = [("Reed cutter", 2)]


def damages():
    return list(Armament.objects.values_list("name", "damage"))


@pytest.mark.parametrize("name", ["font-family-34.xlsx", "reed-cutter.xls", "reed-cutter.ods"])
def test_each_kind_of_workbook_is_read(name):
    load((FILES / name).read_bytes())
    assert damages() == REED_CUTTER


@pytest.mark.parametrize(
    "text",
    [
        "Weapon name,Damage\nReed cutter,2",
        "Name of weapon,Weapon Dmg\nReed cutter,2",
        "```csv\nname,damage\nReed cutter,2\n```\n",
        '```json\n[{"name": "Reed cutter", "damage": 2}]\n```\n',
        "| Name | Damage |\n| :--- | ---: |\n| Reed cutter | 2 |\n",
    ],
)
def test_a_table_is_read_as_people_write_it(text):
    load(text)
    assert damages() == REED_CUTTER


@pytest.mark.parametrize(
    "text", [EXTRA, '[{"name":"A","Price":4},{"name":"B","Weight":2},{"name":"C","Notes":"heavy"}]']
)
def test_every_unknown_column_is_named_at_once(text):
    said = refusal(text)
    assert [name for name in ("Price", "Weight", "Notes") if f"“{name}”: unknown" not in said] == []


@pytest.mark.parametrize(
    "data",
    [
        EXTRA,
        ",name,damage\n0,Reed cutter,2",
        '[{"name": "Reed cutter", "damage": 2, "cost": {"marks": 4}}]',
        workbook(A=[["Name", "Damage", "Added", "Price"], ["Reed cutter", 2, datetime.date.max, "#REF!"]]),
    ],
    ids=["csv", "unheaded", "json", "xlsx"],
)
def test_what_an_ignored_column_holds_does_not_matter(data):
    assert load(data, LENIENT).notes[0].startswith("Ignored: ")
    assert damages() == REED_CUTTER


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("name,damage\nReed cutter,1d6+1", "Damage is a flat number"),
        ("name,range\nBow,30/90", "Range is one figure in metres"),
        ("name,range\nBow,80 ft.", "Range is one figure in metres"),
        ("name\n***", "A name needs a letter, digit or pictograph"),
        (workbook(A=[["Name", "DR"], ["Pike", datetime.date.max]]), "Row 2, column B: it holds a date"),
    ],
    ids=range(5),
)
def test_a_value_from_another_game_is_refused_with_ours(data, cause):
    assert cause in refusal(data)


@pytest.mark.parametrize("name", ["Dagger", "Spear"])
def test_a_range_does_not_make_a_melee_entry_ranged(name):
    starter.install()
    (line,) = refusal(f"name,range\n{name},20").splitlines()
    assert line.startswith(f"Row 2, column “range”: “{name}” matched a melee entry")


def test_a_trait_does_not_take_an_entrys_hands():
    load("name,hands\nHorn,2")
    assert "The row matched “Horn”, which keeps its hands" in refusal("name,traits\nHorn,Natural")


def test_a_vital_without_a_cap_gets_the_usual_one():
    load("name,vital,cap\nBill,strength,\nPike,strength,0")
    assert list(Armament.objects.order_by("slug").values_list("cap", flat=True)) == [3, 0]


def test_choosing_a_vital_in_the_form_gives_it_a_cap():
    assert ArmamentForm({"name": "Bill", "length": "long", "vital": "will", "cap": "0"}).save().cap == 3


def run(tmp_path, text, *flags):
    (tmp_path / "arms.csv").write_text(text)
    call_command("catalog", "import", str(tmp_path / "arms.csv"), *flags)


def test_the_command_maps_columns(tmp_path):
    flags = ["--map", "waffe=name", "--map", "Schaden=damage", "--map", "Damage=", "--ignore-unknown"]
    run(tmp_path, "Waffe;Schaden;Damage;Preis\nReed cutter;2;1d6;4", *flags)
    assert damages() == REED_CUTTER


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "or --ignore-unknown"),
        (["--map", "Price"], "takes FROM=TO"),
        (["--map", "Price=coin"], "“coin” is not a column"),
        (["--map", "Prize=cap", "--ignore-unknown"], "no column “prize” to map"),
    ],
)
def test_the_command_says_what_is_wrong_with_a_mapping(tmp_path, flags, cause):
    with pytest.raises(CommandError, match=cause):
        run(tmp_path, EXTRA, *flags)


def test_the_preview_maps_columns(admin_client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    url = reverse("admin:sheets_armament_import")
    file = SimpleUploadedFile("arms.csv", b"Waffe;Schaden;Preis\nReed cutter;2;4")
    asked = admin_client.post(url, {"file": file})
    assert "“Schaden”" in asked.text
    choices = {"mapping": asked.context["token"], "column-0": "name", "column-1": "damage", "column-2": ""}
    admin_client.post(url, {"preview": admin_client.post(url, choices).context["token"]})
    assert damages() == REED_CUTTER


def test_those_on_sheets_get_shots_when_an_armament_becomes_ranged():
    starter.install()
    load("name,length,range,shots\nDagger,ranged,10,4")
    assert set(Armament.objects.get(slug="dagger").uses.values_list("ammo", flat=True)) == {4}


def test_editing_a_ranged_armament_refills_no_quiver():
    starter.install()
    load("name,length,range\nDagger,ranged,10")
    Armament.objects.get(slug="dagger").uses.update(ammo=0)
    load("name,range\nDagger,12")
    assert set(Armament.objects.get(slug="dagger").uses.values_list("ammo", flat=True)) == {0}
