import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from config import cli
from rules.packs.pack import KINDS, MAX_BYTES, BadPack
from rules.packs.reading import read_pack
from rules.packs.tables import table_of
from rules.packs.writing import write_tables
from rules.starter import STARTER

ROOT = Path(__file__).parents[3]
SHIPPED = sorted((ROOT / "rules/packs/shipped").glob("*.toml"))
MANUAL = (ROOT / "docs/packs.md").read_text(encoding="utf-8")


def blocks(language):
    return [textwrap.dedent(each) for each in re.findall(rf"```{language}\n(.*?) *```", MANUAL, re.S)]


FIRST, CASE = blocks("toml")
MARSH = FIRST.replace("mird", "mired") + CASE


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # The command sets it.

    def run(text):
        Path("marsh.toml").write_text(text, encoding="utf-8")
        return cli.main(["pack", "check", "marsh.toml"]), capsys.readouterr().out

    return run


def faults(content):
    with pytest.raises(BadPack) as bad:
        read_pack(content if isinstance(content, bytes) else f'name = "A"\n{content}'.encode(), STARTER)
    return [str(fault) for fault in bad.value.faults]


def test_the_manuals_steps_print_what_it_says(check):
    faulty, sound = (each.partition("\n")[2] for each in blocks("console"))
    assert [check(FIRST), check(MARSH)] == [(1, faulty), (0, sound)]


def test_a_case_that_fails_is_named(check):
    status, said = check(MARSH.replace("harm = 2", "harm = 1"))
    assert status == 1 and "FAILED The light mires" in said and "bo.life: expected 3, got 4" in said


def test_a_case_plays_by_the_packs_settings_and_armaments(check):
    case = """
    [[case]]
    name = "A Rest heals 2"
    ana = { life = 1, wields = ["eel-spear"] }
    steps = [{ who = "guide", do = "rest" }]
    expect.ana = { life = 3, wields = ["eel-spear"] }
    """
    assert check(MARSH + case)[1].endswith("2 passed, 0 failed\n")


def test_the_check_needs_neither_django_nor_a_folder(tmp_path):
    code = "import sys; from config import cli; print(cli.main(sys.argv[1:]), 'django' in sys.modules)"
    command = [sys.executable, "-c", code, "--data", tmp_path / "data", "pack", "check", *SHIPPED]
    assert subprocess.run(command, capture_output=True, cwd=ROOT).stdout.endswith(b"\n0 False\n")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_pack_reads_back_as_it_was_written(path):
    pack = read_pack(path.read_bytes(), STARTER)
    tables = {kind: [table_of(kind, each) for each in pack.entries(kind).values()] for kind in KINDS}
    pack.cases = []
    assert read_pack(write_tables(pack, tables).encode(), STARTER) == pack


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_windows_editors_file_reads_the_same(encoding):
    text = MARSH.replace('"Lives under the causeway."', '"""Café’s\nregular"""')
    saved = text.replace("\n", "\r\n").encode(encoding)
    assert read_pack(saved, STARTER) == read_pack(text.encode(), STARTER)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("version = 1.10", 'key version: Give at most 20 characters between quotes, such as "1.2".'),
        ('rules = "dnd"', "key rules: Give one of braces, combined, exchanges."),
        ("[[foes]]", "key foes: There is no key “foes”. Did you mean “foe”?"),
        ('[foe]\nname = "B"', "key foe: Start each with [[foe]], in two pairs of brackets."),
        ("[house]\nband = 99", "key house.band: Use numbers from 1 to 30."),
        ("[house]\npairs.gard = ['will', 'will']", "key house.pairs: Give a table with guard"),
        ("[prices]\nskill = -1", "key prices.skill: Give a whole number from 0 to 9999."),
        ("[[item]]\nprice = 1", "item number 1, key name: Give a name of 1 to 60 characters."),
        ('[[item]]\nname = "B"\n[[item]]\nname = "b"', "item “b”, key slug: Another item has the slug"),
        ('[[item]]\nname = "B"\ntext = "\\u0007"', "item “B”, key text: Remove the invisible character"),
        ('[[ability]]\nname = "Parry"', "ability “Parry”, key slug: The rules already use “parry”."),
        ('[[field]]\nname = "Guard"', "field “Guard”, key slug: The rules already use “guard”."),
        ('[[armament]]\nname = "B"\nrange = 5', "armament “B”, key range: Only a ranged armament"),
        ('[[foe]]\nname = "B"\nwields = ["ax"]', "foe “B”, key wields: There is no armament “ax”. Did you"),
        ('[[foe]]\nname = "B"\nwields = ["bow", "axe"]', "foe “B”, key wields: These need more than two"),
        ('[[foe]]\nname = "B"\nskills.lore = 1', "foe “B”, key skills: There is no skill field “lore”."),
        ('[[foe]]\nname = "B"\norders.boost = "x"', "foe “B”, key orders.boost: Give one of"),
        ('[[build]]\nname = "B"\nknows.bog-breath = 1', "build “B”, key knows: Players read a starter"),
        ('credit =\xa0"Us"', "The file is not TOML: Invalid value (at line 2, column 9). The line has a no-"),
        ("credit = “Us”", "The file is not TOML: Invalid value (at line 2, column 10). Text goes between"),
    ],
)
def test_a_fault_has_its_entry_key_and_cause(text, fault):
    (found,) = faults(text)
    assert found.startswith(fault)


def test_an_accent_saved_apart_reads_as_one_letter():
    pack = read_pack('name = "A"\n[[item]]\nname = "E\u0301pe\u0301e"'.encode(), STARTER)
    assert list(pack.items) == ["épée"]


def test_a_faulty_entry_does_not_fault_those_that_name_it():
    assert len(faults('[[armament]]\nname = "B"\nhands = 3\n[[foe]]\nname = "C"\nwields = ["b"]')) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"#" * (MAX_BYTES + 1), "at most 4 MB"),
        (b"a = " + b"[" * 14 + b"]" * 14, "nested more than 12 deep"),
        (b"a = " + b"[" * 100_000, "nested more than 12 deep"),
        (b"a" + b".a" * 500_000 + b" = 1", "nested more than 12 deep"),
        (b"a = 0x" + b"f" * 9000, "too large"),
        (b'name = "A"\n' + b"[[item]]\n" * 2001, "at most 2,000"),
        (b" \r\n", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_is_refused(content, cause):
    assert cause in faults(content)[0]
