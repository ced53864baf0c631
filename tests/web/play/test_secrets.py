"""What reaches a player or the table view, whatever the foes do."""

import re

import pytest
from django.core.exceptions import PermissionDenied

from encounters import read
from encounters.read import JournalEntry
from encounters.store.formats import UPGRADES
from encounters.visibility import CampaignView, Sight, Viewer, look, seen_log, viewer_of
from encounters.visibility.kit import SeenKit
from rules.codec import events_from
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Adjust, Change, Conceal
from rules.commands.sheet import EditSheet
from tests.web.play.cast import Cast
from web.screens import regions


def sent(cast, guide=False):
    now = read.snapshot(cast.campaign.pk)
    if guide:
        return "".join(regions(CampaignView(now, viewer_of(now, cast.guide)), "dashboard", 0).values())
    sheet = regions(CampaignView(now, viewer_of(now, cast.players[0])), "sheet", int(cast.ana))
    preview = regions(CampaignView(now, viewer_of(now, cast.guide)), "preview", int(cast.ana))
    return "".join(
        [*sheet.values(), *preview.values(), *regions(CampaignView(now, Viewer()), "table", 0).values()]
    )


@pytest.fixture
def veiled(db):
    """The foe joined in secret, and has numbers that nothing else has."""

    def make(secrecy):
        cast = Cast("braces", foe={"life": 737, "guard_override": 59}, order=(2, 0, 1))
        cast.do(Conceal((cast.foe,), secrecy, "Pilgrim"))
        return cast

    return make


def test_a_hidden_foe_is_in_no_byte(veiled, signed_in):
    cast = veiled("hidden")
    player = signed_in(cast.players[0])
    seen = [sent(cast)]
    for command in (Act(cast.foe, "stand-fast"), Answer(cast.foe, faces=(3,)), EndTurn()):
        cast.do(command)
        seen.append(sent(cast))
    seen.append(player.get(cast.url("act", cast.ana, "melee")).content.decode())
    for text in seen:
        assert not [
            leak for leak in ("Brute", "Stand Fast.", f'"target {cast.foe}"', "unseen") if leak in text
        ]
        assert not re.search(r"\b737\b", text)
    assert "Brute" in sent(cast, guide=True)
    aimed = [
        player.post(cast.url("act", cast.ana, "melee"), {"w-target": f"target {key}"})
        for key in (cast.foe, "0")
    ]
    assert aimed[0].content.replace(cast.foe.encode(), b"0") == aimed[1].content


def test_a_hidden_attacker_is_someone_unseen(veiled):
    cast = veiled("hidden")
    cast.do(Act(cast.foe, "melee", (f"target {cast.ana}",)), Answer(cast.foe, faces=(6,)))
    assert "<b>Someone unseen</b> attacks <b>Ana</b>" in sent(cast)
    assert "Brute" not in sent(cast)


@pytest.mark.parametrize(
    ("secrecy", "name", "numbers"),
    [("disguised", "Pilgrim", False), ("rough", "Brute", False), ("full", "Brute", True)],
)
def test_a_log_gives_the_roll_and_the_outcome_but_not_the_numbers(veiled, secrecy, name, numbers):
    cast = veiled(secrecy)
    cast.do(EndTurn(), Act(cast.ana, "melee", (f"target {cast.foe}",)), Answer(cast.ana, faces=(6,)))
    cast.do(Adjust(cast.foe, (Change("life", 711),)), EditSheet(cast.foe, {"life": 755}))
    text = sent(cast)
    assert f"attacks <b>{name}</b>" in text
    assert ">Block</span>" in text
    assert ("Brute" in text) == (name == "Brute")
    assert [
        bool(re.search(rf"\b{number}\b", text)) for number in ("Guard 59", "leaving 58", "711", "755")
    ] == [numbers] * 4


def test_a_roll_for_the_guide_alone(cast):
    cast.do(FreeRoll("d97", cast.ana, private=True), Answer(cast.ana, faces=(83,)))
    assert ("d97: 83" in sent(cast, guide=True), "d97" in sent(cast)) == (True, False)


def test_names_stay_text(cast):
    cast.do(EditSheet(cast.ana, name="<img src=x>&"), Act(cast.ana, "restrain"))
    for text in (sent(cast), sent(cast, guide=True)):
        assert "<img src=x>" not in text
        assert "&lt;img src=x&gt;&amp;" in text


def seat_of(cast, member):
    return look(cast.campaign.pk, member).current


def test_a_player_s_view_has_no_kit_for_a_foe_whose_numbers_are_secret(cast):
    foe = next(f.id for f in seat_of(cast, cast.players[0]).seen.fighters.values() if not f.pools)
    assert seat_of(cast, cast.guide).kit(foe).numbers
    assert seat_of(cast, cast.players[0]).kit(foe) == SeenKit()


@pytest.mark.parametrize("question", ["allowance", "threats", "standing_orders"])
def test_a_view_refuses_to_speak_for_someone_else_s_fighter(cast, question):
    with pytest.raises(PermissionDenied):
        getattr(seat_of(cast, cast.players[1]), question)(cast.ana)


@pytest.mark.parametrize("part", ["backstage", "agenda"])
def test_a_player_s_view_refuses_the_guide_s_parts(cast, part):
    with pytest.raises(PermissionDenied):
        getattr(seat_of(cast, cast.players[0]), part)


def test_preparation_is_hidden_in_a_format_1_journal_whatever_its_label():
    stored = [{"rule": "T2", "parts": ["The encounter begins."], "kind": "round"}]
    steps = [("Begin", []), ("Start", events_from(list(map(UPGRADES[0].event, stored)))), ("Begin", [])]
    log = [JournalEntry(key, label, events, False, None, None) for key, (label, events) in enumerate(steps)]
    assert [entry.id for entry in seen_log(Sight(False, ()), log)] == [1, 2]
