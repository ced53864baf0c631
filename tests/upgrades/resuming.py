"""What a Guide does with a campaign after an upgrade."""

import random

from django.urls import reverse
from msgspec.structs import replace

from encounters import lifecycle, read, write
from encounters.map_pictures import path_of
from encounters.models import Encounter
from encounters.store.journal import full_log
from encounters.visibility import Viewer, plain, see, seen_lines
from rules.autopilot.pilot import next_command
from rules.commands.encounter import EndEncounter
from rules.commands.play import Answer
from rules.core.strands import open_steps
from rules.engine import game_of, question
from sheets.models import Character, Member
from tests.rules.random_play import random_move

MAX_ROUNDS = 30  # The autopilot cannot settle every fight.


def guide_of(name):
    return Member.objects.get(campaign__name=name, role="guide")


def table_of(guide, key):
    return read.snapshot(guide.campaign_id).load(key).table


def asking(guide, key):
    asked = question(table_of(guide, key))
    return asked and asked.kind


def resume(client, guide, paused, rounds):
    """Look at a paused fight, undo and redo its last step, and play up to `rounds` more to its end."""
    encounter = Encounter.objects.get(campaign=guide.campaign_id, name=paused["name"])
    key, before = encounter.pk, table_of(guide, encounter.pk)
    assert (asking(guide, key), before.scene.mode) == (paused["question"], paused["mode"])
    page = client.get(reverse("encounter-dashboard", args=[guide.campaign_id, key]))
    assert page.status_code == 200
    asked = next(iter(open_steps(before.stack)))
    # A roll for the Guide is no fighter’s.
    assert (before.fighters[asked.fighter].name if asked.fighter else encounter.name) in page.text

    write.undo(guide, key, None)
    assert table_of(guide, key) != before
    write.redo(guide, key, None)
    assert table_of(guide, key) == before

    if not encounter.is_camp:
        lifecycle.resume(guide, key)
    rng, last = random.Random(1), before.round + rounds
    while encounter.is_fight or table_of(guide, key).stack:
        moves = iter(range(write.MAX_COMMANDS // 2))
        write.submit_with(guide, key, lambda table, left=moves: _move(rng, table, last, next(left, None)))
        assert table_of(guide, key).round <= last + 5, f"{paused} does not end."
        encounter.refresh_from_db()
    assert encounter.status in ("ended", "camp")


def _move(rng, table, last_round, number):
    if number is None:
        return None
    if asked := question(table):
        default = Answer(asked.fighter) if asked.form else random_move(rng, table)
        # Play goes on past an open free roll, so the autopilot may have something other than an answer.
        chosen = next_command(game_of(table), table.fighters)
        return chosen if isinstance(chosen, Answer) else default
    if not table.fighting:
        return None
    if table.round >= last_round or len({each.side for each in table.fighters.values() if each.active}) < 2:
        return EndEncounter(override=True)
    return next_command(game_of(table), table.fighters)


def summary(guide):
    """A campaign without its ids and slugs, which an import gives out anew."""
    snapshot = read.snapshot(guide.campaign_id)
    found = {
        "rules": replace(snapshot.rules, conditions=()),
        "conditions": sorted((each.name, each.text, each.lasting) for each in snapshot.rules.conditions),
        "members": [(each.name, each.role) for each in snapshot.members.values()],
    }
    found["characters"] = [
        (
            (row.kind, row.notes, row.portrait and row.portrait.size > 0, row.player_id is None),
            (fighter.name, fighter.state, fighter.build, fighter.spent, len(fighter.conditions)),
            [(each.armament.name, each.armament.damage, each.carry) for each in fighter.armaments.values()],
            [(each.technique.name, each.rank, each.spent) for each in fighter.techniques.values()],
        )
        for row in Character.objects.with_gear().filter(campaign=guide.campaign_id).order_by("pk")
        for fighter in [row.to_fighter()]
    ]
    for encounter in Encounter.objects.filter(campaign=guide.campaign_id):
        loaded = snapshot.load(encounter.pk)
        table, sight = loaded.table, see(snapshot, loaded, Viewer(guide=True)).sight
        assert not table.scene.image or path_of(guide.campaign_id, table.scene.image).stat().st_size
        found[encounter.name] = (
            (encounter.status, encounter.notes, table.round, table.scene, len(table.holds)),
            [(table.fighters[key].name, table.fighters[key].place) for key in table.order],
            [
                (entry.label, entry.undone, [plain(line.parts) for line in seen_lines(sight, entry.events)])
                for entry in full_log(encounter)
            ],
        )
    return found
