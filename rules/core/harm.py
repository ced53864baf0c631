"""What follows any harm, whichever module dealt it."""

from rules.core.events import secret
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.holds import set_state
from rules.core.module import Attack


def beyond_harm(fighter: Fighter) -> bool:
    return fighter.state in ("detached", "dead")


def suffer(game: Game, fighter: Fighter, *, lethal: bool) -> None:
    for module in game.heeding["on_harm"]:
        module.on_harm(game, fighter, lethal)
    if not game.combat.life(fighter)[0]:
        fall(game, fighter)


def fall_if_spent(game: Game, fighter: Fighter, had_life: int) -> None:
    """After a number was set by hand, which is not harm."""
    if had_life and not game.combat.life(fighter)[0] and fighter.state in ("active", "subdued", "down"):
        fall(game, fighter)


def fall(game: Game, fighter: Fighter) -> None:
    """Life has run out."""
    if not any(module.on_fall(game, fighter) for module in game.heeding["on_fall"]):
        set_state(game, fighter, "down", "T1")


def lose_guard(game: Game, fighter: Fighter, amount: int, rule: str) -> None:
    if amount and not beyond_harm(fighter):
        fighter.lose("guard", amount)
        if not game.quiet:
            left = secret(fighter, f", leaving {fighter.current('guard')}")
            game.say(rule, fighter, f" loses {amount} Guard", left, ".")


def batter(game: Game, attack: Attack, rule: str) -> None:
    """The armament's guard damage."""
    lose_guard(game, game[attack.target], attack.armament.guard_damage, rule)
