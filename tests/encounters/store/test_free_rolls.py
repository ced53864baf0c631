"""A roll that explodes is several questions, through storage and with the app's dice."""

from rules.commands.play import Answer
from rules.commands.rolls import FreeRoll
from rules.engine import question


def test_undo_returns_to_the_die_that_exploded(party):
    party.change(party.guide, typed_dice=True)
    party.rule(party.camp, FreeRoll("2d10!-d4 fire"))
    party.rule(party.camp, Answer("", faces=(0, 2, 1)))
    party.rule(party.camp, Answer("", faces=(5,)))
    party.undo(party.camp)
    (step,) = party.now.camp.table.stack
    assert (step.sides, step.thrown, step.label) == ((10,), ((10, 2), (1,)), "fire")


def test_the_app_rolls_until_nothing_explodes(party):
    party.rule(party.camp, FreeRoll("40d2!"))
    assert question(party.now.camp.table) is None
