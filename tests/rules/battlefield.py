"""A fight on a map that is drawn as text.

Capitals are fighters: Ana and Cy against Bo and Dax. Anyone not drawn is not there. The rest is terrain.
"""

from msgspec.structs import replace

from rules.commands.encounter import Leave
from rules.core.scene import Scene
from rules.engine import game_of
from rules.maps.grid import cell_name
from tests.rules.fight import Fight

NAMES = {"A": "ana", "B": "bo", "C": "cy", "D": "dax"}


class Battle(Fight):
    def __init__(self, drawing, rules="combined", mode="tactical", **starts):
        super().__init__(rules, **starts)
        rows = drawing.split()
        cells = {NAMES[c]: (x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in NAMES}
        painted = tuple(row.translate(dict.fromkeys(map(ord, NAMES), ".")) for row in rows)
        scale, layer = (1, "spaces") if mode == "tactical" else (5, "zones")
        scene = Scene(mode=mode, columns=len(rows[0]) * scale, rows=len(rows) * scale)
        self.table.scene = replace(scene, **{layer: painted})
        for name, cell in cells.items():
            self[name].passing.x, self[name].passing.y = self.ground.centre(cell)
        if absent := tuple(name for name in NAMES.values() if name not in cells):
            self.do(Leave(absent))

    @property
    def ground(self):
        return game_of(self.table).ground

    def at(self, name):
        return cell_name(self.ground.cell(self[name].place))

    def lit(self, name, metres):
        reach = self.ground.reachable(self.table, self[name], metres)
        return {cell_name(cell): cost for cell, cost in reach.items()}

    def to(self, cell):
        """The word for a move to a cell such as "C2"."""
        x, y = self.ground.centre((ord(cell[0]) - ord("A"), int(cell[1:]) - 1))
        return f"to {x:g},{y:g}"

    def move(self, name, cell):
        return self.act(name, "move", self.to(cell))
