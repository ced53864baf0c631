"""One seat's view of one table, which is all that a screen is handed."""

from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility.forms import SeenOffer, SeenQuestion, seen_offer, seen_offers, seen_question
from encounters.visibility.sight import Viewer
from encounters.visibility.table import SeenFighter, see, seen_fighter


class TableView:
    """Whatever is public here has been filtered. Only this package may read `_snapshot` and `_loaded`."""

    def __init__(self, snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer) -> None:
        self._snapshot, self._loaded = snapshot, loaded
        self.viewer = viewer
        self.campaign: int = snapshot.campaign.pk
        self.encounter: int = loaded.encounter.pk
        self.seen = see(snapshot, loaded, viewer)
        self.sight = self.seen.sight

    def as_player(self, fighter: str) -> "TableView":
        """The same table, as the player of this hero has it."""
        own = frozenset([fighter] if self.viewer.controls(fighter) else [])
        return TableView(self._snapshot, self._loaded, Viewer(self.viewer.member, own=own))

    def fighter(self, fighter: str) -> SeenFighter:
        return seen_fighter(self._snapshot, self._loaded, self.viewer, fighter)

    def offers(self, fighter: str) -> list[SeenOffer]:
        return seen_offers(self._snapshot, self._loaded, self.viewer, fighter)

    def offer(self, fighter: str, word: str, *, forced: bool = False) -> SeenOffer:
        return seen_offer(self._snapshot, self._loaded, self.viewer, fighter, word, forced=forced)

    @property
    def question(self) -> SeenQuestion | None:
        return seen_question(self._snapshot, self._loaded, self.viewer)


def view_of(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer) -> TableView:
    return TableView(snapshot, loaded, viewer)
