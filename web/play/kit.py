"""A fighter's armaments, techniques and numbers."""

from encounters.visibility import TableView
from web.render_cache import draw, url


def kit_markup(view: TableView, key: str) -> str:
    return draw("play/kit", kit=view.kit(key), reference=url("reference", view.campaign))


def kit_in_brief(view: TableView, key: str) -> str:
    """For the Guide, who plays a different fighter every turn."""
    kit = view.kit(key)
    return draw(
        "play/kit_in_brief",
        name=view.sight.name(key),
        arms=kit.arms,
        techniques=kit.techniques,
        reference=url("reference", view.campaign),
    )
