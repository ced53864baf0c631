"""What can be typed as a free roll."""

import pytest

from rules.commands.rolls import FreeRoll
from rules.core.notation import MAX_DICE, MAX_SIDES, parse
from rules.core.refusal import Refusal
from tests.fuzzing import rounds, seeded
from tests.rules.fight import Fight

PIECES = ["d", "d", "D", "+", "+", "-", "−", " ", "0", "1", "2", "6", "20", "41", "101", "d6", "2d8"]
PIECES += [
    "9" * 5000,
    "²",
    "٣",
    "１",
    "\n",
    "\0",
    "\ud800",
    "İ",
    ".",
    "*",
    "(",
    "%",
    "e",
    "_",
    "!",
    "kh",
    "#",
]


@pytest.mark.parametrize(
    ("notation", "meaning"),
    [
        ("d20", ((20,), 0)),
        ("2d6+1", ((6, 6), 1)),
        (" 2D6 + d4 − 1 ", ((6, 6, 4), -1)),
        ("3+d8-5", ((8,), -2)),
        ("40d100", ((100,) * 40, 0)),
    ],
)
def test_notation_is_read(notation, meaning):
    assert (parse(notation).dice, parse(notation).bonus) == meaning


@pytest.mark.parametrize(
    "notation", ["", "7", "d", "0d6", "d1", "d101", "41d6", "40d6+d6", "2d6 1", "2d6+", "٣d6"]
)
def test_anything_else_is_refused(notation):
    with pytest.raises(Refusal):
        parse(notation)


@pytest.mark.parametrize(
    ("notation", "throws", "ending"),
    [
        ("d%+1", [(57,)], "= 58"),
        ("4d6kh3", [(3, 1, 6, 3)], "= 12"),
        ("2d20kl1", [(17, 4)], "= 4"),
        ("1d8-1d4", [(1, 3)], "= −2"),
        ("1d20+-1", [(9,)], "= 8"),
        ("3d6!+d4", [(6, 2, 6, 4), (6, 1), (3,)], "= 28"),
        ("2d6+1 Fire damage", [(2, 3)], "= 6 (Fire damage)"),
        ("2d6 # 2nd try", [(2, 3)], "= 5 (2nd try)"),
        ("d10+d%", [(0, 0)], "= 110"),
    ],
)
def test_a_roll_is_totalled_as_written(notation, throws, ending):
    fight = Fight().do(FreeRoll(notation, "ana"))
    for faces in throws:
        fight.roll("ana", *faces)
    assert fight.log().endswith(ending)


@pytest.mark.parametrize(
    ("notation", "named"),
    [
        ("4d6dl1", "4d6dl1"),
        ("2d6*2", "2d6*2"),
        ("4dF", "4dF"),
        ("2d6+str", "str"),
        ("4d6 kh3", "kh3"),
        ("d20 adv", "adv"),
    ],
)
def test_other_notation_is_refused_by_name(notation, named):
    with pytest.raises(Refusal) as refused:
        parse(notation)
    assert f"“{named}” is not understood" in str(refused.value)


def test_a_bonus_cannot_hide_in_a_label():
    with pytest.raises(Refusal, match="after the label"):
        parse("2d6 fire + 3")


def test_a_d6_has_no_face_of_0():
    with pytest.raises(Refusal, match="A d6 shows 1 to 6"):
        Fight().do(FreeRoll("d6", "ana")).roll("ana", 0)


def test_dice_stop_exploding():
    fight = Fight().do(FreeRoll("d2!", "ana"))
    for _ in range(MAX_DICE + 1):
        fight.roll("ana", 2)
    assert fight.log().endswith("= 82")


@rounds(3000, 100_000)
def test_any_text_is_refused_or_gives_dice_that_can_be_rolled(rounds):
    rng, accepted = seeded("dice"), 0
    for _ in range(rounds):
        try:
            dice = parse("".join(rng.choices(PIECES, k=rng.randint(1, 6)))).dice
        except Refusal:
            continue
        accepted += 1
        assert 1 <= len(dice) <= MAX_DICE and 2 <= min(dice) <= max(dice) <= MAX_SIDES
    assert 0 < accepted < rounds
