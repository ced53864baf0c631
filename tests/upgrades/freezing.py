"""A site with some of everything, and a fight paused at each kind of question, found by random play."""

import gzip
import json
import random
from datetime import date
from itertools import chain, cycle, islice, product
from pathlib import Path

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.test import Client, override_settings
from django.urls import reverse
from msgspec.structs import replace

from config import backup, schema, startup
from encounters import forces, lifecycle, map_pictures, play_on, posts, read, write
from encounters.packs.adding import add_pack
from encounters.transfer.exporting import campaign_file, character_file
from rules.commands.belongings import Receive, SetCounter, SetItem, SetSkill
from rules.commands.encounter import Explore, Reorder
from rules.commands.play import Answer
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Adjust, Afflict, Change, Harm
from rules.commands.scene import NameZone, Paint, SetImage, SetMode
from rules.commands.walls import PaintFog, SetMap
from rules.core import ability
from rules.core.fighter import Carried
from rules.core.scene import Door
from rules.engine import question
from rules.items.goods import Goods
from rules.packs.reading import read_pack
from rules.starter import STARTER
from sheets.catalog.columns import CATALOGS
from sheets.catalog.exporting import FORMATS, export
from sheets.models import ApiToken, Armament, Campaign, Character, Condition, Item, Technique
from sheets.models.character import IDENTITY
from tests.encounters.homebrew import entry, field, store_entries, store_fields
from tests.encounters.transfer.saga import picture
from tests.factories import ArmamentFactory, GuideFactory, MemberFactory, TechniqueFactory, UserFactory
from tests.rules.random_play import CONFIGURATIONS, CUSTOM
from tests.upgrades.frozen import QUESTIONS
from tests.upgrades.searching import HOMEBREW, draw_fighter, questions_met, recast
from tests.upgrades.shapes import api_shape, stored_shape

PACK = Path(__file__).parents[1] / "web" / "packs" / "marsh.toml"
PASSWORD = "only-for-tests"
HOUSE = {"band": 7, "wound_table": [0, 1, 1, 2], "resister_vigor": True}
MODES = ("story", "tactical", "cinematic")
AT_CAMP = "recover"  # It is asked at a Rest, so in no fight.
MAX_FIGHTS = 3000


