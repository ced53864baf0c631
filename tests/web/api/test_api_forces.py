def test_f3_a_guide_has_a_foe_surrender(party, guide):
    fight = party.fight()
    foe = party.foes(fight)[0]
    table = guide.post(fight, "forces", do="surrender", fighters=[foe])
    shown = next(each for each in table["fighters"] if each["id"] == foe)
    assert (shown["state"], shown["surrendered"], shown["group"]) == ("subdued", True, foe)


def test_a_guide_has_the_foes_play_on(party, guide):
    fight = party.fight()
    guide.post(fight, "play-on")
    for _ in range(2):
        guide.post(fight, "end-turn", turn=guide.table(fight)["turn"])
    assert party.now.load(fight).undo.label == "Autopilot"
