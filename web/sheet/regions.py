"""One fighter's sheet."""

from django.http import Http404

from encounters.visibility import CampaignView, TableView
from encounters.visibility.forces import fled_from, ways_out
from encounters.visibility.turn import Allowance
from web.maps.regions import map_regions
from web.play.called import called_markup
from web.play.kit import kit_regions
from web.play.log import latest_markup, log_regions
from web.play.order import gauges, order_regions
from web.play.turn import actions_markup
from web.posts.regions import raised_region
from web.render_cache import draw, region, url
from web.sheet.belongings import belongings_regions
from web.sheet.calls import other_turns_markup, questions_markup
from web.sheet.conditions import condition_regions
from web.sheet.identity import identity_regions
from web.sheet.scores import score_regions


def sheet_regions(view: TableView, key: str) -> dict[str, str]:
    viewer = view.viewer
    playing = viewer.controls(key) and (viewer.guide or view.seen.status != "paused")
    # A Guide can push through an action that is out of turn.
    offers = view.offers(key, brief=not viewer.guide) if playing else []
    actions = view.actions(key, offers)
    return {
        **view.lasting("self", key, lambda: _self(view, key)),
        **condition_regions(view, key),
        **region("status", "".join((_status(view, key), other_turns_markup(view, key)))),
        **region(
            "now", "".join((actions_markup(view, key, actions), _ways_out(view, key))) if playing else ""
        ),
        **region("ask", questions_markup(view, key), "bottom-sheet"),
        **map_regions(view, key),
        **view.once("sheets", lambda: _shared(view)),
        **kit_regions(view, key, actions),
        **belongings_regions(view, key, offers),
        **raised_region(view),
    }


def _ways_out(view: TableView, key: str) -> str:
    ways = tuple(
        (deed, url("forces", view.campaign, view.seen.encounter, deed.verb)) for deed in ways_out(view, key)
    )
    return draw("sheet/ways_out", ways=ways, fighter=key) if ways else ""


def _self(view: TableView, key: str) -> dict[str, str]:
    return {
        **identity_regions(view, key),
        **region("vitals", draw("play/gauges", gauges=gauges(view.fighter(key))), "gauges"),
        **score_regions(view, key),
    }


def preview_regions(now: CampaignView, key: str) -> dict[str, str]:
    """A hero's sheet as its player sees it."""
    if key not in now.heroes:
        raise Http404
    return sheet_regions(now.sheet(key).as_player(key), key)


def _shared(view: TableView) -> dict[str, str]:
    """What is the same on everyone's sheet."""
    return {
        **region("latest", latest_markup(view), "latest"),
        **region("called", called_markup(view)),
        **order_regions(view.seen, view.campaign),
        **log_regions(view),
    }


def _status(view: TableView, key: str) -> str:
    seen, campaign, controls = view.seen, view.campaign, view.viewer.controls(key)
    mine = controls and view.fighter(key).acting and seen.status == "running"
    allowance = view.allowance(key) if mine else Allowance()
    last, asked = view.take_back, view.is_asked(key)
    at_ease = seen.status == "camp" and controls and not asked
    fled = fled_from(view, key)
    return draw(
        "sheet/status",
        status=seen.status,
        fled=fled and (url("encounter-log", campaign, fled[0]), fled[1]),
        round=seen.round,
        exploring=seen.exploring,
        mine=mine,
        left=allowance.left,
        spent=allowance.spent,
        verdict=seen.verdict,
        acting=seen.sight.name(seen.turn) if seen.turn else "",
        next_up=seen.following == key,
        waiting=seen.waiting if seen.busy or not mine else "",
        asked=asked,
        busy=seen.busy,
        fighter=key,
        serial=seen.serial,
        end_url=url("end-turn", campaign, seen.encounter) if mine else "",
        rest_url=url("rest-hero", campaign, key) if at_ease and not fled else "",
        roll_url=url("roll", campaign, key) if at_ease else "",
        take_back=last and (last.label, url("rewind", campaign, seen.encounter, "take-back", last.id)),
    )
