from random import Random

import pytest

from encounters import demo
from encounters.models import Encounter, Entry
from encounters.read import snapshot
from rules.commands.encounter import Begin
from rules.core.actions import offers
from rules.engine import apply, game_of
from rules.exchanges.techniques import TECHNIQUES
from rules.forecast import autopilot, fight, fights, summarise
from rules.soundness import faults
from sheets import starter
from sheets.models import Campaign, Member


@pytest.fixture
def tables(db):
    starter.install()
    demo.install()
    prepared = Encounter.objects.filter(status="prepared").order_by("pk")
    return [snapshot(each.campaign_id).load(each.pk).table for each in prepared]


def test_one_campaign_for_each_rule_set_with_combined_first(tables):
    assert [c.rule_set for c in Campaign.objects.order_by("pk")] == ["combined", "braces", "exchanges"]
    assert not Member.objects.exists()
    assert not Entry.objects.exists()
    assert not [fault for table in tables for fault in faults(table)]
    assert [table.scene.mode for table in tables[:2]] == ["story", "tactical"]


def test_whichever_hero_is_first_can_attack_at_once(tables):
    for table in tables:
        for key in (key for key, fighter in table.fighters.items() if fighter.side == "heroes"):
            first = table.copy()
            first.order.sort(key=key.__ne__)
            game = game_of(apply(first, Begin(roll=False))[0])
            aimed = [
                game[option.fighter].side
                for offer in offers(game, game[key])
                if offer.word in ("melee", "ranged") and not offer.barred
                for option in offer.form.fields[0].open
            ]
            assert "foes" in aimed


def test_combined_shows_every_technique_and_a_huge_monster(tables):
    cast = [fighter for table in tables[:3] for fighter in table.fighters.values()]
    known = {slug for fighter in cast for slug in fighter.techniques}
    assert {TECHNIQUES[slug].rule for slug in known & set(TECHNIQUES)} >= {f"Q{n}" for n in range(1, 10)}
    assert known - set(TECHNIQUES), "One of them should be a custom technique."
    assert any(fighter.build.size == "huge" and fighter.wields("breaking") for fighter in cast)


def test_the_autopilot_shoves_someone_over_the_railing(tables):
    commands = []

    def noting(game):
        commands.append(autopilot(game))
        return commands[-1]

    for seed in range(10):
        fight(tables[1], Random(seed), noting)
    assert any("shove" in getattr(command, "words", ()) for command in commands)


def test_every_encounter_is_fair_and_the_first_lasts_long_enough_to_show_the_game(tables):
    forecasts = [summarise(fights(table, 1, range(60))) for table in tables]
    assert {forecast.verdict for forecast in forecasts} == {"fair"}
    assert forecasts[0].rounds.estimate > 3
