import pytest

from encounters import belongings, lifecycle, read, write
from encounters.visibility import look
from encounters.visibility.belongings import loot_of, stash_of
from encounters.visibility.recap import recap_of
from rules.commands.forces import Surrender
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rulings import Conceal, Harm
from rules.commands.sheet import SetArmament
from rules.core.ability import Item
from tests.web.play.cast import Cast
from tests.web.visitor import Visitor, form_with, text, toast


@pytest.fixture
def cast(db):
    made = Cast(
        "braces", ana={"wields": "arming-sword"}, foe={"wields": "club", "life": 2, "survives": False}
    )
    belongings.change_items(made.guide, made.foe, Item(slug="", name="Brass key"), 2)
    belongings.change_coin(made.guide, made.foe, 9)
    return made


def settle(cast):
    while asked := cast.asked:
        cast.do(Answer(asked.fighter, faces=tuple(asked.dice)))


def win(cast):
    cast.do(Act(cast.ana, "melee", (f"target {cast.foe}",), forced=True))
    settle(cast)
    assert not cast[cast.foe].active
    lifecycle.end(cast.guide, cast.fight)


def seen(cast, member=None):
    return look(cast.campaign.pk, member or cast.guide).table(cast.fight)


def tally(cast, key, member=None):
    return next(each for each in recap_of(seen(cast, member)).tallies if each.id == key)


def visit(cast, member=None):
    return Visitor(member or cast.guide, cast.campaign)


def test_the_blow_and_the_fall_go_to_the_attacker(cast):
    win(cast)
    ana = tally(cast, cast.ana)
    assert (ana.turns, ana.blows, ana.dealt, ana.felled) == (1, 1, 2, (cast[cast.foe].name,))


def test_the_guides_harm_goes_to_nobody(cast):
    cast.do(Harm((cast.foe,), 9))
    lifecycle.end(cast.guide, cast.fight)
    (fall,) = recap_of(seen(cast)).falls
    assert (fall.by, fall.round, tally(cast, cast.ana).blows) == ("", 1, 0)


def test_a_surrender_goes_to_nobody(cast):
    cast.do(Surrender((cast.foe,)))
    lifecycle.end(cast.guide, cast.fight)
    assert (recap_of(seen(cast)).falls[0].by, tally(cast, cast.ana).felled) == ("", ())


def test_those_who_went_together_are_one_line(cast):
    cast.do(Surrender((cast.ana, cast.cy)))
    lifecycle.end(cast.guide, cast.fight)
    assert ">Ana, Cy<" in visit(cast).see("recap", cast.fight).text


def test_what_was_undone_does_not_count(cast):
    cast.do(Harm((cast.foe,), 9))
    write.undo(cast.guide, cast.fight, None)
    lifecycle.end(cast.guide, cast.fight)
    assert not recap_of(seen(cast)).falls


def test_a_broken_armament_is_listed(cast):
    cast.do(SetArmament(cast.ana, "arming-sword", carry="broken"))
    lifecycle.end(cast.guide, cast.fight)
    assert [(each.name, each.armament.lower()) for each in recap_of(seen(cast)).breaks] == [
        ("Ana", "arming sword")
    ]


def test_a_player_gets_no_number_of_a_foe(cast):
    win(cast)
    player = cast.players[0]
    assert tally(cast, cast.ana, player).dealt is None and tally(cast, cast.foe, player).taken is None


def test_a_player_is_shown_neither_a_hidden_foe_nor_the_loot(cast):
    cast.do(Conceal((cast.foe,), "hidden"), Harm((cast.foe,), 9))
    lifecycle.end(cast.guide, cast.fight)
    page = text(visit(cast, cast.players[0]).see("recap", cast.fight))
    assert "Nobody fell" in page and "Brute" not in page and "Brass key" not in page


def test_i3_loot_goes_to_a_hero_and_undo_brings_it_back(cast):
    win(cast)
    guide, before = visit(cast), loot_of(seen(cast))
    lot = form_with(guide.see("recap", cast.fight), "hand-out") | {"hero": cast.cy, "amount": 1}
    guide.send("reward", cast.fight, **lot, do="hand-out")
    assert [owned.quantity for owned in cast[cast.cy].items.values()] == [1]
    assert "Brass key" in text(visit(cast, cast.players[0]).see("recap", cast.fight))
    guide.send("reward", cast.fight, **form_with(guide.see("recap", cast.fight), "undo"), do="undo")
    assert not cast[cast.cy].items and loot_of(seen(cast)) == before


def test_all_the_loot_goes_to_the_stash_as_one_step(cast):
    win(cast)
    visit(cast).send("reward", cast.fight, do="stash-all")
    assert [(lot.name, lot.amount) for lot in stash_of(seen(cast))] == [
        ("Brass key", 2),
        ("Club", 1),
        ("Coin", 9),
    ]
    write.undo(cast.guide, cast.fight, None)
    assert not stash_of(seen(cast)) and len(loot_of(seen(cast))) == 3


def test_loot_is_handed_out_once(cast):
    win(cast)
    guide, lot = visit(cast), {"owner": cast.foe, "word": "with club", "do": "hand-out"}
    guide.send("reward", cast.fight, **lot, hero=cast.cy)
    assert "no longer among" in toast(guide.send("reward", cast.fight, **lot, hero=cast.ana))


@pytest.mark.parametrize("verb", ["award", "rest"])
def test_experience_and_a_rest_are_undone_from_the_page(cast, verb):
    cast.do(Harm((cast.ana,), 1))
    settle(cast)
    lifecycle.end(cast.guide, cast.fight)
    guide, before = visit(cast), cast[cast.ana]
    guide.send("reward", cast.fight, do=verb, heroes=[cast.ana, cast.cy], experience=3)
    assert read.snapshot(cast.campaign.pk).camp.undo.label == {"award": "Experience", "rest": "Rest"}[verb]
    guide.send("reward", cast.fight, **form_with(guide.see("recap", cast.fight), "camp"), do="undo")
    assert cast[cast.ana] == before and not read.snapshot(cast.campaign.pk).camp.undo


def test_undoing_the_end_leads_back_to_the_fight(cast):
    win(cast)
    guide = visit(cast)
    reply = guide.send("reward", cast.fight, **form_with(guide.see("recap", cast.fight), "undo"), do="undo")
    assert reply["Location"] == cast.url("encounter-dashboard", cast.fight) and cast.table.fighting


def test_i3_a_hero_gets_back_the_sword_that_a_foe_picked_up(cast):
    cast.do(Act(cast.ana, "drop"), EndTurn())
    cast.do(
        Act(cast.foe, "pick-up", (f"with arming-sword of {cast.ana}",), forced=True), Harm((cast.foe,), 9)
    )
    assert not cast[cast.ana].armaments
    lifecycle.end(cast.guide, cast.fight)
    assert cast[cast.ana].armaments["arming-sword"].carry == "stowed"
    assert "with arming-sword" not in [lot.word for lot in loot_of(seen(cast))]


def test_wounded_dice_are_credited_across_an_exchanges_questions(db):
    cast = Cast("exchanges", ana={"wields": "arming-sword"})
    cast.do(Act(cast.ana, "melee", (f"target {cast.foe}",), forced=True))
    while asked := cast.asked:
        cast.do(Answer(asked.fighter, faces=tuple(6 if asked.fighter == cast.ana else 1 for _ in asked.dice)))
    wounded = cast[cast.foe].spent.ad_wounded
    lifecycle.end(cast.guide, cast.fight, override=True)
    assert tally(cast, cast.ana).dealt == wounded > 0
