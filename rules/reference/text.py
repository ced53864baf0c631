"""Reading the text of the rules, and fitting it to one campaign."""

import re
from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from rules.core.house import House
from rules.core.table import Rules
from rules.exchanges.techniques import TECHNIQUES
from rules.rule_sets import rule_set

ORIGINS: Final = ("Source", "Published", "House")
_PART: Final = re.compile(rf"- \*\*({'|'.join(ORIGINS)})(?:, ([^.]+))?\.\*\* (.+)")
_MARKUP: Final = re.compile(r"\{([\w.]+): [^}]+\}|\b([TKBXQGCRAIFM][0-9]{1,2})\b|\*([^*]+)\*")


class Span(NamedTuple):
    kind: Literal["text", "term", "rule", "setting"]
    text: str
    setting: str = ""


class Part(NamedTuple):
    origin: str
    needs: tuple[str, ...]  # Such as "Strikes" or "Braces off".
    text: str


class Rule(NamedTuple):
    id: str
    title: str
    chapter: str
    needs: tuple[str, ...]
    parts: tuple[Part, ...]


def parse(text: str) -> list[Rule]:
    """A `##` starts a chapter and a `###` a rule. What comes before the first chapter is a preface."""
    rules = []
    for section in text.split("\n## ")[1:]:
        chapter, *entries = section.split("\n### ")
        for entry in entries:
            heading, *lines = filter(None, entry.splitlines())
            needs = _listed(lines.pop(0)[5:-1]) if lines[0].startswith("With ") else ()
            key, _, title = heading.partition(" ")
            rules.append(Rule(key, title, chapter.strip(), needs, tuple(map(_part, lines))))
    return rules


def with_techniques(rules: list[Rule]) -> list[Rule]:
    """A shipped technique that the text does not cover is described in its own words."""
    written = {rule.id for rule in rules}
    end = max(index for index, rule in enumerate(rules, 1) if rule.chapter == "Techniques")
    more = [
        Rule(t.rule, t.name, "Techniques", ("Exchanges",), (Part("House", (), f"{t.trigger} {t.effect}"),))
        for t in TECHNIQUES.values()
        if t.rule not in written
    ]
    return [*rules[:end], *more, *rules[end:]]


def _listed(text: str | None) -> tuple[str, ...]:
    return tuple(text.split(", ")) if text else ()


def _part(line: str) -> Part:
    found = _PART.fullmatch(line)
    if not found:
        raise ValueError(f"Not a part of a rule: {line}")
    return Part(found[1], _listed(found[2]), found[3])


def applies(needs: tuple[str, ...], rules: Rules) -> bool:
    in_play = {rules.name, *rule_set(rules.name, rules.control).names}
    return all((need.removesuffix(" off").lower() in in_play) != need.endswith(" off") for need in needs)


def setting_text(house: House, name: str) -> str:
    return value_text(house.value(name))


def value_text(value: object) -> str:
    """A setting's value in words, whether it comes from a `House` or from JSON."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple | list) and value and isinstance(value[0], str):
        return " and ".join(map(str.title, value))
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or "none"
    return str(value)


def spans(text: str, house: House) -> Iterator[Span]:
    """The text in pieces, with each setting at this campaign's value."""
    end = 0
    for found in _MARKUP.finditer(text):
        yield Span("text", text[end : found.start()])
        setting, rule, term = found.groups()
        if setting:
            yield Span("setting", setting_text(house, setting), setting)
        else:
            yield Span("rule", rule) if rule else Span("term", term)
        end = found.end()
    yield Span("text", text[end:])
