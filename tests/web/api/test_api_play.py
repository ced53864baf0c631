import json
import re

from encounters import lifecycle
from rules.commands.rulings import Harm
from sheets.models import Character
from tests.factories import GuideFactory


def strongest(form):
    """The most Boost on offer, and the defaults for the rest."""
    options = [option for field in form["fields"] for option in field["options"] if not option["barred"]]
    return [option["word"] for option in options if option["word"] == "boost 1" and not option["needs"]]


def test_a_whole_fight(party, guide, ann):
    party.prepare([party.warden], foes=1)
    (fight,) = [each["id"] for each in guide.get("campaign")["encounters"] if each["status"] == "prepared"]
    table = guide.post(fight, "begin")
    for _ in range(200):
        if any(fighter["state"] != "active" for fighter in table["fighters"]):
            break
        if table["waiting_for"]:
            bot = ann if ann.table(fight)["question"] else guide
            table = bot.post(fight, "answer", ticket=bot.table(fight)["question"]["ticket"])
            continue
        fighter, turn = table["acting"], table["turn"]
        bot = ann if fighter == party.warden else guide
        melee = next(action for action in bot.actions(fight, fighter) if action["action"] == "melee")
        if melee["barred"]:
            table = bot.post(fight, "end-turn", turn=turn)
        else:
            table = bot.post(
                fight, "act", fighter=fighter, action="melee", turn=turn, words=strongest(melee["form"])
            )
    table = guide.post(fight, "end", override=True)
    assert table["status"] == "ended" and any(fighter["state"] != "active" for fighter in table["fighters"])
    assert "The encounter ends" in ann.table(fight)["log"][-1]["lines"][0]


def test_a_repeat_acts_once_and_members_do_not_share_ids(party, ann, bo):
    fight = party.fight()
    turn = ann.table(fight)["turn"]
    for _ in range(2):
        assert ann.post(fight, "end-turn", turn=turn, command_id="1")["acting"] == party.archer
    assert bo.post(fight, "end-turn", turn=turn + 1, command_id="1")["turn"] == turn + 2


def test_what_is_stale_is_refused(party, guide, ann):
    fight = party.fight()
    turn = ann.table(fight)["turn"]
    guide.post(fight, "end-turn", turn=turn)
    assert "turn that is over" in ann.post(fight, "end-turn", 409, turn=turn)["detail"]
    assert (
        "turn that is over"
        in ann.post(fight, "act", 409, fighter=party.warden, action="melee", turn=turn)["detail"]
    )
    assert "not your turn" in ann.post(fight, "end-turn", 409, turn=turn + 1)["detail"]
    assert "no longer open" in ann.post(fight, "answer", 409, ticket=1)["detail"]


def test_real_dice_are_typed_in_or_left_to_the_app(party, ann, bo):
    party.change(party.ann, typed_dice=True)
    fight = party.fight()
    stand = {"fighter": party.warden, "action": "stand-fast", "turn": ann.table(fight)["turn"]}
    asked = ann.post(fight, "act", **stand)["question"]
    assert bo.table(fight)["question"] is None and bo.table(fight)["waiting_for"] == "Wren"
    bo.post(fight, "answer", 403, ticket=asked["ticket"], faces=[1])
    bo.post(fight, "answer", 403, ticket=asked["ticket"])
    assert "shows 1 to" in ann.post(fight, "answer", 409, ticket=asked["ticket"], faces=[99])["detail"]
    for _ in range(2):
        table = ann.post(fight, "answer", ticket=asked["ticket"], faces=[2], command_id="same")
        assert f"(d{asked['dice'][0]}: 2)" in table["log"][-1]["lines"][0]
    party.undo(fight)
    assert ann.post(fight, "answer", ticket=ann.table(fight)["question"]["ticket"])["question"] is None


def test_a_token_does_only_what_its_member_may(party, ann):
    prepared, fight = party.prepare(), party.fight()
    elsewhere = lifecycle.create_encounter(GuideFactory(), "Not ours").pk
    assert [each["status"] for each in ann.get("campaign")["encounters"]] == ["camp", "running"]
    for encounter in (prepared, elsewhere, 10**30):
        ann.get(f"encounters/{encounter}", 404)
        ann.post(encounter, "begin", 404)
    ann.post(fight, "end", 403)
    ann.actions(fight, party.archer, 403)
    ann.post(fight, "act", 403, fighter=party.archer, action="drop", turn=1)
    ann.token.delete()
    assert "token" in ann.get("campaign", 401)["detail"]


def test_a_hidden_foe_is_in_no_byte(party, guide, ann, bo):
    Character.objects.filter(pk=party.raider).update(name="Zzyzx", guard_override=77)
    fight = party.fight(foes=1, secrecy="hidden")
    (foe,) = party.foes(fight)
    party.rule(fight, Harm((foe,), 1))
    for _ in range(2):
        ann.actions(fight, party.warden)
        guide.post(fight, "end-turn", turn=ann.table(fight)["turn"])
    table = ann.table(fight)
    assert table["acting"] is None
    guide.post(
        fight, "act", fighter=foe, action="melee", words=[f"target {party.warden}"], turn=table["turn"]
    )
    while asked := ann.table(fight)["question"]:
        ann.post(fight, "answer", ticket=asked["ticket"])
    assert ann.actions(fight, foe, 404) == ann.actions(fight, "999", 404)
    ann.get("campaign"), ann.table(party.camp), bo.table(fight)
    assert "Zzyzx" in json.dumps(guide.table(fight))
    heard = "".join(ann.heard + bo.heard)
    assert "Someone unseen" in heard
    assert not [secret for secret in ("Zzyzx", f'"{foe}"', f"target {foe}") if secret in heard]
    assert not re.search(r"\b7[78]\b", heard)


def test_a_foes_numbers_and_the_guides_preparation_stay_private(party, ann):
    dragon = Character.objects.create(name="Dragon", kind="bestiary", side="foes", secrecy="rough")
    fight = party.prepare(foes=1)
    lifecycle.add_foes(party.guide, fight, dragon.pk, 1)
    lifecycle.remove_fighters(party.guide, fight, party.foes(fight)[-1:])
    lifecycle.begin(party.guide, fight)
    table = ann.table(fight)
    assert {each["name"]: bool(each["pools"]) for each in table["fighters"]} == {
        "Wren": True,
        "Ash": True,
        "Raider": False,
    }
    assert "Dragon" not in json.dumps(table)
