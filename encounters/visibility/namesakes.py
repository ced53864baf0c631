"""Heroes who share a name are told apart by their players."""

from encounters.read import Snapshot
from sheets.models import Character
from sheets.text import told_apart


def hero_names(snapshot: Snapshot) -> dict[str, str]:
    """What each hero is called. An archived hero has no bearing on the name of one in play."""

    def among(heroes: list[Character]) -> dict[str, str]:
        players = {pk: member.name for pk, member in snapshot.members.items()}
        return told_apart((str(row.pk), row.name, players.get(row.player_id or 0, "")) for row in heroes)

    def work_out() -> dict[str, str]:
        rows = (row for row in snapshot.characters.values() if row.kind == Character.Kind.HERO)
        heroes = sorted(rows, key=lambda row: (row.archived, row.pk))
        return among(heroes) | among([row for row in heroes if not row.archived])

    return snapshot.once("hero names", work_out)
