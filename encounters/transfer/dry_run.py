"""The last check of an import: build each table as the pages will, and play out whatever is under way."""

from typing import Final

from msgspec.structs import replace

from encounters.store.snapshots import LoadedEncounter, Snapshot, shown_heroes
from encounters.transfer.reading import Unreadable
from encounters.visibility import Viewer, see, seen_lines, seen_questions
from rules.commands.play import Answer
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.engine import apply, offers, question
from rules.odds.ahead import odds
from rules.soundness import faults, fighter_faults

MAX_DICE: Final = 200
MAX_ANSWERS: Final = 30
# What the rules raise when a step holds something that no action would have put there.
_NONSENSE: Final = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, AssertionError)


def check_playable(snapshot: Snapshot, loaded: LoadedEncounter) -> None:
    what = f"The encounter “{loaded.encounter.name}”"
    try:
        for fault in _faults(loaded):
            raise Unreadable(f"{what} does not make sense. {fault}")
        for viewer in (Viewer(guide=True), Viewer()):
            sight = see(snapshot, loaded, viewer).sight
            seen_questions(snapshot, loaded, viewer)
            for entry in loaded.log:
                seen_lines(sight, entry.events)
        if loaded.table.turn:
            offers(loaded.table, loaded.table.turn)
        _play_out(loaded.table)
    except (Refusal, StopIteration, *_NONSENSE) as error:
        raise Unreadable(f"{what} is in a state that play cannot go on from.") from error


def _faults(loaded: LoadedEncounter) -> list[str]:
    table = loaded.table.copy()
    for key in shown_heroes(table, loaded.characters):
        # They are only shown here, and may have fallen elsewhere since.
        table.fighters[key] = replace(table.fighters[key], state="active")
    # Nothing refits the foes of an ended encounter when the catalog changes.
    over = table.phase == "ended"
    excused = {fault for each in table.fighters.values() for fault in fighter_faults(each)} if over else ()
    return [fault for fault in faults(table) if fault not in excused]


def _play_out(table: Table) -> None:
    for _ in range(MAX_ANSWERS):
        if not (asked := question(table)):
            return
        if len(asked.dice) > MAX_DICE or min(asked.dice, default=1) < 1:
            raise ValueError("Nobody could roll these dice.")
        odds(table)
        try:
            table = apply(table, Answer(asked.fighter, faces=asked.dice))[0]
        except Refusal:
            return  # The default is not always a legal answer.
