"""The order, and the passing of turns (T1, T2, F4)."""

from rules.core.conditions import expire
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.groups import members, rollers
from rules.core.steps import Step
from rules.core.table import Table


def _had(table: Table, last: str) -> tuple[str, ...]:
    if table.had is not None:
        return table.had
    return tuple(table.order[: table.order.index(last) + 1]) if last in table.order else ()


def note_turns(table: Table) -> None:
    """Before the order changes, write down who has had their turn (F4)."""
    if table.round:
        waiting = (step.after for step in table.stack if isinstance(step, NextTurn))
        table.had = _had(table, table.turn or next(waiting, ""))


def coming(table: Table) -> list[str]:
    """Whose turns follow this one: the rest of this round, then the next."""
    had = _had(table, table.turn)
    return [key for key in table.order if key not in had] + table.order


def roll_order(game: Game, fighters: list[Fighter]) -> None:
    """A group makes one roll (F1)."""
    for fighter in rollers(game.table, fighters):
        with game.apart(fighter.id):
            game.combat.roll_order(game, fighter)


def take_place(game: Game, fighter: Fighter, initiative: int) -> None:
    """Slot a fighter and their group into the order. Ties go to heroes, then to whoever joined first.

    Nobody goes ahead of those whom the Guide placed without a roll.
    """
    table = game.table
    note_turns(table)
    joined: dict[int | str, int] = {}
    for key, one in table.fighters.items():
        joined.setdefault(one.passing.group or key, len(joined))

    def rank(one: Fighter) -> tuple[int, bool, int]:
        return -(one.passing.initiative or 0), one.side != "heroes", joined[one.passing.group or one.id]

    group = [member.id for member in members(table, fighter)]
    for key in group:
        game[key].passing.initiative = initiative
    table.order = [key for key in table.order if key not in group]
    rolled = ((i, game[key]) for i, key in enumerate(table.order) if game[key].passing.initiative is not None)
    behind = (index for index, other in rolled if rank(other) > rank(fighter))
    slot = next(behind, len(table.order))
    table.order[slot:slot] = group


def stalled(game: Game) -> bool:
    """Nobody is active and no roll is owed, so only the Guide can go on."""
    fighters = [game[key] for key in game.table.order]
    return not any(f.active for f in fighters) and not any(
        m.owes_roll(f) for f in fighters for m in game.modules
    )


def end_turn(game: Game) -> None:
    table = game.table
    if table.turn:
        for module in game.heeding["on_turn_end"]:
            module.on_turn_end(game, game[table.turn])
        expire(game, "end", table.turn)
    game.after(NextTurn(table.turn))


class NextTurn(Step, frozen=True, tag="next-turn"):
    after: str = ""  # Empty for the top of the order.

    essential = True

    def run(self, game: Game) -> None:
        table = game.table
        for fighter in table.fighters.values():
            fighter.passing.marks.clear()
        if not table.order:
            table.turn = ""
            return
        had = _had(table, self.after)
        due = next((key for key in table.order if key not in had), "")
        if table.had is not None:
            table.had = (*had, due) if due else None
        if not due or not table.round:
            table.round += 1
            game.say("T2", f"Round {table.round}", kind="round")
        fighter = game[due or table.order[0]]
        table.turn = fighter.id
        table.serial += 1
        fighter.passing.marks, fighter.passing.next_turn = fighter.passing.next_turn, {}
        if fighter.active or any(module.owes_roll(fighter) for module in game.heeding["owes_roll"]):
            game.say("T2", fighter, "’s turn", kind="turn")
        expire(game, "start", fighter.id)
        for module in game.heeding["on_turn_start"]:
            module.on_turn_start(game, fighter)


def settle(game: Game) -> None:
    """Run until the table waits for an answer, for an active fighter, or for the Guide."""
    table = game.table
    while True:
        game.run()
        if table.busy:
            return
        for fighter in table.fighters.values():
            if fighter.passing.modifiers:
                fighter.passing.modifiers = [m for m in fighter.passing.modifiers if not m.declared]
        if not table.fighting or table.exploring:
            return
        if game.patient or (table.turn and game[table.turn].active) or stalled(game):
            return
        end_turn(game)
