"""Files as people save them: each is read right, or refused with the cause."""

import io
import zipfile

import pytest

from rules.core.catalog import Armament as Rules
from sheets import starter
from sheets.catalog.columns import ARMAMENTS, CATALOGS
from sheets.catalog.exporting import FORMATS, export
from sheets.catalog.importing import plan_import
from sheets.catalog.reading import read_table
from sheets.catalog.table import Refused
from sheets.models import Armament
from tests.fuzzing import damage, rounds, seeded
from tests.sheets.catalog_files import contents, load, refusal, workbook

pytestmark = pytest.mark.django_db

CLEAN = 'name,durability,guard_bonus,traits\nÉpée,4,3,"Hook, Breaking"\nStick,,0,\n'
HEADER, EPEE = ["Name", "DR", "Guard Bonus", "Traits"], ["Épée", 4, "+3", "Hook, Breaking"]
MESSY = {
    "clean": CLEAN,
    "semicolons": "name;DR;guard bonus;traits\r\nÉpée;4,0;+3;Hook, Breaking\r\nStick;;;\r\n",
    "tabs": " NAME \tDurability\tGuard-Bonus\tTraits\rÉpée\t4\t3\tbreaking hook\rStick\t–\t–\t–",
    "sep-line": "sep=;\nname;DR;GuardBonus;traits\nÉpée;4E+00;3;Hook/Breaking\nStick\n",
    "title": "Arms, 2nd ed.\n\n,,,\n" + CLEAN.replace("\nStick", "\n\n,,,\nStick"),
    "padding": ',name, dr, guard_bonus, traits,,\n,Épée , 4, 3, "Hook, Breaking",,\n,Stick,,,,,\n',
    "header-twice": CLEAN + CLEAN.splitlines()[0],
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "json": '[{"Name": "Épée", "DR": 4.0,"guardBonus":"+3","traits":["hook","Breaking"]},{"name":"Stick"}]',
    "xlsx": workbook(Cover=[["Our arms"]], List=[["Arms"], [], HEADER, EPEE, [], ["Stick"]]),
    "xlsx-named-sheet": workbook(Old=[HEADER, ["Club"]], Armaments=[HEADER, EPEE, ["Stick"]]),
}


