"""The autopilot at a live table. It plays only foes, and only when the Guide asks."""

from encounters import write
from encounters.read import LoadedEncounter, snapshot
from rules.autopilot.pilot import next_choice, next_command
from rules.commands.base import Command
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.engine import game_of
from sheets.models import Character, Member


def foes_at(loaded: LoadedEncounter) -> frozenset[str]:
    """By their rows and not their side: a hero who has changed sides is still a player's."""
    return frozenset(key for key, row in loaded.characters.items() if row.kind == Character.Kind.FOE)


def next_up(loaded: LoadedEncounter) -> str:
    """The foe whose choice or action the table waits for, if it waits for one."""
    table = loaded.table
    key = table.turn
    if (step := next_choice(table, foes_at(loaded))) or table.busy:
        key = step.fighter if step else ""
    able = loaded.encounter.status == "running" and key in table.fighters
    return key if able and loaded.characters[key].kind == Character.Kind.FOE else ""


def play(member: Member, encounter_id: int, turn: int, command_id: str) -> None:
    """Play until this turn ends or someone else is asked. It is one step for Undo."""
    foes, begun = foes_at(snapshot(member.campaign_id).load(encounter_id)), False

    def decide(table: Table) -> Command | None:
        nonlocal begun
        command = next_command(game_of(table), foes) if table.serial == turn else None
        if command is None and not begun:
            stale = table.serial != turn
            raise Refusal(
                "That was for a turn that is over." if stale else "The table is not waiting for a foe."
            )
        begun = True
        return command

    write.submit_with(member, encounter_id, decide, command_id, label="Autopilot")
