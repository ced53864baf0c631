"""What a fighter can do now."""

from typing import Final

from msgspec import Struct

from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility import SeenOffer, Viewer, see, seen_offers, view_of
from rules.core import actions, marks
from rules.core.attacks import BARE_HANDS
from rules.core.events import count
from rules.core.fighter import SKILLS
from rules.core.movement import move_left
from rules.core.table import Table
from rules.engine import game_of
from web.play.odds import in_brief
from web.play.order import span
from web.render_cache import draw, url

KEYS: Final = {"melee": "a", "ranged": "s", "move": "m", "take-hold": "t", "load": "l", "break-free": "b"}
_GROUPS: Final = ("attack", "hold", "defend", "move", "other", "gear")
# These are seldom what a turn is for, so they wait behind "More".
_SELDOM: Final = ("forgo", "compel", "maneuver", "stow", "drop", "wield", "sprint", "disengage", "release")
_URGENT: Final = ("survive", "break-free", "stand", "escalate", "melee", "ranged", "load", "pick-up", "move")


class Button(Struct, frozen=True):
    word: str
    label: str
    rule: str
    cost: str
    url: str
    key: str
    instant: bool  # There is nothing to choose, so one tap does it.
    primary: bool = False
    barred: str = ""
    waivable: bool = False
    odds: str = ""


def _threatens(table: Table, fighter: str, offer: SeenOffer) -> bool:
    """Whether it has a target who is an active opponent, if it takes a target at all."""
    side = table.fighters[fighter].side
    aims = [
        table.fighters[o.fighter]
        for f in offer.form.fields
        if f.name == "target"
        for o in f.open
        if o.fighter
    ]
    return offer.word not in ("melee", "ranged", "take-hold", "restrain") or any(
        aim.side != side and aim.active for aim in aims
    )


def _only_allies(offer: SeenOffer, fighter: str) -> bool:
    aims = [o.fighter for field in offer.form.fields if field.name == "target" for o in field.open]
    return bool(aims) and fighter not in aims


def _waivable(table: Table, fighter: str, action: str) -> bool:
    game = game_of(table)
    game.forced = True
    return not actions.offer(game, game[fighter], game.rule_set.actions[action]).barred


def turn_left(table: Table, fighter: str) -> tuple[str, ...]:
    game = game_of(table)
    me = game[fighter]
    left = actions.actions_left(game, me)
    if game.combat.move_price():
        return ("1 action" if left else "Action spent",)
    skills = {marks.skill_uses(skill): skill for skill in SKILLS}
    uses = [
        count(max(0, game.house.proactive_uses - int(spent)), f"{skills[mark].title()} use")
        for mark, spent in me.passing.marks.items()
        if mark in skills
    ]
    return count(left, "Major Action"), *uses, f"Move {span(move_left(game, me))}"


def turn_spent(table: Table, fighter: str) -> bool:
    """Whether it is their turn and they can pay for no further action, so that ending it comes next."""
    game = game_of(table)
    me = game[fighter]
    return table.turn == fighter and bool(
        actions.bars_price(game, me, actions.real_price(game, me, actions.ACTION))
    )


def _likely(table: Table, fighter: str, useful: dict[str, SeenOffer]) -> str:
    """The one action to highlight, if any."""
    urgent = [word for word in _URGENT if word in useful]
    if "survive" not in urgent and turn_spent(table, fighter):
        return ""
    if not table.holders(fighter):
        urgent = [word for word in urgent if word != "break-free"]
    if "melee" in urgent and {"ranged", "load", "pick-up"} & {*urgent}:
        arms = next(field.open for field in useful["melee"].form.fields if field.name == "with")
        if all(arm.word == BARE_HANDS for arm in arms):
            urgent.remove("melee")
    return next(iter(urgent), "")


def actions_markup(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer, fighter: str) -> str:
    table, campaign = loaded.table, snapshot.campaign.pk
    offers = sorted(
        seen_offers(snapshot, loaded, viewer, fighter), key=lambda offer: _GROUPS.index(offer.group)
    )
    may_waive = viewer.guide and table.fighting and not table.stack
    useful = {o.word: o for o in offers if not o.barred and _threatens(table, fighter, o)}
    likely = "" if see(snapshot, loaded, viewer).verdict else _likely(table, fighter, useful)
    buttons = [
        Button(
            offer.word,
            "Free an ally" if offer.word == "break-free" and _only_allies(offer, fighter) else offer.label,
            offer.rule,
            offer.cost,
            url("act", campaign, fighter, offer.word),
            KEYS.get(offer.word, ""),
            instant=not offer.form.real and offer.word in useful and offer.word != "drop",
            primary=offer.word == likely,
            barred=offer.barred,
            waivable=bool(may_waive and offer.barred and _waivable(table, fighter, offer.word)),
            odds=""
            if offer.barred or offer.form.real
            else in_brief(view_of(snapshot, loaded, viewer), fighter, offer.word),
        )
        for offer in offers
    ]
    seldom = _SELDOM if table.fighting else ()
    main = tuple(b for b in buttons if b.word in useful and b.word not in seldom)
    drawn = draw(
        "play/actions",
        main=main,
        more=tuple(b for b in buttons if not b.barred and b not in main),
        barred=tuple(b for b in buttons if b.barred),
        reference=url("reference", campaign),
    )
    # The turn is named outside the template, so that a sheet that only waits is not drawn anew each turn.
    return f"""<div hx-vals='{{"turn": {table.serial}}}'>{drawn}</div>""" if table.fighting else drawn
