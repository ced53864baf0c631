"""What can be typed as a free roll."""

import pytest

from rules.core.notation import MAX_DICE, MAX_SIDES, parse
from rules.core.refusal import Refusal
from tests.fuzzing import rounds, seeded

PIECES = ["d", "d", "D", "+", "+", "-", "−", " ", "0", "1", "2", "6", "20", "41", "101", "d6", "2d8"]
PIECES += ["9" * 5000, "²", "٣", "１", "\n", "\0", "\ud800", "İ", ".", "*", "(", "%", "e", "_"]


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
    assert parse(notation) == meaning


@pytest.mark.parametrize(
    "notation", ["", "7", "d", "0d6", "d1", "d101", "41d6", "40d6+d6", "d6-d4", "2d6 1", "2d6+", "٣d6"]
)
def test_anything_else_is_refused(notation):
    with pytest.raises(Refusal):
        parse(notation)


@rounds(3000, 100_000)
def test_any_text_is_refused_or_gives_dice_that_can_be_rolled(rounds):
    rng, accepted = seeded("dice"), 0
    for _ in range(rounds):
        try:
            dice, _ = parse("".join(rng.choices(PIECES, k=rng.randint(1, 6))))
        except Refusal:
            continue
        accepted += 1
        assert 1 <= len(dice) <= MAX_DICE and 2 <= min(dice) <= max(dice) <= MAX_SIDES
    assert 0 < accepted < rounds
