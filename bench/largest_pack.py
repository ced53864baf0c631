"""A pack with as many entries of each kind as a campaign has room for."""

from collections.abc import Iterator

from encounters.store.create import MAX_CHARACTERS
from rules.packs.pack import MAX_ENTRIES, MAX_FIELDS
from sheets.models.packs import MAX_BUILDS

_TEXT = 'text = "' + "It is told at some length. " * 15 + '"'


def largest_pack(version: int, heroes: int) -> bytes:
    """Each version changes every entry."""
    return "\n".join(_lines(version, MAX_CHARACTERS - heroes)).encode()


def _lines(version: int, foes: int) -> Iterator[str]:
    yield f'name = "Everything"\nversion = "{version}"\n[house]\nrest_life = {version + 1}'
    for n in range(MAX_FIELDS):
        yield f'[[field]]\nname = "Tally {n}"\nkind = "counter"\nmaximum = {version}'
    for n in range(MAX_ENTRIES):
        yield f'[[armament]]\nname = "Glaive {n}"\ndamage = {version}'
        yield f'[[condition]]\nname = "Curse {n}"\n{_TEXT[:-1]}{version}"'
        yield f'[[ability]]\nname = "Hex {n}"\n{_TEXT}\naction = "action"'
        yield 'targets = { who = "enemy", range = 10 }'
        yield f'effects = [{{ harm = {version} }}, {{ condition = "curse-{n}", rounds = 2 }}]'
        yield f'[[item]]\nname = "Charm {n}"\n{_TEXT}\nprice = {version}'
    for kind, count in (("build", MAX_BUILDS), ("foe", foes)):
        for n in range(count):
            yield f'[[{kind}]]\nname = "{kind.title()} {n}"\nlife = {5 + version}\nwields = ["glaive-{n}"]'
            yield f'stows = ["glaive-{n + 1}"]\nknows = {{ hex-{n} = 1, hex-{n + 1} = 2 }}'
            yield f"carries = {{ charm-{n} = 3 }}"
