"""`standfast replay`: what passes, what fails, and what it prints."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from rules.replay import command

ROOT = Path(__file__).parents[2]
HEAD = '[[case]]\nname = "Mine"\nrules = "{}"\n'
MELEE = 'who = "ana", do = "melee", target = "bo"'
MISS = f"{MELEE}, dice.ana = [1]"
MOVE = 'who = "ana", do = "move"'


def steps(*each):
    return "steps = [" + ", ".join(f"{{ {step} }}" for step in each) + "]\n"


def felled(name, face):
    return f'who = "guide", do = "harm", target = "{name}", amount = 9, dice.{name} = [{face}]'


@pytest.fixture
def replay(tmp_path, capsys):
    def run(*contents):
        paths = [tmp_path / f"{number}.toml" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            if content is not None:
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return command.main([str(path) for path in paths]), capsys.readouterr().out

    return run


PASSING = {
    "nothing happens": "expect.ana = { ready = 8, x = 0, wields = [], uses.parry = 2, state = 'active' }",
    "lists in any order": 'ana.wields = ["axe", "club"]\nexpect.ana.wields = ["club", "axe"]',
    "numbers beyond a real sheet": "bo.protection = 99\n" + steps(f"{MELEE}, dice.ana = [6]"),
    "words in any order": steps(f'{MELEE}, choose.ana = ["power-attack", "boost 1"], dice.ana = [1, 1]'),
    "a denied word replaces its kind": steps(
        f'{MOVE}, choose.ana = ["to 14"], denied.ana = ["to 15", "difficult 1"]'
    ),
    "a word said twice": steps(
        f'{MELEE}, choose.ana = ["boost 1", "footwork", "to 6", "full-guard", "boost 1"], '
        'choose.bo = ["opportunity"], dice.ana = [1, 1, 1, 1], dice.bo = [1]'
    ),
    "refused for a word": steps(f'{MELEE}, choose.ana = ["boost 1", "steady-aim"], refused = true'),
    "a refusal leaves words and dice": steps(
        'who = "bo", do = "melee", target = "ana", choose.ana = ["clash"], dice.bo = [1], refused = true'
    ),
    "a refusal takes back its grant": steps(
        'who = "bo", do = "shove", target = "ana", contact = true, refused = true',
        'turn = "bo"',
        'who = "bo", do = "shove", target = "ana", refused = true',
    ),
    "a penalty on a defender's Shove": steps(
        'who = "ana", do = "stand-fast", dice.ana = [1]',
        'turn = "bo"',
        'who = "bo", do = "melee", target = "ana", penalty = 2, choose.ana = ["shove"], '
        "dice = { bo = [1], ana = [6] }, expect.bo.guard = 3",
    ),
    "the turn of the fallen passes": steps(felled("ana", 5), 'who = "bo", do = "sprint"'),
    "the next turn owes a roll": steps(
        felled("bo", 1), felled("ana", 5) + ", dice.bo = [5], expect.bo.state = 'stable'"
    ),
    "the fallen do not act": steps(felled("ana", 5), f"{MELEE}, refused = true"),
    "turns stop when all have fallen": steps(
        *(felled(name, 5) for name in ("ana", "bo", "cy", "dax")), 'turn = "bo", refused = true'
    ),
    "no Rest while anyone is detached": steps(felled("bo", 1), 'who = "guide", do = "rest", refused = true'),
    "after the end": steps(
        'who = "guide", do = "end-encounter"',
        f"{MELEE}, refused = true",
        'turn = "bo", refused = true',
        'who = "guide", do = "end-encounter", refused = true',
        'who = "guide", do = "harm", target = "bo", amount = 3',
        'who = "guide", do = "rest", expect.bo.wounded = 1',
        'who = "guide", do = "downtime", expect.bo.wounded = 0',
    ),
}
FAILING = [
    (steps(f"{MISS}, expect.ana.ready = 8"), "step 1: ana.ready: expected 8, got 7"),
    (steps(MISS, MISS) + "expect.bo.engaged = []", 'after step 2: bo.engaged: expected [], got ["ana"]'),
    ("expect.ana.loaded = 0", "expected 0, got false"),
    ("expect.ana.luck = 1", "unknown key ana.luck"),
    ("expect.ana.uses.luck = 1", "unknown key ana.uses.luck"),
    ("expect.eve.life = 1", "eve"),
    ("luck = 1", "luck"),
    ("ana.luck = 1", "luck"),
    ("ana.uses.luck = 1", "unknown technique “luck”"),
    ('ana.wields = ["wand"]', "unknown armament “wand”"),
    ('ana.size = "vast"', "unknown size"),
    ('ana.conditions = ["sad"]', "sad"),
    ("ana.x = nan", "x must be within"),
    ("ana.melee = 100", "melee must be from 0 to 99"),
    ("ana.used = 9", "outside its pool"),
    ("ana.restrained = 2", "nobody is `holding` them"),
    ('ana.holding = ["ana"]', "cannot hold themselves"),
    (steps(f"{MISS}, luck = 1"), "luck"),
    (steps(f"{MISS}, amount = 1"), "go with harm"),
    (steps('turn = "bo", penalty = 2'), "go with a fighter’s action"),
    (steps('who = "ana"'), "either `who` and `do`, or `turn`"),
    (steps('who = "ana", do = "compel", refused = true'), "unknown action “compel”"),
    (steps('who = "guide", do = "melee", refused = true'), "unknown action “melee”"),
    (steps('who = "guide", do = "harm", target = "bo", refused = true'), "needs a `target` and an `amount`"),
    (steps(f'{MELEE}, with = "wand", refused = true'), "unknown armament"),
    (steps(f'{MISS}, denied.bo = ["dodge"]'), "unknown word “dodge”"),
    (steps(f'{MISS}, denied.bo = ["clash"]'), "“clash” to be denied to bo, but it was accepted"),
    (steps(f'{MISS}, choose.bo = ["resist"]'), "left over: bo’s “resist” (It was never offered.)"),
    (steps(f'{MISS}, choose.ana = ["power-attack"]'), "(Power Attack needs a Boost.)"),
    (steps(f"{MELEE}, dice.ana = [1, 2]"), "left over: ana’s dice [2]"),
    (steps(MELEE), "expected ana to roll no more, but X4 needs d6"),
    (steps(f"{MELEE}, dice.ana = [7]"), "A d6 shows 1 to 6"),
    (steps(f"{MELEE}, refused = true"), "expected a refusal, but it went ahead"),
    (steps(f'{MOVE}, choose.ana = ["to 15"]'), "refused: That takes 15 m"),
]


@pytest.mark.parametrize("name", PASSING)
def test_a_case_that_holds_prints_only_the_count(replay, name):
    assert replay(HEAD.format("combined") + PASSING[name]) == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize(("body", "reason"), FAILING, ids=[reason for _, reason in FAILING])
def test_a_case_that_does_not_hold_says_why(replay, body, reason):
    status, out = replay(HEAD.format("combined") + body)
    assert (status, out.splitlines()[-1]) == (1, "0 passed, 1 failed")
    assert "0.toml: Mine\n" in out
    assert reason in out


def test_an_action_that_the_rule_set_lacks_is_refused(replay):
    assert replay(HEAD.format("braces") + steps('who = "ana", do = "sprint", refused = true'))[0] == 0


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "cannot be read"),
        ("", "has no [[case]]"),
        ("[case]", "has no [[case]]"),
        ("case = [1]", "case 1"),
        ("[[case]\n", "line 1"),
        (b"name = '\x81'", "is not TOML"),
        (HEAD.format("chess"), "chess"),
    ],
)
def test_a_bad_file_is_one_failure_and_the_rest_still_play(replay, content, reason):
    status, out = replay(content, HEAD.format("braces") * 2)
    assert (status, out.splitlines()[-1]) == (1, "2 passed, 1 failed")
    assert reason in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_are_read(replay, encoding):
    assert replay(HEAD.format("braces").replace("\n", "\r\n").encode(encoding))[0] == 0


def test_a_fault_in_the_engine_fails_only_its_own_case(replay, monkeypatch):
    monkeypatch.setattr(command, "run_case", lambda case, _: [] if case["rules"] == "braces" else 1 / 0)
    status, out = replay(HEAD.format("combined") + HEAD.format("braces"))
    assert (status, out.splitlines()[-1]) == (1, "1 passed, 1 failed")
    assert "ZeroDivisionError" in out


def test_the_manuals_examples_pass(replay):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/cases.md").read_text("utf-8"), re.DOTALL)
    assert replay(*examples) == (0, "3 passed, 0 failed\n")


def test_the_command_needs_no_data_folder_and_prints_to_any_terminal(tmp_path):
    case = tmp_path / "case.toml"
    case.write_text(HEAD.format("braces") + 'ana.wields = ["wand"]')
    done = subprocess.run(
        [Path(sys.executable).with_name("standfast"), "replay", case],
        env={"STANDFAST_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout.splitlines()[-1], done.stderr) == (1, "0 passed, 1 failed", "")
    assert not (tmp_path / "data").exists()
