"""A live screen is a set of regions: whole elements, by id. The page and the socket draw the same ones."""

from django.core.exceptions import PermissionDenied
from django.http import Http404

from encounters.visibility import CampaignView
from web.dashboard.regions import dashboard_regions
from web.maps.editing import editor_regions
from web.sheet.regions import preview_regions, sheet_regions
from web.table_view.regions import table_regions


def regions(now: CampaignView, kind: str, key: int) -> dict[str, str]:
    """`key` is a character for a sheet, and an encounter for a dashboard (0 follows the current fight)."""
    if kind == "table":
        return table_regions(now)
    if not now.viewer.member:
        raise Http404
    if kind == "revision":  # For a page that fetches its own parts when this changes.
        return {"revision": f'<i id="revision" hidden>{now.campaign.revision}</i>'}
    if kind == "sheet":
        return sheet_regions(now.sheet(str(key)), str(key))
    if not now.viewer.guide:
        raise PermissionDenied("Only a Guide of this campaign can see that.")
    if kind == "preview":
        return preview_regions(now, str(key))
    if kind == "scene":
        return editor_regions(now.table(key))
    if kind == "dashboard":
        return dashboard_regions(now, key)
    raise Http404
