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

SHOWN = ("take-hold", "grapple", "shove", "stand-fast", "restrain")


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


def test_the_autopilot_shoves_someone_over_the_edge(tables):
    def goes_over(seed):
        rows = set()

        def noting(game):
            rows.update(game.ground.cell(fighter.place)[1] for fighter in game.table.fighters.values())
            return autopilot(game)

        fight(tables[1], Random(seed), noting)
        return tables[1].scene.rows - 1 in rows

    assert any(goes_over(seed) for seed in range(30))


def forecasts_of(tables, count):
    return [summarise(fights(table, 1, range(count))) for table in tables]


def most_uses(forecasts):
    return {word: max(forecast.actions.get(word, 0) for forecast in forecasts) for word in SHOWN}


@pytest.mark.slow
def test_a_few_fights_of_each_are_in_keeping_with_the_targets(tables):
    """So few cannot prove a target, but their margins can rule one out."""
    forecasts = forecasts_of(tables, 15)
    for forecast in forecasts:
        assert forecast.rounds.high >= 3 and forecast.rounds.low <= 6
        assert forecast.hero_out_early.low <= 0.1
        assert forecast.win.high >= 0.8
    assert min(most_uses(forecasts).values()) >= 0.5


@pytest.mark.slow
def test_every_demo_is_fair_lasts_and_spares_heroes_early_and_together_they_show_the_holds(tables):
    forecasts = forecasts_of(tables, 400)
    for forecast in forecasts:
        assert forecast.verdict == "fair"
        assert 3 <= forecast.rounds.estimate <= 6
        assert forecast.hero_out_early.estimate <= 0.1
    assert min(most_uses(forecasts).values()) >= 1
