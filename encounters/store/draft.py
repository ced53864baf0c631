"""A change that is being worked out. It runs the rules, and moves heroes between the camp and fights."""

import secrets
from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from encounters.store.records import same_values, untimed
from encounters.store.snapshots import Snapshot, is_hero, shown_heroes
from rules.commands.base import Command
from rules.commands.encounter import Begin, Explore, Leave
from rules.commands.play import Answer
from rules.core.events import Event
from rules.core.fighter import Fighter, Passing
from rules.core.refusal import Refusal
from rules.core.steps import Roll
from rules.core.strands import open_steps
from rules.core.table import Table
from rules.engine import game_of, played
from sheets.models import Character, Member

MAX_ROLLS: Final = 2000


def throw(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Draft:
    """A change in memory, until `saving.save`. Without an `undo_encounter`, the change cannot be undone."""

    def __init__(self, snapshot: Snapshot, member: Member | None) -> None:
        self.snapshot = snapshot
        self.member = member
        self.undo_encounter: int | None = None  # The encounter whose Undo takes it back.
        self.label = ""
        self.rolled = False
        self.made: int | None = None  # The id of a row that it created, for a repeat to find.
        self.tables: dict[int, Table] = {}
        self.events: defaultdict[int, list[Event]] = defaultdict(list)
        self.fighters: dict[str, Fighter] = {}
        self.new_foes: dict[str, Character] = {}  # Foes whose rows were made for this change.
        self.plans: dict[int, Table] = {}
        self.rewound: int | None = None  # The encounter in whose journal a step was undone or redone.

    @property
    def asker(self) -> Member:
        """The member, in a change that has one."""
        assert self.member
        return self.member

    @property
    def camp(self) -> int:
        return self.snapshot.camp.encounter.pk

    @property
    def characters(self) -> dict[str, Character]:
        return self.snapshot.characters | self.new_foes if self.new_foes else self.snapshot.characters

    def table(self, encounter_id: int) -> Table:
        return self.tables.get(encounter_id) or self.snapshot.load(encounter_id).table

    def fighter(self, key: str) -> Fighter:
        return self.fighters.get(key) or self.snapshot.fighters[key]

    def record_as(self, encounter_id: int, label: str) -> None:
        self.undo_encounter, self.label = encounter_id, self.label or label

    def run(self, encounter_id: int, command: Command) -> None:
        """Run a command, then roll for everyone who leaves their dice to the app."""
        if isinstance(command, Begin | Explore):
            self._gather_heroes(encounter_id)
        self._apply(encounter_id, command)
        for _ in range(MAX_ROLLS):
            rolls = (step for step in open_steps(self.table(encounter_id).stack) if isinstance(step, Roll))
            if not (roll := next((step for step in rolls if not self._types_dice(step.fighter)), None)):
                return
            self._apply(encounter_id, self.app_roll(encounter_id, roll))

    def app_roll(self, encounter_id: int, step: Roll) -> Answer:
        table = self.table(encounter_id)
        return Answer(step.fighter, faces=tuple(map(throw, step.dice(game_of(table)))), ticket=step.ticket)

    def withdraw_heroes(self, keys: Iterable[str]) -> None:
        """Take heroes from the camp, or from the fight that they are in."""
        keys = list(keys)
        for loaded in (*self.snapshot.fights, self.snapshot.camp):
            here = self.table(loaded.encounter.pk).fighters
            if leaving := tuple(key for key in keys if key in here):
                self.run(loaded.encounter.pk, Leave(leaving))

    def _types_dice(self, key: str) -> bool:
        members, row = self.snapshot.members, self.characters.get(key)
        roller = members.get(row.lent_to_id or row.player_id or 0) if row and is_hero(row) else None
        roller = roller or members.get(self.snapshot.lent_allies.get(key) or 0)
        if not (roller or self.member):  # The foes are playing on, for whichever Guide set them going.
            return any(member.is_guide and member.typed_dice for member in members.values())
        if self.member and (roller.pk == self.member.pk if roller else self.member.is_guide):
            return self.member.typed_dice
        roller = roller or next((member for member in members.values() if member.is_guide), None)
        return bool(roller and roller.typed_dice)

    def _apply(self, encounter_id: int, command: Command) -> None:
        before = self.table(encounter_id)
        game = played(before, command)
        after, events = game.table, game.events
        self.rolled |= isinstance(command, Answer) and bool(command.faces)
        self.tables[encounter_id] = after
        self.events[encounter_id] += events
        characters = self.characters
        # A press that was made on a hero's turn is for the foes who come next.
        if after.playing == "on" and self._players_turn(after) and not self._players_turn(before):
            after.playing = "between"
        shown = set() if before.fighting else set(shown_heroes(after, characters))
        for key in shown & before.fighters.keys():
            asked = any(key in step.involves() for step in after.stack)
            if asked or not same_values(after.fighters[key], before.fighters[key]):
                raise Refusal("Until the encounter begins, a hero can only be placed here. Use their sheet.")
        self.fighters.update((key, each) for key, each in after.fighters.items() if key not in shown)
        if before.fighting:
            self.fighters.update(game.gone)
            gone = [key for key in before.fighters if not after.fighting or key not in after.fighters]
            self._send_to_camp([key for key in gone if is_hero(characters[key])])

    def _players_turn(self, table: Table) -> bool:
        acting = table.fighters.get(table.turn)
        return bool(acting and acting.active and (acting.lent or is_hero(self.characters[acting.id])))

    def _send_to_camp(self, keys: list[str]) -> None:
        if keys:
            back = {key: untimed(self.fighter(key), Passing()) for key in keys}
            self.fighters.update(back)
            camp = self.table(self.camp)
            everyone = sorted((camp.fighters | back).items(), key=lambda item: int(item[0]))
            self.tables[self.camp] = replace(camp, fighters=dict(everyone))

    def _gather_heroes(self, encounter_id: int) -> None:
        table = self.table(encounter_id)
        if table.phase != "prepared":
            return
        self.plans[encounter_id] = table
        rows = {key: self.characters[key] for key in shown_heroes(table, self.characters)}
        if absent := tuple(key for key, row in rows.items() if row.benched or row.archived):
            self._apply(encounter_id, Leave(absent))
        heroes = [key for key in rows if key not in absent]
        for key in heroes:
            if key not in self.table(self.camp).fighters:
                raise Refusal(
                    f"{rows[key].name} is in another fight. End that one, or take them out of one of the two."
                )
        self.withdraw_heroes(heroes)
