"""A standing cast for the tests of storage: a Guide, two players with a hero each, and a Raider."""

from msgspec.structs import replace

from encounters import lifecycle, read, write
from encounters.models import Encounter, Participant
from encounters.store.snapshots import Snapshot
from rules.commands.play import Answer
from rules.engine import question
from sheets.models import Campaign, CarriedArmament, Character, KnownTechnique, OwnedItem
from sheets.starter.bestiary import FOES
from sheets.starter.builds import BUILDS
from tests.factories import GuideFactory, MemberFactory, store


class Party:
    def __init__(self, rule_set="combined"):
        self.guide = GuideFactory(campaign__rule_set=rule_set)
        self.campaign = self.guide.campaign
        self.ann, self.bo = MemberFactory.create_batch(2, campaign=self.campaign)
        self.warden = self.hero("warden", "Wren", self.ann)
        self.archer = self.hero("archer", "Ash", self.bo)
        self.raider = store(FOES["raider"].fighter, None, kind="bestiary").pk

    def hero(self, build, name, player=None):
        return str(store(replace(BUILDS[build].fighter, name=name), self.campaign, player=player).pk)

    @property
    def now(self):
        return read.snapshot(self.campaign.pk)

    @property
    def camp(self):
        return self.now.camp.encounter.pk

    def table(self, encounter_id):
        return self.now.load(encounter_id).table

    def fighter(self, key):
        return Character.objects.get(pk=key).to_fighter()

    def foes(self, encounter_id):
        return [key for key, fighter in self.table(encounter_id).fighters.items() if fighter.side == "foes"]

    def prepare(self, heroes=None, foes=2, **shown):
        made = lifecycle.create_encounter(self.guide, "The ford").pk
        lifecycle.add_heroes(self.guide, made, heroes or [self.warden, self.archer])
        lifecycle.add_foes(self.guide, made, self.raider, foes, **shown)
        return made

    def fight(self, heroes=None, foes=2, **shown):
        """A running fight in the order of joining, so the first hero acts first."""
        made = self.prepare(heroes, foes, **shown)
        lifecycle.begin(self.guide, made, roll=False)
        return made

    def rule(self, encounter_id, *commands):
        write.submit(self.guide, encounter_id, commands)

    def undo(self, encounter_id):
        write.undo(self.guide, encounter_id, None)

    def redo(self, encounter_id):
        write.redo(self.guide, encounter_id, None)

    def settle(self, encounter_id):
        """Give every open choice its default."""
        while asked := question(self.table(encounter_id)):
            self.rule(encounter_id, Answer(asked.fighter))

    def change(self, row, **columns):
        type(row).objects.filter(pk=row.pk).update(**columns)
        lifecycle.touch(self.campaign.pk)

    def reread(self):
        return Snapshot.read(Campaign.objects.get(pk=self.campaign.pk))

    def stored(self):
        """Every stored value that undo must restore, by row."""
        ours = {"character__campaign": self.campaign}
        rows = {row["id"]: row for row in Character.objects.filter(campaign=self.campaign).values()}
        carried = ["character", "key", "armament", "carry", "load_left", "ammo", "position"]
        for owner, *gear in CarriedArmament.objects.filter(**ours).values_list(*carried):
            rows[owner].setdefault("carried", []).append(gear)
        for owner, *known in KnownTechnique.objects.filter(**ours).values_list(
            "character", "technique", "rank", "spent"
        ):
            rows[owner].setdefault("known", []).append(known)
        for owner, *owned in OwnedItem.objects.filter(**ours).values_list(
            "character", "item", "quantity", "worn"
        ):
            rows[owner].setdefault("owned", []).append(owned)
        snapshot = self.reread()
        for key in Encounter.objects.filter(campaign=self.campaign).values_list("pk", flat=True):
            loaded = snapshot.load(key)
            rows[f"encounter {key}"] = loaded.encounter.status, replace(loaded.table, asked=0)
        rows["fighting"] = set(Participant.objects.filter(**ours).values_list("encounter", "character"))
        return rows
