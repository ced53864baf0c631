"""Whether a command went through, for a screen that never got its reply."""

from typing import Final

from encounters.models import Receipt
from sheets.models import Member
from sheets.queries import Lookup

RECEIPT: Final = Lookup(Receipt, "campaign_id = %s AND command_id = %s")


def has_acted(member: Member, command_id: str) -> bool:
    if not (command_id and command_id.isprintable()):
        return False
    return RECEIPT.find(member.campaign_id, command_id) is not None
