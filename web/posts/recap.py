"""An evening in at most a dozen lines of Markdown, for someone to edit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Final

from django.utils.text import get_text_list

from encounters.visibility.evening import Evening
from encounters.visibility.recap import Recap
from rules.core.events import count

LINES: Final = 12
NAMED: Final = 8  # In one list.
_WENT: Final = {"success": "succeeded at", "struggle": "struggled with", "failure": "failed at"}


def recap_text(evening: Evening) -> str:
    after = [line for line in (_checks(evening), _loot(evening), *_advances(evening)) if line]
    unfinished = [f"**{_listed(evening.unfinished)}**: not over yet."] if evening.unfinished else []
    room = LINES - len(after) - len(unfinished)
    told = [_fight(fight) for fight in evening.fights]
    lines = [line for fight in told for line in fight]
    if len(lines) > room:
        lines = [" ".join(fight) for fight in told]
    if len(lines) > room:
        lines[room - 1 :] = [f"Then came {_listed(fight.name for fight in evening.fights[room - 1 :])}."]
    return "\n".join(f"- {line}" for line in (*lines, *unfinished, *after))


def _plain(name: str) -> str:
    return re.sub(r"[\\`*_\[\]<>~&#]", r"\\\g<0>", name)


def _joined(parts: Iterable[str]) -> str:
    listed = list(parts)
    if len(listed) > NAMED:
        listed[NAMED - 1 :] = [f"{len(listed) - NAMED + 1} more"]
    return str(get_text_list([*listed], "and"))


def _listed(names: Iterable[str]) -> str:
    return _joined(map(_plain, dict.fromkeys(names)))


def _counted(names: Iterable[str]) -> str:
    """Numbered copies are told as one name and how many."""
    kinds: dict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(names):
        kinds[re.sub(" [0-9]+$", "", name)].append(name)
    return _listed(f"{kind} × {len(copies)}" if copies[1:] else copies[0] for kind, copies in kinds.items())


def _fight(fight: Recap) -> list[str]:
    heroes = _listed(each.name for each in fight.tallies if each.side == "heroes") or "The party"
    foes = _counted(each.name for each in fight.tallies if each.side != "heroes")
    rounds = f" for {count(fight.rounds, 'round')}" if fight.rounds else ""
    opening = f"{heroes} faced {foes}{rounds}." if foes else f"{heroes} passed through."
    by_victor: dict[str, list[str]] = defaultdict(list)
    for fall in fight.falls:
        if fall.side != "heroes" and fall.outcome != "surrendered":
            by_victor[fall.by].append(fall.name)
    won = [
        f"{_plain(by)} brought down {_counted(names)}." if by else f"{_counted(names)} fell."
        for by, names in by_victor.items()
    ]
    ours = [fall for fall in fight.falls if fall.side == "heroes" and fall.outcome != "surrendered"]
    fates = {
        "surrendered": [fall.name for fall in fight.falls if fall.outcome == "surrendered"],
        "fled": [name for name, _ in fight.fled],
        "went down": [fall.name for fall in ours if fall.outcome != "dead"],
        "died": [fall.name for fall in ours if fall.outcome == "dead"],
    }
    rest = [f"{_counted(names)} {fate}." for fate, names in fates.items() if names]
    return [line for line in (f"**{_plain(fight.name)}.** {opening}", " ".join(won), " ".join(rest)) if line]


def _checks(evening: Evening) -> str:
    """If there are too many to tell, those with a note of what they were for come first."""
    heroes: dict[tuple[str, str], list[str]] = defaultdict(list)
    for hero, what, tone in evening.checks:
        heroes[what, tone].append(hero)
    told = sorted(heroes, key=lambda key: not key[0].endswith(")"))[:NAMED]
    said = [
        f"{_listed(names)} {_WENT[tone]} {_plain(what)}."
        for (what, tone), names in heroes.items()
        if (what, tone) in told
    ]
    if untold := sum(len(names) for key, names in heroes.items() if key not in told):
        said.append(f"And {untold} more.")
    return f"**Checks.** {' '.join(said)}" if said else ""


def _loot(evening: Evening) -> str:
    goods = (_plain(name) + (f" × {amount}" if amount > 1 else "") for name, amount in evening.loot.items())
    found = _joined([*([f"{evening.coin} coin"] if evening.coin else []), *goods])
    return f"**Loot.** {found}." if found else ""


def _advances(evening: Evening) -> list[str]:
    earned = [
        f"{_listed(hero for hero, got in evening.experience.items() if got == amount)} earned {amount}."
        for amount in Counter(evening.experience.values())
    ]
    grown = []
    for hero in evening.raised | evening.learned:
        raised = _joined(f"{_plain(name)} to {score}" for name, score in evening.raised.get(hero, ()))
        learned = _listed(evening.learned.get(hero, ()))
        if deeds := [f"{verb} {what}" for verb, what in (("raised", raised), ("learned", learned)) if what]:
            grown.append(f"{_plain(hero)} {', and '.join(deeds)}.")
    parts = {"Experience": earned, "Advances": grown}
    return [f"**{heading}.** {' '.join(said)}" for heading, said in parts.items() if said]
