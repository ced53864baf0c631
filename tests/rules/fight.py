"""A short fight in Python, for what the case format cannot say.

    fight = Fight("braces", ana={"wields": ["club"]})
    fight.act("ana", "melee", "target bo").roll("ana", 7)
    fight.expect(bo={"life": 2})

It starts as a case does, and plays as a real table does: routine questions answer themselves, and the turns
of the fallen pass. Foes are asked like heroes unless `foe_orders` is set.
"""

import msgspec
import pytest
from msgspec.structs import replace

from rules.commands.play import Act, Answer, EndTurn
from rules.commands.sheet import EditSheet, Learn
from rules.core.catalog import Technique
from rules.core.events import Die, Name, Outcome, Secret
from rules.core.house import House
from rules.core.refusal import Refusal
from rules.engine import apply, offers, question
from rules.replay.expect import differences
from rules.replay.schema import Case
from rules.replay.start import start_table
from rules.soundness import faults

ORDERS = (
    *("resist", "shove", "block-with", "break", "hold-on", "bolster"),
    *("melee-response", "ranged-response", "opportunity", "reroll"),
)


class Fight:
    def __init__(self, rules="braces", *, control=False, house=None, foe_orders=False, **starts):
        case = msgspec.convert({"name": "", "rules": rules, "control": control, **starts}, Case)
        self.table = start_table(case)
        self.table.rules = replace(self.table.rules, house=House(**house or {}))
        self.events = []
        for name in () if foe_orders else ("bo", "dax"):
            self[name].orders = dict.fromkeys((*ORDERS, *self[name].techniques), "ask")

    def __getitem__(self, name):
        return self.table.fighters[name]

    def do(self, *commands):
        for command in commands:
            self.table, events = apply(self.table, command)
            self.events += events
            assert not list(faults(self.table))
            question(self.table)  # Whatever is left open can be put into words.
        return self

    def act(self, name, action, *words, forced=False):
        return self.do(Act(name, action, words, forced))

    def say(self, name, *words):
        """Answer a choice. The Guide's name is ""."""
        return self.do(Answer(name, words))

    def roll(self, name, *faces):
        return self.do(Answer(name, faces=faces))

    def turn(self, name):
        """End turns until this fighter's next one has begun."""
        self.do(EndTurn())
        for _ in self.table.order:
            if self.table.turn == name:
                return self
            self.do(EndTurn())
        raise AssertionError(f"{name}’s turn never came")

    def sheet(self, name, **build):
        return self.do(EditSheet(name, build))

    def teach(self, name, slug="knack", rank=2, **effects):
        """Give a custom technique, whose word is "use SLUG"."""
        return self.do(Learn(name, Technique(slug=slug, name=slug.title(), **effects), rank))

    @property
    def asked(self):
        """Who the table waits for and the kind of question, or None."""
        asked = question(self.table)
        return asked and (asked.fighter, asked.kind)

    @property
    def dice(self):
        return question(self.table).dice

    @property
    def choices(self):
        """Every word that the open question offers."""
        return [option.word for field in question(self.table).form.fields for option in field.open]

    def offer(self, name, action):
        return next(offer for offer in offers(self.table, name) if offer.word == action)

    def expect(self, **expected):
        """The keys are those of a case's `expect`."""
        assert not (wrong := list(differences(self.table, expected))), wrong
        return self

    def log(self, secret=()):
        """The log, as read by someone who may not see the numbers of the `secret` fighters."""
        shown = [event for event in self.events if event.owner not in secret]
        return "\n".join("".join(_text(part, secret) for part in event.parts) for event in shown)


def _text(part, secret):
    match part:
        case Secret():
            return part.otherwise if set(part.owners) & set(secret) else part.text
        case Name():
            return part.fighter
        case Die():
            return f"[{part.face}]"
        case Outcome():
            return part.word
    return part


def refused(reason):
    """`with refused("not your turn"): ...`"""
    return pytest.raises(Refusal, match=reason)
