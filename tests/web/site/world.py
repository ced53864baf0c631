"""Two campaigns with some of everything, whose names show where they must not turn up."""

import json
from datetime import date
from io import BytesIO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from encounters import lifecycle, map_pictures, play_on, posts, read, write
from encounters.models import Entry
from encounters.packs.adding import add_pack
from rules.commands.advancement import Request
from rules.commands.forces import ChangeSide
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rulings import Afflict, Harm
from rules.commands.scene import MarkLine, NameZone, SetImage, SetMode
from rules.commands.sheet import Acquire, Award, EditSheet, Learn
from rules.core.scene import Stretch
from rules.engine import question
from rules.packs.reading import read_pack
from rules.starter import STARTER
from sheets.models import ApiToken, Campaign, Site
from sheets.starter.bestiary import FOES
from sheets.starter.builds import BUILDS
from tests.factories import (
    ArmamentFactory,
    GuideFactory,
    MemberFactory,
    TechniqueFactory,
    UserFactory,
    store,
)

TAG = "<x9>"
MARKUP = f"\"'>{TAG}&"  # It would close an attribute and open an element.
SECRET = "Zzyzx"  # In everything that only a Guide may know.
FOREIGN = "Qwyjibo"  # In everything that belongs to the other campaign.
PASSWORD = "a long password"


def picture(kind="PNG", size=(8, 8)):
    encoded = BytesIO()
    Image.new("RGB", size, "teal").save(encoded, kind)
    return encoded.getvalue()


