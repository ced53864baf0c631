"""Whether a command went through, for a screen that never got its reply."""

from encounters.models import Receipt
from sheets.models import Member


def has_acted(member: Member, command_id: str) -> bool:
    if not (command_id and command_id.isprintable()):
        return False
    return Receipt.objects.filter(campaign=member.campaign_id, command_id=command_id).exists()
