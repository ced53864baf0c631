"""Standing orders: answers given in advance, so that the table does not wait on routine."""

from typing import Final, NamedTuple

from rules.core.fighter import Fighter

WHEN: Final = (("ask", "Ask me"), ("always", "Always"), ("never", "Never"))
# What a foe does until the Guide says otherwise. For anything not listed here, it is "always".
FOE_ORDERS: Final = {
    "melee-response": "full-guard",
    "ranged-response": "evade",
    "boost": "1",
    "footwork": "never",
    "end-turn": "ask",
}


class Order(NamedTuple):
    key: str
    label: str
    rule: str
    choices: tuple[tuple[str, str], ...] = WHEN


END_TURN: Final = Order(
    "end-turn", "Ending my turn", "T3", (("ask", "I end it"), ("always", "By itself, once no action is left"))
)


def when(used: bool) -> str:
    return "always" if used else "never"


def order_of(fighter: Fighter, key: str) -> str:
    if key in fighter.orders:
        return fighter.orders[key]
    if key == "footwork" and fighter.temperament == "skirmisher":
        return "ask"  # Darting away is what a skirmisher is for, and no standing order can say where to.
    if fighter.from_bestiary and not fighter.lent:
        return FOE_ORDERS.get(key, "always")
    return "0" if key == "boost" else "ask"
