"""Changes to the forces (F1 to F3), by the verbs that pages and the API share."""

from collections.abc import Callable, Sequence
from typing import Final, Literal

from django.core.exceptions import PermissionDenied

from encounters import write
from encounters.read import LoadedEncounter, snapshot
from encounters.store.draft import Draft
from encounters.store.permissions import GUIDE_ONLY, check_open
from encounters.store.snapshots import is_hero
from encounters.store.transaction import member_change
from rules.commands.forces import ChangeSide, Flee, Group, Keep, LiftSurrender, Surrender, Ungroup
from rules.commands.sheet import EditSheet
from rules.core.refusal import Refusal
from sheets.models import Character, Member

Verb = Literal[
    "surrender",
    "lift",
    "flee",
    "ally",
    "foe",
    "group",
    "ungroup",
    "keep",
    "hand-over",
    "boss",
    "minion",
    "breaks",
    "stands",
]
FOR_PLAYERS: Final = ("surrender", "flee")
COMMANDS: Final[dict[str, Callable[[tuple[str, ...]], write.Commands]]] = {
    "surrender": Surrender,
    "lift": LiftSurrender,
    "flee": Flee,
    "ally": lambda keys: ChangeSide(keys, "heroes"),
    "foe": lambda keys: ChangeSide(keys, "foes"),
    "group": Group,
    "ungroup": Ungroup,
    "keep": Keep,
    "hand-over": lambda keys: Keep(keys, kept=False),
    "boss": lambda keys: [EditSheet(key, boss=True) for key in keys],
    "minion": lambda keys: [EditSheet(key, boss=False) for key in keys],
    "breaks": lambda keys: [EditSheet(key, breaks=True) for key in keys],
    "stands": lambda keys: [EditSheet(key, breaks=False) for key in keys],
}


def alike(loaded: LoadedEncounter, key: str) -> list[str]:
    """Everyone on this fighter's side who is a copy of the same bestiary entry."""
    fighters, rows = loaded.table.fighters, loaded.characters
    if key not in fighters or is_hero(rows[key]) or not (source := rows[key].source_id):
        return [key]
    return [
        k for k, each in fighters.items() if (each.side, rows[k].source_id) == (fighters[key].side, source)
    ]


def carry_out(
    member: Member, encounter_id: int, verb: str, keys: Sequence[str], command_id: str = ""
) -> None:
    """To group one fighter is to group all who are alike."""
    if not (member.is_guide or verb in FOR_PLAYERS):
        raise PermissionDenied(GUIDE_ONLY)
    if verb not in COMMANDS:
        raise Refusal(f"Choose one of: {', '.join(COMMANDS)}.")
    if not keys:
        raise Refusal("Pick at least one fighter.")
    if verb == "group" and len(keys) == 1:
        keys = alike(snapshot(member.campaign_id).load(encounter_id), keys[0])
    write.submit(member, encounter_id, COMMANDS[verb](tuple(keys)), command_id)


def lend(member: Member, encounter_id: int, key: str, player_id: int | None, command_id: str = "") -> None:
    """Without a player, the Guide takes the ally back. Like any change of seat, it is not for Undo."""

    def work(draft: Draft) -> None:
        fighter = draft.table(encounter_id).fighters.get(key)
        check_open(draft, encounter_id)
        if encounter_id == draft.camp or fighter is None or is_hero(draft.characters[key]):
            raise Refusal("Pick an ally who is at this table.")
        if player_id is not None:
            if fighter.side != "heroes":
                raise Refusal("Only an ally can be lent. Bring them to the heroes’ side first.")
            if (player := draft.snapshot.members.get(player_id)) is None or player.is_guide:
                raise Refusal("That player is not in this campaign.")
        Character.objects.filter(pk=key).update(lent_to=player_id)

    member_change(member, work, command_id, guide_only=True)
