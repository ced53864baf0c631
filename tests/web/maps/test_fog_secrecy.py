"""What fog keeps from every player, the TV and their tokens (M3), and who may explore (M4)."""

import re
from io import BytesIO
from itertools import product

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from PIL import Image

from encounters import lifecycle, map_pictures, read, write
from encounters.store import cache
from encounters.transfer.exporting import campaign_file
from encounters.visibility import look, plain
from encounters.visibility.aiming import seen_aim
from rules.abilities.reading import read_technique
from rules.commands.encounter import Explore
from rules.commands.play import Act, EndTurn
from rules.commands.rulings import Harm, Put
from rules.commands.sheet import Learn
from rules.commands.walls import PaintFog, SetDoor, SetFog, SetMap
from rules.core.refusal import Refusal
from rules.core.scene import Door
from sheets.models import Technique
from tests.encounters.store.party import Party
from tests.encounters.transfer.saga import copy_of, latest_fight
from tests.web.api.conftest import Bot
from web.screens import regions

pytestmark = pytest.mark.django_db

GATE, HIDDEN_WAY = (300, 0, 300, 100), (300, 270, 300, 180)
WALL = ((300, 100, 300, 400),)
DOORS = (Door(GATE),)
VAULT = {
    "walls": ((300, 100, 300, 180), (300, 400, 300, 270), (300, 200, 600, 200), (450, 0, 520, 160)),
    "doors": (Door(HIDDEN_WAY, secret=True), Door((600, 100, 600, 200), locked=True), Door(GATE)),
    "spaces": ("...~#", "...!", "....3"),
}


class Crypt(Party):
    """The heroes are in the three columns west of a wall with a door in it. The foes are east of it."""

    def __init__(self):
        super().__init__()
        self.id = self.prepare()
        self.near, self.far = self.foes(self.id)
        drawn, encoded = Image.new("RGB", (140, 80), "red"), BytesIO()
        drawn.paste("blue", (0, 0, 60, 80))
        drawn.save(encoded, "WEBP", lossless=True)
        self.key = map_pictures.keep(self.campaign.pk, encoded.getvalue(), ())

    def lay_out(self, foe=(10, 0), walls=WALL, doors=DOORS, spaces=()):
        places = {self.warden: (4, 0), self.archer: (4, 4), self.near: foe, self.far: (12, 6)}
        return self.do(
            SetMap(7, 4, self.key, walls, doors, spaces), *(Put(k, *at) for k, at in places.items())
        )

    def begin(self):
        lifecycle.begin(self.guide, self.id, roll=False)
        return self

    def do(self, *commands):
        self.rule(self.id, *commands)
        return self

    def view(self, member=None):
        return look(self.campaign.pk, member or self.ann).table(self.id)

    def log(self, member=None):
        return [plain(line.parts) for line, _ in self.view(member).whole_log()]

    def get(self, member, url, **query):
        client = Client()
        client.force_login(member.user)
        return client.get(url, query)

    def tiles(self):
        return re.findall(
            'href="([^"]+)"',
            regions(look(self.campaign.pk, self.ann), "sheet", int(self.warden))["map-tiles"],
        )


def received(crypt, bot):
    """All that Ann's browser, the TV and her token can fetch of the table."""
    campaign, table = crypt.campaign.pk, f"encounters/{crypt.id}"
    client = Client()
    client.force_login(crypt.ann.user)
    cell = reverse("map-cell", args=(campaign, crypt.id))
    pages = [
        *(f"{cell}?fighter={crypt.warden}&cell={x},{y}" for x, y in product(range(2, 7), range(3))),
        *(
            reverse("act", args=(campaign, crypt.warden, action))
            for action in ("move", "melee", "pick-up", "door")
        ),
        reverse("download-log", args=(campaign, crypt.id)),
    ]
    return {
        "sheet": regions(look(campaign, crypt.ann), "sheet", int(crypt.warden)),
        "tv": regions(look(campaign), "table", 0),
        "pages": [re.sub(".*command_id.*", "", client.get(page).text) for page in pages],
        "tiles": [client.get(tile).content for tile in crypt.tiles()],
        "api": [bot.get(table), bot.get(f"{table}/map"), bot.actions(crypt.id, crypt.warden)],
        "refusals": [
            bot.post(crypt.id, "act", None, fighter=crypt.warden, action="move", words=[word], turn=5)
            for word in ("to 6,0", "to 8,0", "to 6,2", "to 10,0", f"toward {crypt.near}")
        ],
    }


