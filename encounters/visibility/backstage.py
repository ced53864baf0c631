"""What only a Guide is shown of a table."""

from msgspec import Struct

from encounters.models import Encounter
from encounters.read import LoadedEncounter, Logged, Snapshot


class SeenStep(Struct, frozen=True):
    """An entry of the journal that can be undone or redone."""

    id: int
    label: str


class Backstage(Struct, frozen=True, kw_only=True):
    """What stands around the table on the dashboard."""

    notes: str
    undo: SeenStep | None
    redo: SeenStep | None
    tables: tuple[tuple[int, str, str], ...]  # The id, name and status of each other table in play.
    members: tuple[tuple[int, str], ...]
    cancellable: bool  # Whether the action that waits for an answer can be called off.


class Agenda(Struct, frozen=True):
    """What can be done between fights. An encounter is its id and name."""

    prepared: tuple[tuple[int, str], ...]
    ended: tuple[int, str] | None
    party: tuple[str, ...]  # The heroes who are not benched.


def seen_step(entry: Logged | None) -> SeenStep | None:
    return SeenStep(entry.id, entry.label) if entry else None


def backstage_of(snapshot: Snapshot, loaded: LoadedEncounter) -> Backstage:
    table = loaded.table
    tables = (each.encounter for each in (snapshot.camp, *snapshot.fights))
    return Backstage(
        notes=loaded.encounter.notes,
        undo=seen_step(loaded.undo),
        redo=seen_step(loaded.redo),
        tables=tuple((each.pk, each.name, each.status) for each in tables if each.pk != loaded.encounter.pk),
        members=tuple((key, member.name) for key, member in snapshot.members.items()),
        cancellable=bool(table.stack) and not table.stack[-1].essential,
    )


def agenda_of(snapshot: Snapshot, heroes: list[str]) -> Agenda:
    encounters = Encounter.objects.filter(campaign=snapshot.campaign).values_list("pk", "name")
    return Agenda(
        tuple(encounters.filter(status="prepared").order_by("pk")[:6]),
        encounters.filter(status="ended").order_by("-pk").first(),
        tuple(key for key in heroes if not snapshot.characters[key].benched),
    )
