"""The card in which the results of a called check gather."""

from encounters.visibility import TableView
from encounters.visibility.checks import called_check
from web.play.cards import markup, named_in, roll_markup
from web.render_cache import draw


def called_markup(view: TableView) -> str:
    if not (called := called_check(view)):
        return ""
    return draw(
        "play/called",
        step=called.step,
        heading=markup(called.heading.parts),
        names=named_in([called.heading]),
        results=tuple(map(roll_markup, called.results)),
        waiting=called.waiting,
        group=markup(called.group.parts) if called.group else "",
    )