@pytest.mark.skipif(connection.vendor != "sqlite", reason="A rollback must give the same ids out again.")
def test_m3_two_maps_that_differ_only_in_the_unseen_give_players_the_same_bytes():
    crypt = Crypt()
    bot, worlds = Bot(crypt.ann), []
    for unseen, word in (({}, "to 8,2"), ({"foe": (8, 6), **VAULT}, "to 10,6")):
        with transaction.atomic():
            crypt.lay_out(**unseen).begin().do(EndTurn(), EndTurn())
            arm = "with " + crypt.table(crypt.id).fighters[crypt.near].wielded[0].key
            crypt.do(Act(crypt.near, "move", (word,)), *[Act(crypt.near, "drop", (arm,))] * bool(unseen))
            crypt.do(EndTurn(), EndTurn())
            worlds.append(
                (received(crypt, bot), regions(look(crypt.campaign.pk, crypt.guide), "dashboard", 0))
            )
            transaction.set_rollback(True)
        cache.clear()
    (plain_map, its_dashboard), (vault, dashboard) = worlds
    assert dashboard != its_dashboard
    assert 'class="lit"' in vault["sheet"]["map-lit"]
    for part in vault:
        assert vault[part] == plain_map[part], part


def test_m3_an_areas_outline_is_not_shaped_by_the_unseen():
    crypt = Crypt()
    blast = {"name": "Blast", "targets": {"who": "enemy", "range": 8, "burst": 8}, "effects": [{"harm": 2}]}
    entry = Technique.from_rules(read_technique(blast, crypt.now.rules), campaign=crypt.campaign)
    entry.save()
    crypt.lay_out(walls=(), doors=()).begin().do(Learn(crypt.warden, entry.to_rules(), 1))
    crypt.do(PaintFog(tuple(product(range(3, 7), range(4))), "cover"))
    aim = Act(crypt.warden, f"ability-{entry.slug}", ("at 4,2",))
    shown = seen_aim(crypt.view(), aim)
    assert (set(shown.cells), shown.taken) == (set(product(range(3), range(4))), ())
    assert seen_aim(crypt.view(crypt.guide), aim).taken


def test_m2_without_fog_a_secret_door_is_still_wall_to_players():
    crypt = Crypt().lay_out(walls=VAULT["walls"][:2], doors=VAULT["doors"][:1]).begin().do(SetFog(False))
    assert (crypt.view().seen.scene.walls, crypt.view().seen.scene.doors) == (WALL, ())


def test_m3_a_tile_has_no_pixel_of_an_unseen_space():
    crypt = Crypt().lay_out().begin()
    (tile,) = crypt.tiles()
    drawn = Image.open(BytesIO(crypt.get(crypt.ann, tile).content)).convert("RGBA")
    assert drawn.getpixel((30, 40))[2] > 200
    assert drawn.getchannel("R").getextrema()[1] < 60


def test_m3_a_tile_of_unseen_spaces_cannot_be_asked_for():
    crypt = Crypt().lay_out().begin()
    assert crypt.get(crypt.ann, re.sub(r"\d+\.webp", "8.webp", crypt.tiles()[0])).content == b""


@pytest.mark.parametrize(
    ("who", "fog", "status"), [("ann", True, 404), ("guide", True, 200), ("ann", False, 200)]
)
def test_m3_the_whole_picture_is_the_guides_alone_under_fog(who, fog, status):
    crypt = Crypt().lay_out().begin().do(SetFog(fog))
    reply = crypt.get(getattr(crypt, who), reverse("map-picture", args=(crypt.campaign.pk, crypt.key)))
    assert reply.status_code == status
    b"".join(reply)


def test_m3_the_tv_cannot_fetch_the_whole_picture(client):
    crypt = Crypt().lay_out().begin()
    url = reverse("map-picture", args=(crypt.campaign.pk, crypt.key))
    assert client.get(url, {"tv": crypt.campaign.table_token}).status_code == 404


def test_m3_what_a_foe_did_out_of_sight_stays_out_of_the_log_once_it_is_seen():
    crypt = Crypt().lay_out().begin()
    crypt.do(EndTurn(), EndTurn(), Act(crypt.near, "move", ("to 8,0",)), PaintFog(((4, 0),), "reveal"))
    assert crypt.near in crypt.view().seen.fighters
    assert [any("Raider" in line for line in crypt.log(who)) for who in (crypt.ann, crypt.guide)] == [
        False,
        True,
    ]


