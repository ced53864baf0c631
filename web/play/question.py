"""The question that the table waits on."""

from encounters.visibility import SeenQuestion, TableView
from web.play.cards import markup
from web.play.forms import lay_out
from web.play.odds import question_box
from web.render_cache import draw_uncached


def question_markup(view: TableView, asked: SeenQuestion) -> str:
    """The open question's form. A paused fight shows none."""
    if view.seen.status == "paused":
        return ""
    layout = lay_out(asked.form, view, asked.fighter, asked=True) if asked.form else None
    most = max(asked.dice, default=0)
    return draw_uncached(
        "play/question",
        asked=asked,
        prompt=markup(asked.prompt),
        layout=layout,
        odds=question_box(view, asked, layout),
        faces=tuple(range(1, most + 1)) if most <= 20 else (),
        scores=asked.scores,
        mode=view.seen.scene.mode,
        campaign=view.campaign,
        encounter=view.encounter,
    )
