"""What experience buys (T13): the price list, and one line of a request."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

MAX_PRICE: Final = 9999
MAX_CHANGES: Final = 100  # In one request.

Price = Annotated[int, Meta(ge=0, le=MAX_PRICE)]


class Prices(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Experience for each step up."""

    attribute: Price = 10
    skill: Price = 5
    campaign_skill: Price = 3
    life: Price = 4
    armor: Price = 10
    dice: Price = 10
    effort: Price = 5
    movement: Price = 1
    defence: Price = 4
    die: Price = 8
    size: Price = 10
    counter: Price = 4
    technique: Price = 6
    rank: Price = 4
    armament: Price = 0


PRICE_LABELS: Final = {
    "attribute": "An attribute or Vigor, +1",
    "skill": "A fighting skill, +1",
    "campaign_skill": "A campaign skill, +1",
    "life": "Life, +1",
    "armor": "Armor or Protection, +1",
    "dice": "An Action or Mental Die",
    "effort": "Effort, +1",
    "movement": "Movement, +1 m",
    "defence": "A defence, +1",
    "die": "A die, one size up",
    "size": "Any change of size",
    "counter": "A counter’s maximum, +1",
    "technique": "A new ability",
    "rank": "Each further Rank",
    "armament": "An armament",
}


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """One thing asked for. A technique's values are Ranks, and an armament's count those to be gained."""

    kind: Literal["build", "skill", "counter", "technique", "armament"]
    key: Annotated[str, Meta(max_length=200)]  # A field of `Build`, or a slug.
    name: Annotated[str, Meta(max_length=200)]
    was: Annotated[int, Meta(ge=-999, le=999)] | str | bool | None
    to: Annotated[int, Meta(ge=-999, le=999)] | str | bool | None