class Stage:
    """One campaign. Everyone types their dice, so that play stops at each roll."""

    def __init__(self, name, owner, rng):
        self.name, self.rng, self.paused = name, rng, []
        rules = CONFIGURATIONS[name]
        self.guide = GuideFactory(campaign__name=name, user=owner, name="Guide", typed_dice=True)
        self.campaign = self.guide.campaign
        self.player = MemberFactory(
            campaign=self.campaign, user__username=f"guest-{name}", name="Zoë", typed_dice=True
        )
        lifecycle.change_rules(self.guide, rules.name, rules.control, HOUSE)
        store_fields(self.campaign, HOMEBREW)
        field(self.campaign, "text", "Oath", retired=True)
        self.chill = entry(Condition, self.campaign, "Fen chill", lasting=True, passive={"movement": -2})
        self.rules = read.snapshot(self.campaign.pk).rules
        self.bill = ArmamentFactory(
            campaign=self.campaign, name="Ædda’s bill", damage=2, durability=4, traits=["breaking", "hook"]
        )
        TechniqueFactory(campaign=self.campaign, name="Taunt", roll="compel", bonus=1)
        self.portrait = default_storage.save(
            f"portraits/{self.campaign.pk}.jpg", ContentFile(picture("JPEG"))
        )
        self.map = map_pictures.keep(self.campaign.pk, picture("WEBP"), ())
        self.keeper = self.character(
            self.cast()[0],
            "Keeper",
            "hero",
            player=self.player,
            portrait=self.portrait,
            texts={"oath": "Never again"},
            **{name: f"Her {name}" for name in IDENTITY},
        )
        self.stock_the_camp()

    def stock_the_camp(self):
        key, odd = str(self.keeper.pk), ability.Item(slug="", name="Odd key")
        charm = entry(
            Item, self.campaign, "Fen charm", guide_only=True, passive={"immune": [self.chill.slug]}
        )
        bill = Carried(key="bill", armament=self.bill.to_rules())
        stash = (Goods(amount=40), Goods(amount=2, item=charm.to_rules()), Goods(carried=bill))
        commands = [
            *(SetItem(key, odd, 1), SetItem(key, charm.to_rules(), 2), SetCounter(key, "luck", 1, 4)),
            Afflict((key,), self.chill.slug, listed=True),
            *map(Receive, stash),
        ]
        write.submit_for(self.guide, key, commands)
        self.set(builds_locked=True, takes_requests=True, prices={"rank": 7})
        write.submit_for(self.player, key, SetSkill(key, "lore", 9))  # It waits as a request.

    def set(self, **columns):
        with lifecycle.locked_campaign(self.campaign.pk):
            Campaign.objects.filter(pk=self.campaign.pk).update(**columns)

    def table(self, key):
        return read.snapshot(self.campaign.pk).load(key).table

    def character(self, fighter, name, kind, **columns):
        fighter = replace(fighter, name=name)
        return lifecycle.create_character(self.guide, fighter, kind, notes="Owes 3 crowns\nto Zoë", **columns)

    def cast(self):
        return tuple(draw_fighter(self.rng, side, self.bill.to_rules()) for side in ("heroes", "foes"))

    def scene(self, mode):
        commands = [
            SetMode(mode),
            Paint(((1, 1),), "difficult"),
            SetImage(self.map),
            NameZone((0, 0), "Gate"),
        ]
        return commands[: {"story": 1, "tactical": 3, "cinematic": 4}[mode]]

    def prepare(self, name, mode, cast):
        key = lifecycle.create_encounter(self.guide, name, "By the ford").pk
        hero = self.character(cast[0], f"Hero of {name}", "hero", player=self.player)
        foe = self.character(cast[1], f"Foe of {name}", "bestiary")
        lifecycle.add_heroes(self.guide, key, [hero.pk])
        secrecy = self.rng.choice(("full", "rough", "disguised"))
        lifecycle.add_foes(self.guide, key, foe.pk, 2, secrecy=secrecy, alias="Pilgrim", grouped=False)
        write.submit(self.guide, key, self.scene(mode))
        return key

    def pause_at(self, wanted, mode, most):
        """Play one fight in memory, then store it once for each wanted question that it met."""
        cast = self.cast()
        found = questions_met(self.rng, self.rules, cast, self.scene(mode))
        kinds = [kind for kind in found if kind in wanted][-most:]
        for kind in kinds:
            name = f"fight {len(self.paused) + 1}"
            key = self.prepare(name, mode, cast)
            commands = [recast(command, self.table(key).fighters) for command in found[kind]]
            # The early ones are a single step, which keeps the files small.
            for step in (commands[:-3], *commands[-3:]):
                write.submit(self.guide, key, step)
            lifecycle.pause(self.guide, key)
            assert self.note(key, name) == kind
        return set(kinds)

    def note(self, key, name):
        table = self.table(key)
        asked = question(table)
        self.paused.append({"name": name, "mode": table.scene.mode, "question": asked.kind})
        return asked.kind

    def furnish(self):
        """An ended fight with a step that was dropped, and a prepared one with a step to redo."""
        ended = self.prepare("the past", "story", self.cast())
        lifecycle.begin(self.guide, ended, roll=False)
        for command in (FreeRoll("2d6!-d4 fire"), Answer("", faces=(6, 2, 1)), Answer("", faces=(3,))):
            write.submit(self.guide, ended, command)
        write.submit(self.guide, ended, [Reorder(tuple(self.table(ended).order[::-1])), SetMode("tactical")])
        lifecycle.show_on_tv(self.guide, ended)
        write.submit(self.guide, ended, Harm(tuple(self.table(ended).fighters), 1))
        write.undo(self.guide, ended, None)
        lifecycle.end(self.guide, ended, override=True)
        write.undo(self.guide, self.prepare("the future", "cinematic", self.cast()), None)
        self.explore()
        self.rout()
        self.write_up()
        add_pack(self.guide, read_pack(PACK.read_bytes(), STARTER), take_settings=False)

    def write_up(self):
        """Each kind of post, with one handout up on a sheet and one on the TV."""
        day = date(2026, 3, 1)
        for member, shared in product((self.guide, self.player), (True, False)):
            posts.add(member, "entry", posts.Writing(date=day, title="Dusk", text="*Rain.*", shared=shared))
        posts.add(self.player, "line", posts.Writing(date=day, text="I pocket the key."))
        posts.add(self.guide, "handout", posts.Writing(date=day, text="Wanted.", on_tv=True))
        with posts.stored_picture(map_pictures.path_of(self.campaign.pk, self.map).read_bytes()) as name:
            posts.add(self.guide, "handout", posts.Writing(date=day, picture=name, readers=[self.player.pk]))

    def explore(self):
        """A map with walls and fog, explored and then left."""
        key = self.prepare("the crypt", "story", self.cast())
        doors = Door((1000, 700, 1000, 800), locked=True), Door((1000, 800, 1000, 900), secret=True)
        walls = (1000, 0, 1000, 700), (1000, 900, 1100, 1500)
        write.submit(self.guide, key, [SetMap(20, 15, self.map, walls, doors), Explore()])
        write.submit(self.guide, key, [PaintFog(((19, 0),), "reveal"), PaintFog(((0, 0),), "cover")])
        write.submit(self.guide, key, Harm(tuple(self.table(key).fighters)[-1:], 1))
        lifecycle.end(self.guide, key, override=True)

    def rout(self):
        """A fight with a group, a lent ally, a boss, and foes who gave up and ran."""
        key = self.prepare("the rout", "story", self.cast())
        foe = self.character(replace(self.cast()[1], breaks=True), "Coward", "bestiary")
        lifecycle.add_foes(self.guide, key, foe.pk, 3)
        _, ally, boss, beaten, gone, _ = self.table(key).fighters
        play_on.set_unasked(self.guide, key, True)
        lifecycle.begin(self.guide, key, roll=False)
        play_on.stop(self.guide, key)
        deeds = {"ally": ally, "boss": boss, "keep": boss, "surrender": beaten, "flee": gone}
        for verb, fighter in deeds.items():
            forces.carry_out(self.guide, key, verb, [fighter])
        forces.lend(self.guide, key, ally, self.player.pk)
        lifecycle.end(self.guide, key, override=True)

    def rest(self):
        camp, key = read.snapshot(self.campaign.pk).camp.encounter, str(self.keeper.pk)
        write.submit(self.guide, camp.pk, Adjust(key, (Change("life", 0),), state="stable"))
        lifecycle.rest(self.guide, [key], "rest")
        assert self.note(camp.pk, camp.name) == AT_CAMP


