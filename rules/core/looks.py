"""What actions, fields, pools and modules tell a screen, so that it need know none of them by name."""

from typing import Final, Literal, NamedTuple

from msgspec import Struct


class Look(Struct, frozen=True):
    """How an action is offered."""

    gist: str = ""  # What it is for, in a sentence.
    key: str = ""  # Its keyboard shortcut.
    urgency: int = 0  # Of the actions that are of use now, the highest above 0 is highlighted.
    seldom: bool = False  # It is seldom what a turn in a fight is for.
    hostile: bool = False  # It is of use only if an active opponent can be its target.
    confirm: bool = False  # One tap never takes it, even with nothing to choose.
    obvious: bool = False  # Its form needs no gist.
    unlisted: bool = False  # It is kept for programs, and other actions do its job on a screen.
    label: str = ""  # What to call it now, if not by its own label.
    icon: str = "circle-dot"  # Its name in the lucide package.


class Style(Struct, frozen=True):
    """How a field is put. It changes nothing about which answers are legal."""

    # "tiles" suit fighters, "rows" and "prose" long notes, and a "counter" numbers. A "line" of one is text.
    shape: Literal["chips", "tiles", "rows", "prose", "counter", "line"] = "chips"
    # The option that starts picked. An "opponent" is an active one, and for choice an Engaged one.
    # An "ally" is the first who is listed.
    preset: Literal["default", "first", "cheapest", "opponent", "ally"] = "default"
    remembered: bool = False  # The last choice is kept, for each fighter and action.
    buttons: bool = False  # In a question, each option answers at once.
    priced: bool = True  # Each option's cost is added to its note.
    minor: bool = False  # It is put away while it has fewer than two options.
    hint: str = ""


ANSWER: Final = Style(buttons=True)
ARMAMENT: Final = Style("line", remembered=True)
EFFECT: Final = Style(preset="cheapest")  # So that confirming never throws a win away.
TARGET: Final = Style("tiles", "opponent", remembered=True)
ALLY: Final = Style("tiles", "ally")
CUSTOM_TECHNIQUE: Final = Style("prose", priced=False)


class PoolLook(NamedTuple):
    """How a pool is shown."""

    tone: str  # Its colour, which no other pool has.
    short: str
    dice: str = ""  # The full name of a pool of dice. Any other pool is a bar.


POOLS: Final = {
    "life": PoolLook("ruby", "Life"),
    "guard": PoolLook("steel", "Grd"),
    "stamina": PoolLook("moss", "Sta"),
    "spirit": PoolLook("violet", "Spi"),
    "awareness": PoolLook("amber", "Awa"),
    "effort": PoolLook("ember", "Eff"),
    "ad": PoolLook("teal", "AD", "Action Dice"),
    "md": PoolLook("orchid", "MD", "Mental Dice"),
}
PLIGHTS: Final = {
    "dying": "Dying: roll to Survive. A Close ally can Bolster the roll.",
    "detached": "Detached: the next turn is a roll to Return.",
    "stable": "Stable: unconscious until a Rest.",
    "down": "Down: out of the fight until a Rest.",
    "subdued": "Subdued: out until the fight ends.",
}


class Term(NamedTuple):
    """One of the game's words, for someone who has not read the rules."""

    name: str
    rule: str
    meaning: str  # A module's may name a house rule, as in {house.hit_from}.
    place: int = 0  # Higher comes later.
