"""A small fight with plain numbers: attributes and skills are 2, so every defence is 4 and every die a d8."""

from django.urls import reverse

from encounters import lifecycle, read, write
from rules.commands.encounter import Reorder
from rules.core.fighter import Build, Fighter
from rules.engine import question
from sheets.starter.catalog import equip
from tests.factories import GuideFactory, MemberFactory, store
from tests.starter import install_starter


def fighter(name, wields="", techniques=None, side="heroes", orders=None, **build):
    secrecy = "rough" if side == "foes" else "full"
    made = Fighter(id=name, name=name, side=side, secrecy=secrecy, build=Build(**build), orders=orders or {})
    return equip(made, wields, "", techniques or {})


class Cast:
    """A Guide, two players and their heroes Ana and Cy, and one foe. Everyone types their dice."""

    def __init__(self, rule_set="combined", ana=None, cy=None, foe=None, order=(0, 2, 1), typed=True):
        install_starter()
        self.guide = GuideFactory(campaign__rule_set=rule_set, typed_dice=typed)
        self.campaign = self.guide.campaign
        self.players = MemberFactory.create_batch(2, campaign=self.campaign, typed_dice=typed)
        self.users = [member.user for member in (self.guide, *self.players)]
        heroes = [fighter("Ana", **ana or {}), fighter("Cy", **cy or {})]
        self.ana, self.cy = (
            str(store(hero, self.campaign, player=player).pk)
            for hero, player in zip(heroes, self.players, strict=True)
        )
        self.entry = store(fighter("Brute", side="foes", **foe or {}), self.campaign, kind="bestiary").pk
        self.fight = lifecycle.create_encounter(self.guide, "The ford").pk
        lifecycle.add_heroes(self.guide, self.fight, [self.ana, self.cy])
        lifecycle.add_foes(self.guide, self.fight, self.entry, 1)
        self.foe = list(self.table.fighters)[-1]
        self.do(Reorder(tuple((self.ana, self.cy, self.foe)[index] for index in order)))
        lifecycle.begin(self.guide, self.fight, roll=False)

    @property
    def table(self):
        return read.snapshot(self.campaign.pk).load(self.fight).table

    @property
    def asked(self):
        return question(self.table)

    def __getitem__(self, key):
        return read.snapshot(self.campaign.pk).encounter_of(key).table.fighters[key]

    def do(self, *commands):
        write.submit(self.guide, self.fight, commands)

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.pk, *args])
