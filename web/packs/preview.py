"""A plan for adding a pack, in the words of its preview."""

from collections.abc import Iterator
from typing import Any, Final

from encounters.packs.jobs import Preview
from encounters.packs.planning import Change, SettingChange
from rules.core.house import SETTINGS
from rules.core.prices import PRICE_LABELS
from rules.reference.text import value_text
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
    settings = [row for change in preview.settings for row in _rows(change)]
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


def _rows(change: SettingChange) -> Iterator[tuple[str, str, str, bool]]:
    """A table of settings, such as the pairs, has a row for each that differs."""
    if isinstance(change.was, dict) and isinstance(change.to, dict):
        for key, was in change.was.items():
            if (to := change.to.get(key, was)) != was:
                yield _label(f"{change.path}.{key}"), value_text(was), value_text(to), change.edited
    elif change.path == "rules":
        yield _label(change.path), str(change.was).title(), str(change.to).title(), change.edited
    else:
        yield _label(change.path), value_text(change.was), value_text(change.to), change.edited


def _label(path: str) -> str:
    part, _, name = path.partition(".")
    if part == "house":
        return SETTINGS[name].label if name in SETTINGS else name.replace("_", " ").capitalize()
    return f"Price: {PRICE_LABELS[name]}" if name else {"rules": "Rule set", "control": "Control"}[part]
