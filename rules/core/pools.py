"""Pools and the campaign's own counters, as abilities charge, drain and restore them (A1, A4)."""

from rules.core.ability import Counter
from rules.core.events import secret
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.harm import beyond_harm


def in_play(game: Game, pool: str) -> bool:
    """A pool that this rule set lacks is on no sheet, so it is neither charged nor changed."""
    return pool == "life" or pool in game.rule_set.pools or game.table.rules.counter(pool) is not None


def left(game: Game, fighter: Fighter, pool: str) -> int:
    if counter := game.table.rules.counter(pool):
        return fighter.counted(counter)[0]
    return game.combat.life(fighter)[0] if pool == "life" else fighter.current(pool)


def _count(fighter: Fighter, counter: Counter, by: int) -> int:
    now, most = fighter.counted(counter)
    fighter.set_counter(counter, max(0, min(most, now + by)))
    return abs(fighter.counted(counter)[0] - now)


def drain(game: Game, fighter: Fighter, pool: str, amount: int) -> None:
    if not amount or not in_play(game, pool) or beyond_harm(fighter):
        return
    if pool == "life":
        game.combat.take_life(game, fighter, amount)
        return
    counter = game.table.rules.counter(pool)
    lost = _count(fighter, counter, -amount) if counter else fighter.lose(pool, amount)
    game.say("T10", fighter, " loses ", secret(fighter, f"{lost} "), f"{game.table.rules.name_of(pool)}.")


def restore(game: Game, fighter: Fighter, pool: str, amount: int) -> None:
    if not amount or not in_play(game, pool):
        return
    held_at_zero = fighter.state in ("dying", "stable") and pool in ("life", "guard", "awareness")  # B11
    if beyond_harm(fighter) or held_at_zero:
        game.say("T10", fighter, f" is {fighter.state}, and regains nothing.")
        return
    if counter := game.table.rules.counter(pool):
        gained = _count(fighter, counter, amount)
    else:
        gained = game.combat.heal(fighter, amount) if pool == "life" else fighter.regain(pool, amount)
    game.say("T10", fighter, " regains ", secret(fighter, f"{gained} "), f"{game.table.rules.name_of(pool)}.")
