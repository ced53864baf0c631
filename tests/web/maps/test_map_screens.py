"""What each screen is sent of a map, and what a tap on it shows."""

import pytest

from encounters import lifecycle
from encounters.visibility import CampaignView, viewer_of
from rules.commands.play import Act
from rules.commands.rulings import Adjust, Afflict, Conceal, Put, SetHold
from rules.commands.scene import NameZone, SetMode
from rules.commands.sheet import EditSheet
from tests.encounters.bridge import Bridge
from tests.factories import MemberFactory
from web.screens import regions

pytestmark = pytest.mark.django_db


def drawn(fight, member, kind, key=0):
    now = fight.now
    shown = regions(CampaignView(now, viewer_of(now, member)), kind, int(key))
    return {name: html for name, html in shown.items() if name.startswith("map-")}


def sheet(fight):
    return drawn(fight, fight.ann, "sheet", fight.warden)


def tap(client, fight, cell, member=None, fighter=None, **more):
    client.force_login((member or fight.ann).user)
    return client.get(fight.url("cell/"), {"cell": cell, "fighter": fighter or fight.warden, **more})


def test_story_mode_asks_for_no_map():
    assert not [html for html in sheet(Bridge(mapped=False)).values() if "<svg" in html or "map.js" in html]


def test_a_move_does_not_send_the_ground_again():
    fight = Bridge()
    before = sheet(fight)
    fight.do(Act(fight.warden, "move", ("to 0,0",)))
    assert {name for name, html in sheet(fight).items() if html != before[name]} == {
        *("map-tokens", "map-lit", "map-hint")
    }


def test_only_those_who_can_move_now_see_lit_spaces_for_what_is_really_left():
    fight = Bridge()
    fight.do(Afflict((fight.warden,), "slowed"))
    assert "Move, 7 m" in sheet(fight)["map-hint"]
    assert "Wren: Move, 7 m" in drawn(fight, fight.guide, "dashboard")["map-hint"]
    for other in ((fight.bo, "sheet", fight.archer), (fight.bo, "sheet", fight.warden), (None, "table")):
        assert "<path" not in drawn(fight, *other)["map-lit"]


@pytest.mark.parametrize("mode", ["tactical", "cinematic"])
def test_a_hidden_foe_changes_no_byte_that_a_player_gets(client, mode):
    fight = Bridge()
    fight.do(SetMode(mode), Conceal((fight.far,), "hidden"))

    def received():
        taps = [tap(client, fight, cell, token=fight.far).text for cell in ("0,0", "1,0", "0,1")]
        taps = [[line for line in text.splitlines() if "command_id" not in line] for text in taps]
        return sheet(fight), drawn(fight, None, "table"), taps

    fight.do(Put(fight.far, 2, 0))
    with_it = received()
    assert f'data-token="{fight.far}"' in drawn(fight, fight.guide, "dashboard")["map-tokens"]
    lifecycle.remove_fighters(fight.guide, fight.id, [fight.far])
    assert received() == with_it


def test_holds_engagements_and_dropped_armaments_are_drawn(client):
    fight = Bridge()
    fight.do(Act(fight.archer, "drop"), Put(fight.archer, 6, 2))
    fight.do(SetHold(fight.warden, fight.near), SetHold(fight.archer, fight.far, "engaged"))
    tokens = drawn(fight, None, "table")["map-tokens"]
    assert (tokens.count('class="tie hold"'), tokens.count('class="tie"')) == (1, 1)
    assert "<title>Bow</title>" in tokens
    assert "Bow lies here" in tap(client, fight, "0,6").text


def test_a_tap_on_a_foe_gives_range_band_and_penalty(client):
    fight = Bridge("braces")
    fight.do(Put(fight.near, 8, 12))
    assert "A shot is at −2" in tap(client, fight, "4,1", fight.bo, fight.archer).text
    blocked = tap(client, fight, "4,6", fight.bo, fight.archer).text
    assert "Near, 8&nbsp;m" in blocked
    assert "No line of fire" in blocked


def test_a_tap_on_ones_own_zone_is_a_reposition(client):
    fight = Bridge()
    fight.do(SetMode("cinematic"))
    assert "Reposition</button>" in tap(client, fight, "0,0").text


def test_nobody_plans_for_a_fighter_who_is_not_theirs(client):
    fight = Bridge()
    assert "<form" in tap(client, fight, "0,0").text
    assert "<form" not in tap(client, fight, "0,0", fight.bo, editing="").text
    assert tap(client, fight, "0,0", MemberFactory()).status_code == 404


def test_names_stay_text(client):
    fight = Bridge()
    fight.do(EditSheet(fight.near, name="<b>Oz"), SetHold(fight.warden, fight.near, "engaged"))
    fight.do(SetMode("cinematic"), NameZone((0, 1), "<b>Mill"))
    sent = "".join(sheet(fight).values()) + tap(client, fight, "0,1").text
    assert "<b>Oz" not in sent
    assert "<b>Mill" not in sent
    assert "Provokes &lt;b&gt;Oz" in sent


@pytest.mark.parametrize("cell", ["", "1", "a,b", "-1,0", "9,0", "9" * 40 + ",0"])
def test_a_bad_cell_is_refused(client, cell):
    assert tap(client, Bridge(), cell).status_code == 409


def test_a_tap_on_a_foe_out_of_reach_offers_the_way_there(client):
    fight = Bridge()
    fight.do(SetHold(fight.warden, fight.near, "engaged"))
    offered = tap(client, fight, "4,1").text
    for part in (f'value="toward {fight.far}"', "6 m of 14 m", "Provokes Raider 1", "Move closer"):
        assert part in offered
    assert "Move closer" not in tap(client, fight, "1,2").text


def test_a_tap_on_the_ground_says_why_one_cannot_move(client):
    fight = Bridge()
    fight.do(Afflict((fight.warden,), "prone"))
    assert "You are Prone: stand first." in tap(client, fight, "0,0").text


def test_whoever_stands_over_the_fallen_keeps_their_size():
    fight = Bridge()
    fight.do(Adjust(fight.near, state="down"), Act(fight.warden, "move", ("to 2,4",)))
    tokens = drawn(fight, None, "table")["map-tokens"]
    assert f'data-token="{fight.warden}" data-cell="1,2" transform="translate(60 100) scale(1.0)"' in tokens
    assert f'data-token="{fight.near}" data-cell="1,2"' in tokens
