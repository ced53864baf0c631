"""What only a Guide is shown of a table."""

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from msgspec import Struct

from encounters.models import Encounter, Entry
from encounters.read import JournalEntry, LoadedEncounter, Snapshot
from encounters.store.journal import Journal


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


class Agenda(Struct, frozen=True):
    """What can be done between fights. An encounter is its id and name."""

    prepared: tuple[tuple[int, str], ...]
    ended: tuple[int, str] | None
    party: tuple[str, ...]  # The heroes who are not benched.
    ending: SeenStep | None  # The end of the last fight, if nothing has been done between fights since.


def seen_step(entry: JournalEntry | None) -> SeenStep | None:
    return SeenStep(entry.id, entry.label) if entry else None


def backstage_of(snapshot: Snapshot, loaded: LoadedEncounter) -> Backstage:
    tables = (each.encounter for each in (snapshot.camp, *snapshot.fights))
    return Backstage(
        notes=loaded.encounter.notes,
        undo=seen_step(loaded.undo),
        redo=seen_step(loaded.redo),
        tables=tuple((each.pk, each.name, each.status) for each in tables if each.pk != loaded.encounter.pk),
        members=tuple((key, member.name) for key, member in snapshot.members.items()),
    )


def ended_fights(campaign_id: int) -> QuerySet[Encounter]:
    """The last to end comes first."""
    # The last step of an ended fight is its end. An export that was trimmed has only lines in the log.
    entries = Entry.objects.filter(encounter=OuterRef("pk")).order_by("-pk").values("at")
    ended_at = Coalesce(Subquery(entries.filter(status=Entry.Status.DONE)[:1]), Subquery(entries[:1]))
    ended = Encounter.objects.filter(campaign=campaign_id, status="ended")
    return ended.order_by(ended_at.desc(nulls_last=True), "-pk")


def agenda_of(snapshot: Snapshot, heroes: list[str]) -> Agenda:
    encounters = Encounter.objects.filter(campaign=snapshot.campaign).values_list("pk", "name")
    ended = ended_fights(snapshot.campaign.pk).values_list("pk", "name").first()
    end, since = Journal.read(ended[0]).undo if ended else None, snapshot.camp.undo
    return Agenda(
        tuple(encounters.filter(status="prepared").order_by("pk")[:6]),
        ended,
        tuple(key for key in heroes if not snapshot.characters[key].benched),
        seen_step(end) if end and (since is None or since.at < end.at) else None,
    )
