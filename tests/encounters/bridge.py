"""A fight on a small map. Wren, who knows Footwork, stands at B2 beside Raider 1, and acts first.

Raider 2 has their back to a railing, with a drop behind it.
"""

from rules.commands.rulings import Put
from rules.commands.scene import Paint, Resize, SetMode
from rules.commands.sheet import EditSheet, Learn, SetOrders
from sheets.models import Technique
from tests.encounters.store.party import Party


class Bridge(Party):
    def __init__(self, rule_set="combined", *, mapped=True):
        super().__init__(rule_set)
        self.id = self.fight()
        self.near, self.far = self.foes(self.id)
        # Nobody is wounded, so the dice cannot change what happens next.
        self.do(*(EditSheet(key, {"protection": 20}) for key in (self.warden, self.near)))
        if rule_set == "combined":
            footwork, _ = Technique.objects.get_or_create(slug="footwork", defaults={"name": "Footwork"})
            self.do(Learn(self.warden, footwork.to_rules(), 2))
            self.do(SetOrders(self.near, {"opportunity": "ask"}))
        if mapped:
            self.lay_out()

    def lay_out(self):
        cast = {self.warden: (1, 1), self.near: (1, 2), self.far: (4, 1), self.archer: (0, 6)}
        self.do(
            SetMode("tactical"),
            Resize(9, 8),
            Paint(((2, 0), (2, 1), (2, 2), (2, 3)), "difficult"),
            Paint(((2, 5), (2, 6), (3, 5)), "blocked"),
            Paint(tuple((5, y) for y in range(8)), "railing", 3),
            Paint(tuple((x, y) for x in (6, 7, 8) for y in range(8)), "dangerous"),
            *(Put(key, 2 * x, 2 * y) for key, (x, y) in cast.items()),
        )

    def do(self, *commands):
        self.rule(self.id, *commands)

    @property
    def scene(self):
        return self.table(self.id).scene

    def url(self, path):
        return f"/c/{self.campaign.pk}/table/{self.id}/{path}"
