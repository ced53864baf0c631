"""A campaign with some of everything in it, and ways to compare it with its copy."""

import json
import random
import re
from contextlib import suppress
from io import BytesIO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection
from PIL import Image

from encounters import lifecycle, map_pictures, write
from encounters.models import Encounter
from encounters.transfer.campaigns import import_campaign
from encounters.transfer.exporting import campaign_file
from rules.commands.rulings import Afflict, Harm
from rules.commands.scene import Paint, SetImage, SetMode
from rules.commands.sheet import Acquire, Learn, SetOrders
from rules.core.refusal import Refusal
from sheets.models import Character, Member
from tests.encounters.store.party import Party
from tests.factories import ArmamentFactory, BestiaryFactory, TechniqueFactory, UserFactory
from tests.rules.random_play import random_move


def picture(kind, size=(40, 40)):
    encoded = BytesIO()
    Image.effect_noise(size, 60).convert("RGB").save(encoded, kind)
    return encoded.getvalue()


class Saga(Party):
    """Its fighters' ids have six digits, so that they can be found in a file without knowing its shape."""

    def __init__(self, rule_set="combined"):
        BestiaryFactory(pk=700_000)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [Character]):
                cursor.execute(statement)
        super().__init__(rule_set)
        lifecycle.change_rules(self.guide, rule_set, True, {"band": 7, "wound_table": [0, 1, 1, 2]})
        self.blade = ArmamentFactory(campaign=self.campaign, name="Ædda’s blade", damage=3)
        self.feint = TechniqueFactory(campaign=self.campaign, name="Feint", roll="attack", edge=1)
        self.rule(
            self.camp,
            Acquire(self.warden, self.blade.to_rules()),
            Learn(self.warden, self.feint.to_rules(), 3),
            SetOrders(self.warden, {f"use {self.feint.slug}": "always"}),
        )
        portrait = default_storage.save("portraits/wren.jpg", ContentFile(picture("JPEG")))
        self.change(
            Character(pk=self.warden), portrait=portrait, notes="Owes 3 crowns\nto Zoë", lent_to=self.bo
        )

    def furnish(self):
        """An ended fight, a prepared one with a map, and a paused one with something to redo."""
        ended = self.fight()
        self.rule(ended, Harm((self.warden,), 1))
        lifecycle.end(self.guide, ended)
        prepared = self.prepare(secrecy="disguised", alias="Pilgrim")
        key = map_pictures.keep(self.campaign.pk, picture("WEBP"), ())
        self.rule(prepared, SetMode("tactical"), Paint(((3, 4),), "difficult"), SetImage(key))
        paused = self.fight()
        self.rule(paused, Afflict((self.warden,), "slowed", "end", self.foes(paused)[0], 2))
        self.rule(paused, Harm((self.archer,), 1))
        self.undo(paused)
        lifecycle.pause(self.guide, paused)
        return paused

    def play(self, encounter_id, seed, moves):
        """Yield the table after each random move."""
        rng = random.Random(seed)
        for _ in range(moves):
            if command := random_move(rng, self.table(encounter_id)):
                with suppress(Refusal):
                    write.submit(self.guide, encounter_id, command)
                    yield self.table(encounter_id)

    def type_dice(self):
        """So that play stops at every roll too."""
        for member in (self.guide, self.ann, self.bo):
            self.change(member, typed_dice=True)

    def file(self):
        return campaign_file(self.guide)


def copy_of(content):
    """Import a campaign's file, and return the importer's seat."""
    user = UserFactory()
    return Member.objects.get(campaign=import_campaign(user, content)[0], user=user)


def latest_fight(guide):
    return Encounter.objects.filter(campaign=guide.campaign_id, status__in=Encounter.FIGHTING).last().pk


def unnumbered(content):
    """A file with each id replaced by its place in its list, found without the importer's help."""
    data = json.loads(content)
    members = {None: None} | {each.pop("id"): n for n, each in enumerate(data["members"])}
    encounters = {str(each.pop("id")): n for n, each in enumerate(data["encounters"])}
    data["exported_by"] = members[data["exported_by"]]
    for each in data["characters"]:
        each["player"], each["lent_to"] = members[each["player"]], members[each["lent_to"]]
    for entry in (entry for each in data["encounters"] for entry in each["journal"]):
        entry["member"], changes = members[entry["member"]], entry["changes"]
        if changes:
            changes["encounters"] = {
                encounters.get(key): value for key, value in changes["encounters"].items()
            }
    fighters = {str(each["id"]): str(900_000 + n) for n, each in enumerate(data["characters"])}
    map_pictures = data.pop("portraits"), data.pop("maps")
    text = re.sub(r"(?<![\w.])7\d{5}\b", lambda found: fighters[found[0]], json.dumps(data))
    return json.loads(re.sub(r"-c\d+\b", "", text)), map_pictures
