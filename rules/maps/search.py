"""Cheapest routes over a grid. Costs are in plain steps: a difficult cell is two."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import Final

from rules.core.scene import Cell
from rules.maps.grid import DIAGONAL, STRIDE, Box, Grid, outside

PROVOKING: Final = 1 << 12


@lru_cache(maxsize=16)  # The mover and the Guide ask alike, and most actions move nobody.
def flood(grid: Grid, start: Cell, shut: frozenset[Cell], limit: float) -> Mapping[Cell, int]:
    """The cost of every cell that can be reached for `limit` or less."""
    costs = {start: 0}
    queue = [(0, start)]
    while queue:
        cost, cell = heappop(queue)
        for end, weight in grid.steps(cell):
            # A step costs what its end does, so the first way found into a cell is the cheapest.
            if end not in costs and end not in shut and (total := cost + weight // STRIDE) <= limit:
                costs[end] = total
                heappush(queue, (total, end))
    return costs


def cheapest(
    grid: Grid,
    start: Cell,
    goal: Box,
    *,
    within: int,
    shut: Collection[Cell],
    stops: Callable[[Cell], bool],
    wary: Collection[Box],
) -> list[Cell]:
    """The steps to a cell that `stops` accepts, `within` so many of the goal, or else as near as one gets.

    Among routes of one cost it keeps beside the `wary` boxes, and then takes the fewest diagonals.
    """
    (left_x, top_y), (right_x, bottom_y) = goal
    weights = {start: 0}
    came: dict[Cell, Cell] = {}
    queue = [(0, 0, 0, start)]
    best, best_gap = start, inf
    while queue:
        _, _, weight, cell = heappop(queue)
        if weight > weights[cell]:
            continue
        gap = outside(cell, goal)
        if gap < best_gap and stops(cell):
            best, best_gap = cell, gap
            if gap <= within:
                break
        beside = [foe for foe in wary if outside(cell, foe) <= 1]
        for end, step in grid.steps(cell):
            total = weight + step
            if beside:
                total += PROVOKING * sum(outside(end, foe) > 1 for foe in beside)
            if total < weights.get(end, inf) and end not in shut:
                weights[end], came[end] = total, cell
                dx = (left_x - end[0] if end[0] < left_x else end[0] - right_x) - within
                dy = (top_y - end[1] if end[1] < top_y else end[1] - bottom_y) - within
                far, near = (dx, dy) if dx > dy else (dy, dx)
                left = (far * STRIDE + (near * DIAGONAL if near > 0 else 0)) if far > 0 else 0
                heappush(queue, (total + left, left, total, end))
    path = []
    while best != start:
        path.append(best)
        best = came[best]
    return path[::-1]
