"""Dice that count as Miss, Hit or Critical (X2), and Edge (X6)."""

from collections.abc import Collection, Sequence
from typing import Final

from rules.core.events import Die
from rules.core.house import House

_SCORES: Final = ("miss", "hit", "critical")


def score(house: House, face: int) -> int:
    return 2 if face >= house.critical_from else 1 if face >= house.hit_from else 0


def total_of(house: House, faces: Sequence[int]) -> int:
    return sum(score(house, face) for face in faces)


def drawn(house: House, faces: Sequence[int], discarded: Collection[int] = ()) -> list[Die]:
    return [
        Die(house.exchange_die, face, _SCORES[score(house, face)], index in discarded)
        for index, face in enumerate(faces)
    ]


def rerolled_by_edge(house: House, faces: Sequence[int], edge: int) -> list[int]:
    """Which dice, by their place in the pool."""
    if edge >= 0:
        return [index for index, face in enumerate(faces) if not score(house, face)][:edge]
    scoring = [index for index, face in enumerate(faces) if score(house, face)]
    return sorted(scoring, key=lambda index: -score(house, faces[index]))[:-edge]
