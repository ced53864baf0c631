"""What a fighter can do now."""

from django.utils.safestring import mark_safe
from msgspec import Struct

from encounters.visibility import TableView
from encounters.visibility.again import again
from encounters.visibility.turn import SeenAction
from web.play.odds import in_brief
from web.render_cache import draw, draw_uncached, url


class Button(Struct, frozen=True):
    word: str
    label: str
    cost: str
    url: str
    key: str
    icon: str
    instant: bool  # There is nothing to choose, so one tap does it.
    primary: bool = False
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
        offer.cost,
        url("act", view.campaign, fighter, offer.word),
        look.key,
        look.icon,
        instant=action.useful and not offer.form.real and not look.confirm,
        primary=primary,
        odds="" if offer.form.real else in_brief(view, fighter, offer.word),
    )


def _shelf(buttons: list[Button]) -> str:
    """Each tile is drawn alone, because an action changes few of them."""
    tiles = mark_safe(" ".join(draw("play/tile", button=button) for button in buttons))
    return tiles and draw("play/shelf", tiles=tiles, weighed=tuple(one for one in buttons if one.odds))


def _barred(view: TableView, fighter: str, actions: list[SeenAction]) -> str:
    lines = (
        draw(
            "play/barred",
            label=action.look.label or action.offer.label,
            reference=url("reference", view.campaign),
            rule=action.offer.rule,
            reason=action.offer.barred,
            push=url("act", view.campaign, fighter, action.offer.word) if action.waivable else "",
        )
        for action in actions
    )
    return mark_safe(" ".join(lines))


def actions_markup(view: TableView, fighter: str, actions: list[SeenAction]) -> str:
    seen, likely = view.seen, _likely(view, fighter, actions)
    main: list[Button] = []
    more: list[Button] = []
    barred = [action for action in actions if action.offer.barred]
    for action in (action for action in actions if not action.offer.barred):
        prominent = action.useful and not (action.look.seldom and seen.fighting)
        (main if prominent else more).append(_button(view, fighter, action, primary=action is likely))
    repeat = again(view, fighter, actions)
    drawn = draw_uncached(
        "play/actions",
        again=repeat,
        again_url=repeat and url("act", view.campaign, fighter, repeat.action),
        main=_shelf(main),
        more=_shelf(more),
        more_labels=", ".join(button.label for button in more),
        barred=view.lasting("barred", fighter, lambda: _barred(view, fighter, barred), barred),
    )
    # Only a tap that acts at once needs the turn, so a sheet that only waits is not sent anew each turn.
    timed = seen.fighting and (seen.turn == fighter or any(button.instant for button in (*main, *more)))
    return f"""<div hx-vals='{{"turn": {seen.serial}}}'>{drawn}</div>""" if timed else drawn
