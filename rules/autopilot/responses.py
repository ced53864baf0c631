"""How to meet an attack with Exchanges, by the odds (X5)."""

from typing import Final

from msgspec.structs import replace

from rules.autopilot.blows import defences, stature, swing
from rules.autopilot.chances import Throw, result
from rules.core.attacks import arms_of
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.exchanges.commit import base_cost
from rules.exchanges.exchange import Exchange
from rules.exchanges.techniques import TECHNIQUES

_A_DIE: Final = 0.2  # What it is worth to keep one for the next attack.
_CONTACT: Final = 1.5  # What it is worth to stop a Take hold.


def best_response(game: Game, me: Fighter, exchange: Exchange, arm: str) -> tuple[bool, int]:
    """Whether to Clash, with the armament `arm` if there is one, and how many dice to throw."""
    attack, enemy = exchange.attack, game[exchange.attack.attacker]
    ranged, theirs = attack.armament.ranged, 1 + exchange.attacker.boost
    coming = swing(game, enemy, me, attack.armament, theirs)
    assert isinstance(coming, Throw)
    power = sum(TECHNIQUES[word].strike_rating for word in exchange.attacker.techniques)
    mine, ready = defences(game, me), me.ready - base_cost(game, me) + 1
    a_wound = stature(game, me) / mine[1]

    def loss(dice: int, opens: bool) -> float:
        harm, hit, _ = result(replace(coming, against=dice, margin=coming.margin + power, opens=opens), *mine)
        return (hit * _CONTACT if attack.take_hold else harm * a_wound) + dice * _A_DIE

    most = min(ready, 1 + (me.build.evasion if ranged else me.build.melee))
    ways = [(loss(dice, opens=False), False, dice) for dice in range(max(1, min(most, theirs)), most + 1)]
    if arm:
        dice = min(ready, 1 + (me.build.ranged if ranged else me.build.melee))
        back, pools = swing(game, me, enemy, arms_of(me, ranged)[arm], dice), defences(game, enemy)
        assert isinstance(back, Throw)
        gain = result(replace(back, against=theirs), *pools).harm * stature(game, enemy) / pools[1]
        ways.append((loss(dice, game.house.open_clash) - gain, True, dice))
    return min(ways, default=(0, False, 1))[1:]
