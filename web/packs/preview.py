"""A plan for adding a pack, in the words of its preview."""

from typing import Any, Final

from encounters.packs.jobs import Preview
from encounters.packs.planning import Change
from rules.core.house import SETTINGS
from rules.core.prices import PRICE_LABELS
from sheets.text import natural
from web.packs.forms import LABELS

# A heading, what it means, and whether its list starts open.
_FATES: Final = {
    "updated": ("Updated", "You have not edited these. Sheets that have them follow.", True),
    "edited": ("Yours stay", "You have edited these, so the pack’s versions are not taken.", True),
    "removed": ("Stay away", "You retired or removed these.", True),
    "dropped": ("No longer in the pack", "They stay in the campaign, for you to retire or keep.", True),
    "new": ("New", "", True),
    "same": ("Already here", "", False),
}


def context_of(preview: Preview) -> dict[str, Any]:
    groups = []
    for fate, (heading, note, opened) in _FATES.items():
        changes = [change for change in preview.changes if change.fate == fate]
        kinds = [
            (label, [_told(each) for each in changes if each.kind == kind]) for kind, label in LABELS.items()
        ]
        if changes:
            groups.append((heading, len(changes), note, opened, [each for each in kinds if each[1]]))
    settings = [(_label(it.path), _shown(it.was), _shown(it.to), it.edited) for it in preview.settings]
    had, pack = preview.had_version, preview.heading
    return {
        "pack": pack,
        "had": had,
        "older": bool(had) and natural(pack.version) < natural(had),
        "groups": groups,
        "settings": settings,
        "settings_change": any(not each.edited for each in preview.settings),
        "fingerprint": preview.fingerprint,
    }


def _told(change: Change) -> tuple[str, str]:
    return change.name, ", ".join(key.replace("_", " ") for key in change.keys)


def _label(path: str) -> str:
    part, _, name = path.partition(".")
    if part == "house":
        return SETTINGS[name].label if name in SETTINGS else name.replace("_", " ").capitalize()
    return f"Price: {PRICE_LABELS[name]}" if name else {"rules": "Rule set", "control": "Control"}[part]


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_shown(each)}" for key, each in value.items())
    return ", ".join(map(str, value)) or "none" if isinstance(value, list) else str(value)