def test_m3_what_a_foe_did_in_sight_stays_in_the_log_but_not_where_it_went():
    crypt = Crypt().lay_out(foe=(0, 0)).begin()
    crypt.do(Put(crypt.near, 2, 0), Put(crypt.near, 10, 0))
    assert crypt.log()[-2:] == [
        "The Guide puts Raider 1 at B1.",
        "The Guide puts Raider 1 at a place out of sight.",
    ]


def test_m3_a_foe_who_was_never_seen_is_not_in_the_players_recap():
    crypt = Crypt().lay_out().begin()
    crypt.do(Harm((crypt.near,), 1))
    crypt.settle(crypt.id)
    lifecycle.end(crypt.guide, crypt.id)
    assert "Raider" not in crypt.get(crypt.ann, reverse("recap", args=(crypt.campaign.pk, crypt.id))).text


def test_m3_undo_puts_the_fog_back():
    crypt = Crypt().lay_out().begin()
    before = crypt.view().seen
    assert crypt.do(SetDoor(GATE, open=True)).view().seen.fog != before.fog
    crypt.undo(crypt.id)
    assert (crypt.view().seen.fog, crypt.view().seen.scene) == (before.fog, before.scene)


def test_m3_a_player_cannot_take_back_what_showed_them_new_ground():
    crypt = Crypt().lay_out().begin()
    write.submit(crypt.ann, crypt.id, Act(crypt.warden, "door"))
    with pytest.raises(Refusal, match="too late"):
        write.take_back(crypt.ann, crypt.id, None)


def test_m3_an_export_keeps_the_fog_and_the_logs_secrets():
    crypt = Crypt().lay_out(**VAULT).begin().do(EndTurn(), EndTurn(), PaintFog(((5, 0),), "reveal"))
    guide = copy_of(campaign_file(crypt.guide))
    view = look(guide.campaign_id).table(latest_fight(guide))
    assert view.seen.scene == crypt.view().seen.scene
    assert [plain(line.parts) for line, _ in view.whole_log()] == crypt.log()


def test_m4_a_player_explores_with_their_own_hero_once_the_guide_opens_the_map():
    crypt = Crypt().lay_out()
    Bot(crypt.guide).post(crypt.id, "explore")
    table = Bot(crypt.bo).post(crypt.id, "act", fighter=crypt.archer, action="move", words=["to 0,0"], turn=0)
    assert table["exploring"]
    assert read.snapshot(crypt.campaign.pk).load(crypt.id).table.fighters[crypt.archer].place == (0, 0)


def test_m4_only_the_guide_opens_the_map():
    crypt = Crypt().lay_out()
    with pytest.raises(PermissionDenied):
        write.submit(crypt.ann, crypt.id, Explore())


def test_m4_the_order_is_rolled_when_the_guide_begins():
    crypt = Crypt().lay_out().do(Explore())
    lifecycle.begin(crypt.guide, crypt.id)
    table = crypt.table(crypt.id)
    assert (table.round, len(table.order), crypt.log()[0]) == (1, 4, "The heroes explore.")


@pytest.mark.parametrize(("brush", "warned"), [("cover", False), ("reveal", True)])
def test_m3_a_shove_is_said_to_be_towards_danger_only_if_that_has_been_seen(brush, warned):
    crypt = Crypt().lay_out(foe=(6, 0), walls=(), doors=(), spaces=("....!",))
    crypt.do(PaintFog(((4, 0),), brush)).begin()
    cell = reverse("map-cell", args=(crypt.campaign.pk, crypt.id))
    assert ("towards danger" in crypt.get(crypt.ann, cell, fighter=crypt.warden, cell="3,0").text) == warned


def test_m3_an_armament_dropped_in_view_stays_there_when_its_owner_goes_out_of_sight():
    crypt = Crypt().lay_out(foe=(0, 0)).begin().do(EndTurn(), EndTurn())
    arm = crypt.table(crypt.id).fighters[crypt.near].wielded[0]
    crypt.do(Act(crypt.near, "drop", (f"with {arm.key}",)), Put(crypt.near, 10, 0))
    seen = crypt.view().seen
    assert (crypt.near in seen.fighters, seen.dropped) == (False, ((arm.armament.name, (0, 0)),))


@pytest.mark.parametrize(("fog", "warnings"), [(True, 2), (False, 0)])
def test_m3_the_guide_is_warned_that_another_mode_would_show_the_foes(fog, warnings):
    crypt = Crypt().lay_out().begin().do(SetFog(fog))
    page = crypt.get(crypt.guide, reverse("map-editor", args=(crypt.campaign.pk, crypt.id))).text
    assert page.count("players will see the 2 foes now out of sight") == warnings