def stock_the_catalogs():
    for technique in CUSTOM:
        Technique.from_rules(technique).save()
    store_entries(HOMEBREW)
    ArmamentFactory(name="=Épée", damage=2, traits=["reach"])
    ArmamentFactory(name="Old pike", retired=True)
    Armament.objects.filter(slug="dagger").update(name="Dirk")


def stage_every_question(owner):
    rng = random.Random(1)
    stages = [Stage(name, owner, rng) for name in CONFIGURATIONS]
    wanted = QUESTIONS - {AT_CAMP}
    # First a fight for each rule set in each mode. Then the rare questions, on the line, where play is quick.
    spread = [(mode, stage, 2) for mode, stage in product(MODES, stages)]
    rest = cycle(("story", stage, len(wanted)) for stage in stages)
    for mode, stage, most in islice(chain(spread, rest), MAX_FIGHTS):
        wanted -= stage.pause_at(wanted, mode, most)
        if not wanted:
            break
    else:
        raise SystemExit(f"Random play never asked {sorted(wanted)}. See tests/upgrades/searching.py.")
    for stage in stages:
        stage.furnish()
    next(stage for stage in stages if stage.name == "braces").rest()
    return stages


@override_settings(SECRET_KEY=PASSWORD, PASSWORD_HASHERS=["tests.server.QuickHasher"], ALLOWED_HOSTS=["*"])
def freeze(folder):
    def save(name, content):
        (folder / name).write_bytes(gzip.compress(content, mtime=0) if name.endswith(".gz") else content)

    startup.prepare_database()
    stock_the_catalogs()
    owner = UserFactory(username="owner", password=PASSWORD, is_staff=True, is_superuser=True)
    stages = stage_every_question(owner)
    first = stages[0]
    contents = {
        "owner": {"username": owner.username, "password": PASSWORD},
        "api_token": ApiToken.issue(first.player, "Overlay")[1],
        "links": [
            reverse("join", args=[first.campaign.invite_token]),
            reverse("seat", args=[first.player.seat_token]),
            reverse("table-view", args=[first.campaign.table_token]),
        ],
        "migrations": sorted(
            ".".join(key) for key in schema.applied(connection) if key[0] in schema.OUR_APPS
        ),
        "campaigns": {stage.name: stage.paused for stage in stages},
    }
    save("contents.json", json.dumps(contents, indent=1).encode() + b"\n")
    save("shape.txt", "\n".join([*stored_shape(), ""]).encode())
    save("api.txt.gz", "\n".join(api_shape(Client().get("/api/v1/openapi.json").json())).encode())
    for stage in stages:
        save(f"campaign-{stage.name}.json.gz", campaign_file(stage.guide))
    save("character.json", character_file(Character.objects.get(pk=first.keeper.pk)))
    for (kind, catalog), file_format in product(CATALOGS.items(), FORMATS):
        save(f"{kind}.{file_format}", export(catalog, file_format))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    backup.write(folder / "backup.zip")