def repack(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize("name", MESSY)
def test_a_messy_file_reads_like_a_clean_one(name):
    load(MESSY[name])
    assert [rules for rules, _ in contents()] == [
        Rules(slug="epee", name="Épée", durability=4, guard_bonus=3, traits=("breaking", "hook")),
        Rules(slug="stick", name="Stick"),
    ]


@pytest.mark.parametrize("mark", [" ", "\u00a0", "\u202f", "’"])
def test_a_price_may_set_off_its_thousands(mark):
    items = CATALOGS["items"]
    table = read_table(f"name,price\nBarge,1{mark}200".encode(), "items.csv", items)
    assert plan_import(table, items).changes[0].entry.price == 1200


REFUSED = [
    ("name,Durabilty\nPike,3", "Row 1, column “Durabilty”: unknown column. Did you mean “durability”?"),
    ("name,DR,durability\nPike,3,4", "an earlier column already gives this"),
    ("Arms\n\nname,DR\nPike,3\n\nBill,-1", "Row 6, column “DR”: Use a number from 0 to 99."),
    ("name,DR\nPike,2.5", "“2.5” is not a whole number"),
    ("name,hands\nPike,n/a", "“n/a” is not a whole number"),
    ("name,range\nBow,1.000", "could be thousands or a fraction"),
    ("name,DR\nPike," + "9" * 5000, "is not a whole number"),
    ("name,traits\nPike,Hook,Reach", "Row 2, column C: “Reach” has no heading"),
    ("name,traits\nPike,Sharp", "“sharp” is not a trait"),
    ("name,range,traits\nBow,60 m,Loading", "column “loading”: A loading armament needs at least one step"),
    ('name,traits\n"Pike,Hook\nBill,Hook', "Row 2: a cell is far too long, or its quotes do not pair up"),
    ("name,DR\nPike,3\nTotal,3", "looks like a total"),
    ("Bill,3,1\nname,DR,cap\nPike,3,0", "Row 1 looks like an entry, but is above the header"),
    ("name,DR\n,3", "Every row needs a name"),
    ("Pike,3", "No header was found"),
    ("slug,name,text,roll,bonus\n", "has the columns of techniques, not armaments"),
    ("name\nPi\0ke", "NUL"),
    (b"name\n\x81\x8d", "it is not UTF-8, UTF-16, UTF-32 or Windows-1252"),
    ("", "The file is empty"),
    ('[{"name": "Pike", "name": "Bill"}]', "an earlier column already gives this"),
    ('[{"name": "a\\ud800"}]', "U+D800"),
    ('[{"name": {"en": "Pike"}}]', "not a nested value"),
    ('[{"name": ' + "[" * 100_000, "nested too deeply"),
    (b"\xd0\xcf\x11\xe0 and so on", "damaged"),
    (workbook(A=[HEADER, EPEE])[:-50], "damaged"),
    (workbook(A=[HEADER, ["Pike", "=1+2"]]), "Row 2, column B: its formula has no result"),
    (workbook(A=[HEADER, ["#REF!"]]), "Row 2, column A: it holds the error"),
    (workbook(A=[HEADER], B=[HEADER]), "have a name column"),
    ("name\n" + "x" * 5 * 1024 * 1024, "larger than 5 MB"),
    ("name\n" + "Pike\n" * 10_001, "more than 10,000 rows"),
    ("[" + "{}," * 10_000 + "{}]", "more than 10,000 rows"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)
    assert not Armament.objects.exists()


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    data = repack(workbook(A=[HEADER]), lambda xml: xml + b" " * 50 * 1024 * 1024)
    assert "50 MB unpacked" in refusal(data)


@pytest.mark.parametrize("corner", [b"D1000000", b"XFD1048576"])
def test_a_workbook_that_claims_endless_cells_is_refused(corner):
    data = repack(workbook(A=[HEADER, EPEE]), lambda xml: xml.replace(b'r="D2"', b'r="%s"' % corner))
    assert "too many cells" in refusal(data)


def test_a_formula_gives_its_saved_result():
    data = workbook(A=[HEADER, ["Pike", "=1+2"]])
    load(repack(data, lambda xml: xml.replace(b"<v />", b"<v>3</v>").replace(b"<v></v>", b"<v>3</v>")))
    assert Armament.objects.get().durability == 3


def test_a_cell_merged_down_applies_to_each_of_its_rows():
    load(workbook(A=[HEADER, ["Bill", 4], ["Pike"], ["Stick"]], merge="B2:B3"))
    assert [rules.durability for rules, _ in contents()] == [4, 4, None]


def test_what_was_skipped_or_guessed_is_reported():
    notes = load("Arms\nname\nÉpée".encode("cp1252")).notes
    assert ["Windows-1252" in notes[0], "Row 1 is above the header" in notes[1]] == [True, True]


@rounds(25, 150)
@pytest.mark.parametrize("kind", CATALOGS)
@pytest.mark.parametrize("file_format", FORMATS)
def test_damaged_files_never_crash(kind, file_format, rounds):
    starter.install()
    catalog, dice = CATALOGS[kind], seeded(kind, file_format)
    sound = export(catalog, file_format, catalog.entries()[:4])
    refused = 0
    for _ in range(rounds if file_format == "xlsx" else 6 * rounds):
        data = repack(sound, lambda xml: damage(xml, dice)) if file_format == "xlsx" else damage(sound, dice)
        try:
            plan = plan_import(read_table(data, f"file.{file_format}", catalog), catalog)
        except Refused as error:
            refused += bool(str(error).encode())
        else:
            for change in plan.changes:
                change.entry.full_clean()
    assert refused


def test_a_file_of_exactly_the_row_limit_is_read():
    assert len(read_table(b"name\n" + b"Pike\n" * 10_000, "a.csv", ARMAMENTS).rows) == 10_000
