"""The sheet's attributes, skills and defences."""

from encounters.visibility import TableView
from encounters.visibility.scores import scores_of
from web.render_cache import draw, region


def score_regions(view: TableView, key: str) -> dict[str, str]:
    scores = scores_of(view, key)
    groups = (("Attributes", scores.attributes), ("Skills", scores.skills), ("Defences", scores.defences))
    rolls = view.viewer.controls(key)
    return region(
        "scores",
        draw("sheet/scores", groups=groups, rolls=rolls, campaign=view.campaign, fighter=key),
        "panels",
    )
