"""One seat's view of a campaign. It is the only way from a page to a table."""

from collections.abc import Callable
from functools import cached_property

from django.http import Http404

from encounters.models import Encounter
from encounters.read import Snapshot, snapshot
from encounters.visibility.namesakes import hero_names
from encounters.visibility.sight import Viewer, viewer_of
from encounters.visibility.view import TableView
from rules.core.house import Rules
from sheets.models import Campaign, Character, Member


class CampaignView:
    """Whatever is public here has been filtered. Only this package may read `_snapshot`."""

    def __init__(self, snapshot: Snapshot, viewer: Viewer) -> None:
        self._snapshot = snapshot
        self.viewer = viewer
        self.campaign: Campaign = snapshot.campaign
        self.members: dict[int, Member] = snapshot.members

    def seen_by(self, member: Member | None) -> "CampaignView":
        """The same revision, from another seat."""
        return CampaignView(self._snapshot, viewer_of(self._snapshot, member))

    @property
    def rules(self) -> Rules:
        return self._snapshot.rules

    @cached_property
    def heroes(self) -> dict[str, Character]:
        """The archived too. Every seat may know who the heroes are."""
        return {key: row for key, row in self._snapshot.characters.items() if row.kind == Character.Kind.HERO}

    @property
    def hero_names(self) -> dict[str, str]:
        return hero_names(self._snapshot)

    @property
    def camp(self) -> TableView:
        return TableView(self._snapshot, self._snapshot.camp, self.viewer)

    @property
    def fights(self) -> list[TableView]:
        return [TableView(self._snapshot, fight, self.viewer) for fight in self._snapshot.fights]

    @property
    def current(self) -> TableView:
        """The newest running fight, or else the newest paused one, or else the table between fights."""
        return self._foremost(lambda fight: (fight.status == "running", fight.pk))

    @property
    def on_tv(self) -> TableView:
        """The same, but the Guide's choice comes before the newest."""
        return self._foremost(lambda fight: (fight.status == "running", fight.on_tv, fight.pk))

    def _foremost(self, rank: Callable[[Encounter], tuple[int, ...]]) -> TableView:
        snapshot = self._snapshot
        loaded = max(snapshot.fights, key=lambda fight: rank(fight.encounter), default=snapshot.camp)
        return TableView(snapshot, loaded, self.viewer)

    def sheet(self, fighter: str) -> TableView:
        """The table of a character's sheet. Any member may look at a hero; a foe's is the Guide's."""
        if not (self.viewer.controls(fighter) or fighter in self.heroes) or not (
            view := self.table_of(fighter)
        ).holds(fighter):
            raise Http404
        return view

    def table(self, encounter_id: int) -> TableView:
        return TableView(self._snapshot, self._snapshot.load(encounter_id), self.viewer)

    def table_of(self, fighter: str) -> TableView:
        """Where that character's values are played now."""
        return TableView(self._snapshot, self._snapshot.encounter_of(fighter), self.viewer)


def look(campaign_id: int, member: Member | None = None) -> CampaignView:
    """The campaign as it stands. Without a member, it is what the table view knows."""
    now = snapshot(campaign_id)
    return CampaignView(now, viewer_of(now, member))
