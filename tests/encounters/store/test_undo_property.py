"""Undoing any sequence of commands restores every row exactly, and redoing it returns."""

import random
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from encounters import lifecycle, write
from encounters.store import cache, draft
from rules.commands.encounter import Join
from rules.commands.scene import Paint, SetMode
from rules.commands.sheet import Award
from rules.core.fighter import Fighter
from rules.core.house import Rules
from rules.core.refusal import Refusal
from rules.core.table import RULE_SETS
from rules.soundness import faults
from sheets.models import Technique
from tests.encounters.homebrew import equipping, store_entries, store_fields
from tests.encounters.store.party import Party
from tests.rules.random_homebrew import equip, random_homebrew
from tests.rules.random_play import CUSTOM, random_move, random_ruling
from tests.starter import install_starter


def meddle(rng, party, fight, heroes):
    table, guide = party.table(fight), party.guide
    kind = rng.choices(["play", "ruling", "other"], [5, 4, 2])[0]
    if kind == "other":
        some = rng.choice(list(table.fighters) or heroes)
        rng.choice(
            [
                lambda: lifecycle.add_heroes(guide, fight, [rng.choice(heroes)]),
                lambda: lifecycle.add_foes(guide, fight, party.raider, rng.randint(1, 2)),
                lambda: lifecycle.remove_fighters(guide, fight, [some]),
                lambda: party.rule(fight, Award((some,), 5)),
                lambda: party.rule(fight, SetMode("tactical"), Paint(((1, rng.randint(0, 3)),), "difficult")),
            ]
        )()
        return
    command = random_move(rng, table) if kind == "play" else random_ruling(rng, table)
    if command and not isinstance(command, Join):
        write.submit(guide, fight, command)


def check_snapshot(party, fight):
    """What was derived from the last snapshot is what a fresh read finds."""
    kept, fresh = party.now, party.reread()
    for key in (fight, party.camp, *(loaded.encounter.pk for loaded in fresh.fights)):
        ours, theirs = kept.load(key), fresh.load(key)
        assert ours.table == theirs.table
        assert list(ours.table.fighters) == list(theirs.table.fighters)
        assert (ours.journal, ours.names) == (theirs.journal, theirs.names)
        assert ours.encounter.status == theirs.encounter.status
        assert not list(faults(ours.table))
    assert all(row.to_fighter() == fresh.fighters[key] for key, row in kept.characters.items())


def same(stored, expected):
    """The row of a foe who was added later stays behind, for the log."""
    return {key: stored[key] for key in expected} == expected


def test_undo_restores_everything_and_redo_returns(transactional_db, monkeypatch):
    install_starter()
    for technique in CUSTOM:
        Technique.from_rules(technique).save()

    @settings(max_examples=4, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(st.integers(), st.sampled_from(RULE_SETS))
    def check(seed, rule_set):
        rng = random.Random(seed)
        monkeypatch.setattr(draft, "throw", lambda sides: rng.randint(1, sides))
        party = Party(rule_set)
        party.change(party.ann, typed_dice=True)
        heroes = [party.warden, party.archer, party.hero("wrestler", "Cal"), party.hero("duellist", "Dee")]
        homebrew = random_homebrew(rng, Rules())
        store_entries(homebrew)
        store_fields(party.campaign, homebrew)
        party.fight([heroes[2]])
        fight = party.prepare()
        for where, keys in ((party.camp, heroes[:2]), (fight, party.foes(fight))):
            drawn = (equip(rng, Fighter(id=key, name=""), homebrew) for key in keys)
            party.rule(where, *(command for fighter in drawn for command in equipping(fighter)))
        history = {party.now.load(fight).undo.id: party.stored()}
        for number in range(30):
            with suppress(Refusal):
                if number == 29:
                    lifecycle.end(party.guide, fight, override=True)
                else:
                    meddle(rng, party, fight, heroes)
            history.setdefault(party.now.load(fight).undo.id, party.stored())
        check_snapshot(party, fight)
        steps = list(history.values())
        cache.clear()  # As after a restart.
        for expected in reversed(steps[:-1]):
            party.undo(fight)
            assert same(party.stored(), expected)
        check_snapshot(party, fight)
        for _ in steps[1:]:
            party.redo(fight)
        assert party.stored() == steps[-1]
        check_snapshot(party, fight)

    check()
