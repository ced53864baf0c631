"""What a fighter can do now."""

from msgspec import Struct

from encounters.visibility import TableView
from encounters.visibility.again import again
from encounters.visibility.turn import SeenAction
from web.play.odds import in_brief
from web.render_cache import draw, url


class Button(Struct, frozen=True):
    word: str
    label: str
    rule: str
    cost: str
    url: str
    key: str
    icon: str
    instant: bool  # There is nothing to choose, so one tap does it.
    primary: bool = False
    barred: str = ""
    waivable: bool = False
    odds: str = ""


def _likely(view: TableView, fighter: str, actions: list[SeenAction]) -> SeenAction | None:
    """The one action to highlight, if any."""
    urgent = [action for action in actions if action.useful and action.look.urgency]
    if not urgent or view.seen.verdict or view.allowance(fighter).spent:
        return None
    return max(urgent, key=lambda action: action.look.urgency)


def _button(view: TableView, fighter: str, action: SeenAction, *, primary: bool) -> Button:
    offer, look = action.offer, action.look
    return Button(
        offer.word,
        look.label or offer.label,
        offer.rule,
        offer.cost,
        url("act", view.campaign, fighter, offer.word),
        look.key,
        look.icon,
        instant=action.useful and not offer.form.real and not look.confirm,
        primary=primary,
        barred=offer.barred,
        waivable=action.waivable,
        odds="" if offer.barred or offer.form.real else in_brief(view, fighter, offer.word),
    )


def actions_markup(view: TableView, fighter: str, actions: list[SeenAction] | None = None) -> str:
    seen, actions = view.seen, view.actions(fighter) if actions is None else actions
    likely = _likely(view, fighter, actions)
    main: list[Button] = []
    more: list[Button] = []
    barred: list[Button] = []
    for action in actions:
        prominent = action.useful and not (action.look.seldom and seen.fighting)
        shelf = barred if action.offer.barred else main if prominent else more
        shelf.append(_button(view, fighter, action, primary=action is likely))
    repeat = again(view, fighter, actions)
    drawn = draw(
        "play/actions",
        again=repeat,
        again_url=repeat and url("act", view.campaign, fighter, repeat.action),
        main=tuple(main),
        more=tuple(more),
        barred=tuple(barred),
        reference=url("reference", view.campaign),
    )
    # Only a tap that acts at once needs the turn, so a sheet that only waits is not sent anew each turn.
    timed = seen.fighting and (seen.turn == fighter or any(button.instant for button in (*main, *more)))
    return f"""<div hx-vals='{{"turn": {seen.serial}}}'>{drawn}</div>""" if timed else drawn
