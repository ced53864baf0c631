from encounters import forces, play_on, read, write
from encounters.transfer.exporting import campaign_file
from tests.encounters.transfer.saga import copy_of, latest_fight, unnumbered


def test_f1_f2_f3_survive_a_round_trip(saga):
    fight = saga.fight(foes=5)
    ally, boss, beaten, gone, _ = saga.foes(fight)
    for verb, key in {"ally": ally, "boss": boss, "keep": boss, "surrender": beaten, "flee": gone}.items():
        forces.carry_out(saga.guide, fight, verb, [key])
    forces.lend(saga.guide, fight, ally, saga.ann.pk)
    play_on.set_unasked(saga.guide, fight, True)
    content = saga.file()
    guide = copy_of(content)
    assert unnumbered(campaign_file(guide)) == unnumbered(content)

    write.undo(guide, latest_fight(guide), None)
    table = read.snapshot(guide.campaign_id).load(latest_fight(guide)).table
    ally, boss, beaten, gone, _ = list(table.fighters.values())[2:]
    assert (ally.lent, boss.boss, boss.passing.kept, beaten.surrendered) == (True, True, True, True)
    assert (gone.passing.group, table.unasked) == (boss.passing.group, True)