class Group:
    """A campaign whose every name ends in `mark`. It is `ann`'s turn, and a foe lies hidden."""

    def __init__(self, mark):
        self.mark = mark
        self.guide = GuideFactory(
            name=f"Gil {mark}",
            campaign__name=f"Saga {mark}",
            user__first_name=f"Gil {mark}",
            user__password=PASSWORD,
            typed_dice=True,
        )
        self.campaign = campaign = self.guide.campaign
        self.ann, self.bo = (
            MemberFactory(campaign=campaign, name=f"{name} {mark}", typed_dice=True) for name in ("Ann", "Bo")
        )
        self.tokens = {m.user: ApiToken.issue(m, f"Bot {mark}") for m in (self.guide, self.ann, self.bo)}
        self.blade = ArmamentFactory(campaign=campaign, name=f"Blade {mark}", slug=f"blade-{campaign.pk}")
        self.feint = TechniqueFactory(
            campaign=campaign, name=f"Feint {mark}", text=mark, roll="attack", edge=1
        )
        self.hero = self.add_hero("warden", "Wren", self.ann)
        self.camp = read.snapshot(campaign.pk).camp.encounter.pk
        self.do(
            self.camp, Acquire(self.hero, self.blade.to_rules()), Learn(self.hero, self.feint.to_rules(), 2)
        )
        self.raider, self.lurker = self.add_foe(f"Raider {mark}"), self.add_foe(f"{SECRET} {mark}")
        self.fight = self.prepare("Ford", self.hero)
        self.map_key = map_pictures.keep(campaign.pk, picture("WEBP"), ())
        self.do(self.fight, SetMode("tactical"), SetImage(self.map_key))
        self.open_with_the_hidden_foe(self.fight)
        self.foe = list(self.table(self.fight).fighters)[-1]
        self.handout = self.hand_out(f"Letter {mark}", readers=[self.ann.pk])
        self.hand_out(f"Poster {mark}", on_tv=True)
        self.hand_out(f"{SECRET} {mark}")

    def hand_out(self, text, **audience):
        with posts.stored_picture(picture("WEBP")) as name:
            writing = posts.Writing(date=date(2026, 3, 1), title=text, text=text, picture=name, **audience)
            return posts.add(self.guide, "handout", writing)

    def add_hero(self, build, name, player=None, **columns):
        fighter = replace(BUILDS[build].fighter, name=f"{name} {self.mark}")
        texts = {"notes": self.mark, "inventory": self.mark, "portrait": self.portrait()}
        made = store(fighter, self.campaign, player=player, **texts, **columns)
        lifecycle.touch(self.campaign.pk)
        return str(made.pk)

    def add_foe(self, name):
        fighter = replace(FOES["raider"].fighter, name=name)
        notes = f"{SECRET} {self.mark}"
        made = store(fighter, self.campaign, kind="bestiary", notes=notes, portrait=self.portrait())
        lifecycle.touch(self.campaign.pk)
        return made.pk

    def portrait(self):
        return default_storage.save("portraits/face.jpg", ContentFile(picture("JPEG")))

    def prepare(self, name, hero):
        made = lifecycle.create_encounter(self.guide, f"{name} {self.mark}", f"{SECRET} {self.mark}").pk
        lifecycle.add_foes(self.guide, made, self.lurker, 1, secrecy="hidden")
        lifecycle.add_heroes(self.guide, made, [hero])
        lifecycle.add_foes(self.guide, made, self.lurker, 1, secrecy="disguised", alias=f"Monk {self.mark}")
        lifecycle.add_foes(self.guide, made, self.raider, 1)
        return made

    def open_with_the_hidden_foe(self, encounter):
        lifecycle.begin(self.guide, encounter, roll=False)
        hidden, hero, *_ = self.table(encounter).order
        self.do(encounter, Afflict((hidden, hero), f"dazed {self.mark}", "end", hidden, 3))
        self.do(encounter, Act(hidden, "stand-fast"))
        self.settle(encounter)
        self.do(encounter, EndTurn())

    def table(self, encounter):
        return read.snapshot(self.campaign.pk).load(encounter).table

    def do(self, encounter, *commands):
        write.submit(self.guide, encounter, commands)

    def settle(self, encounter):
        while asked := question(self.table(encounter)):
            self.do(encounter, Answer(asked.fighter, faces=tuple(2 for _ in asked.dice)))

    def furnish(self):
        """An ended fight, a prepared one, and a second fight that waits for `bo`'s answer."""
        self.second_hero = self.add_hero("duellist", "Ash", self.bo)
        self.add_hero("archer", "Old", self.ann, archived=True)
        self.add_hero("breaker", "Free")
        self.add_hero("wrestler", "Spare", self.ann)
        self.do(self.camp, Award((self.second_hero,), 3), EditSheet(self.second_hero, {"melee": 4}))
        self.ended = self.prepare("Bridge", self.second_hero)
        self.open_with_the_hidden_foe(self.ended)
        self.do(self.ended, Harm(tuple(self.table(self.ended).order[:1]), 1))
        self.settle(self.ended)
        lifecycle.end(self.guide, self.ended, override=True)
        self.prepared = self.prepare(SECRET, self.second_hero)
        self.do(self.prepared, SetMode("cinematic"), NameZone((0, 0), f"Gate {self.mark}"))
        self.ambush = self.prepare("Ambush", self.second_hero)
        self.do(self.ambush, MarkLine((Stretch(5, 8, "difficult"),)))
        lifecycle.begin(self.guide, self.ambush, roll=False)
        hidden = self.table(self.ambush).turn
        self.do(self.ambush, Act(hidden, "melee", (f"target {self.second_hero}",), forced=True))
        return self

    def play_later(self):
        """States that would hide other forms: locked builds, a request, a pack, an ally, foes who play on."""
        add_pack(self.guide, read_pack(self.pack("First"), STARTER))
        Campaign.objects.filter(pk=self.campaign.pk).update(builds_locked=True, takes_requests=True)
        lifecycle.touch(self.campaign.pk)
        spare = str(self.campaign.characters.get(name__startswith="Spare").pk)
        self.do(self.camp, Award((spare,), 30), Request(spare, EditSheet(spare, {"melee": 5})))
        self.do(self.fight, Request(self.hero, EditSheet(self.hero, {"melee": 5})))
        self.do(self.fight, ChangeSide((self.foe,), "heroes"))
        play_on.start(self.guide, self.fight)

    def pack(self, name):
        entries = {"field": 'kind = "counter"', "armament": "", "build": "", "foe": ""}
        named = f"name = {json.dumps(f'{name} {self.mark}')}"
        return "\n".join(
            [named, *(f"[[{kind}]]\n{named}\n{rest}" for kind, rest in entries.items())]
        ).encode()

    def ids(self):
        """A value for each id that an address can hold."""
        return {
            "campaign_id": self.campaign.pk,
            "character_id": self.hero,
            "fighter_id": self.hero,
            "encounter_id": self.fight,
            "member_id": self.bo.pk,
            "token_id": self.tokens[self.guide.user][0].pk,
            "entry_id": Entry.objects.filter(encounter=self.fight).last().pk,
            "post_id": self.handout,
            "slug": self.blade.slug,
            "key": self.map_key,
        }

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.pk, *args])


class World:
    def __init__(self):
        Site.objects.update_or_create(pk=1, defaults={"open_registration": True})
        self.ours, self.theirs = Group(MARKUP).furnish(), Group(FOREIGN)
        self.users = {
            "anonymous": None,
            "outsider": self.theirs.guide.user,
            "teammate": self.ours.bo.user,
            "player": self.ours.ann.user,
            "guide": self.ours.guide.user,
            "admin": UserFactory(is_staff=True, is_superuser=True, password=PASSWORD),
        }
        self.tokens = self.ours.tokens | self.theirs.tokens
        self.ids, self.turn = self.ours.ids(), self.ours.table(self.ours.fight).serial
