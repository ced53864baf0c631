"""A live screen is a set of regions: whole elements, by id. The page and the socket draw the same ones."""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404

from encounters.visibility import CampaignView
from web.dashboard.regions import dashboard_regions
from web.maps.editing import editor_regions, players_map_regions
from web.sheet.regions import preview_regions, sheet_regions
from web.table_view.regions import table_regions


class Kind(NamedTuple):
    audience: Literal["anyone", "members", "guides"]
    draw: Callable[[CampaignView, int], dict[str, str]]


def _revision(now: CampaignView, key: int) -> dict[str, str]:
    """For a page that fetches its own parts when this changes."""
    return {"revision": f'<i id="revision" hidden>{now.campaign.revision}</i>'}


KINDS: Final = {
    "table": Kind("anyone", lambda now, key: table_regions(now)),
    "revision": Kind("members", _revision),
    "sheet": Kind("members", lambda now, key: sheet_regions(now.sheet(str(key)), str(key))),
    "preview": Kind("guides", lambda now, key: preview_regions(now, str(key))),
    "scene": Kind("guides", lambda now, key: editor_regions(now.table(key))),
    "players-map": Kind("guides", lambda now, key: players_map_regions(now.table(key))),
    "dashboard": Kind("guides", dashboard_regions),
}


def regions(now: CampaignView, kind: str, key: int) -> dict[str, str]:
    """`key` is a character for a sheet, and an encounter for a dashboard (0 follows the current fight)."""
    if kind not in KINDS:
        raise Http404
    audience, draw = KINDS[kind]
    if audience != "anyone" and not now.viewer.member:
        raise Http404
    if audience == "guides" and not now.viewer.guide:
        raise PermissionDenied("Only a Guide of this campaign can see that.")
    return draw(now, key)
