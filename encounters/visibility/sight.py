"""Who is looking, and what they may know of each fighter."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Final

from msgspec import Struct

from encounters.read import LoadedEncounter, Snapshot
from rules.core.events import GUIDE
from sheets.models import Member

UNSEEN: Final = "Someone unseen"


class Viewer(Struct, frozen=True):
    """The default is the table view: it has no seat, and knows what every player knows."""

    member: int = 0
    guide: bool = False
    own: frozenset[str] = frozenset()  # The heroes that a player plays.

    def controls(self, fighter: str) -> bool:
        return self.guide or fighter in self.own


def viewer_of(snapshot: Snapshot, member: Member | None) -> Viewer:
    if member is None:
        return Viewer()
    if member.is_guide:
        return Viewer(member.pk, guide=True)
    theirs = (key for key, row in snapshot.characters.items() if member.pk in (row.player_id, row.lent_to_id))
    return Viewer(member.pk, own=frozenset(key for key in theirs if snapshot.controls(member, key)))


class Sight:
    """Heroes keep no secrets from each other, so a table has just two sights: the Guides' and everyone's."""

    def __init__(
        self,
        guide: bool,
        cast: tuple[tuple[str, str, str, str], ...],
        gone: frozenset[str] = frozenset(),
        clear: "Sight | None" = None,
    ) -> None:
        self.guide, self._cast, self._gone, self._clear = guide, cast, gone, clear
        self._names = {
            key: name if guide or secrecy != "disguised" else alias or "Someone"
            for key, name, secrecy, alias in cast
            if guide or secrecy != "hidden"
        }
        self._open = {key for key, _, secrecy, _ in cast if secrecy == "full"}
        self._unmasked = {key for key, _, secrecy, _ in cast if secrecy in ("full", "rough")}

    def without(self, fighters: Collection[str]) -> "Sight":
        """With these hidden as well."""
        if self.guide or not fighters:
            return self
        return _sight(
            False, tuple(row for row in self._cast if row[0] not in fighters), self._gone, self.in_log
        )

    @property
    def in_log(self) -> "Sight":
        """For the past, whoever fog hides now. Each event says whom it hid then."""
        return self._clear or self

    @cached_property
    def of_undone(self) -> "Sight":
        """For what was undone, which may be the very arrival of a foe who is not here now."""
        return (
            self if self.guide else Sight(False, tuple(row for row in self._cast if row[0] not in self._gone))
        )

    def recognises(self, fighter: str) -> bool:
        """Whether their looks and armaments may be shown."""
        return self.guide or fighter in self._unmasked

    def sees(self, fighter: str) -> bool:
        return self.guide or fighter in self._names

    def knows(self, owner: str) -> bool:
        """Whether this fighter's numbers may be shown."""
        return self.guide or (owner != GUIDE and owner in self._open)

    def name(self, fighter: str) -> str:
        return self._names.get(fighter, "Someone" if self.guide else UNSEEN)


# Equal sights are one object, so that what was rendered for one is found again.
_sight = lru_cache(maxsize=1024)(Sight)


def sight_of(loaded: LoadedEncounter, viewer: Viewer, hero_names: dict[str, str]) -> Sight:
    # Between fights the only foes at the table are bestiary entries, which are the Guide's business.
    camp = loaded.table.phase == "outside"
    cast = tuple(
        (key, hero_names.get(key, name), "hidden" if camp and side == "foes" else secrecy, alias)
        for key, (name, side, secrecy, alias) in loaded.names.items()
    )
    foes = (key for key, (_, side, _, _) in loaded.names.items() if side == "foes")
    fogged = {key for key, fighter in loaded.table.fighters.items() if fighter.passing.unseen}
    return _sight(viewer.guide, cast, frozenset(foes).difference(loaded.table.fighters)).without(fogged)
