"""Abilities in play, for what the case format cannot say."""

import pytest
from msgspec.structs import replace

from rules.abilities.reading import read_technique
from rules.commands.belongings import SetCounter, SetSkill
from rules.commands.encounter import EndEncounter, Leave, Rest
from rules.commands.play import EndTurn
from rules.commands.rulings import Adjust, Afflict, Conceal, Put, Relieve
from rules.commands.sheet import Learn, SetOrders
from rules.core.ability import Counter, Skill
from rules.core.forms import Area
from rules.core.holds import set_state
from rules.engine import game_of, questions, taken
from tests.rules.battlefield import Battle
from tests.rules.fight import Fight, refused

BLAST = {"targets": {"who": "any", "range": 20, "burst": 2}, "effects": [{"harm": 1}]}
BREATH = {"targets": {"who": "any", "cone": 6}, "effects": [{"harm": 1}]}
DART = {"targets": {"who": "enemy", "range": 6}, "effects": [{"harm": 1}]}
THORNS = {"when": "hurt", "effects": [{"harm": 1}]}
POISONED = {"name": "Poisoned", "when": "turn-end", "effects": [{"harm": 1}]}


def knowing(fight, who="ana", **keys):
    return fight.do(Learn(who, read_technique({"name": "Power", **keys}), 2))


def with_own(fight, refill="rest"):
    own = {
        "skills": (Skill(slug="lore", name="Lore"),),
        "counters": (Counter(slug="luck", name="Luck", refill=refill),),
    }
    fight.table.rules = replace(fight.table.rules, **own)
    return fight


def luck(fight):
    return fight["ana"].counted(fight.table.rules.counters[0])


def test_a1_it_is_offered_with_its_name_cost_and_text():
    fight = knowing(Fight("combined"), text="A roar.", action="action", cost={"spirit": 1}, **BREATH)
    offer = fight.offer("ana", "ability-power")
    assert (offer.label, offer.cost, offer.look.gist) == ("Power", "Major, 1 AD, 1 Spirit, 1 Use", "A roar.")
    assert (offer.form.intent, offer.form.area) == ("harms", Area("cone", 6))


def test_a2_help_goes_by_default_to_a_hurt_ally():
    fight = Fight(bo={"life": 1}, cy={"life": 1})
    knowing(fight, targets={"who": "any"}, effects=[{"heal": 1}]).act("ana", "ability-power")
    fight.expect(bo={"life": 1}, cy={"life": 2})


@pytest.mark.parametrize(("refill", "after"), [("rest", [3, 3]), ("downtime", [1, 3]), ("never", [1, 1])])
def test_a1_a_counter_pays_and_refills_as_it_is_declared(refill, after):
    fight = knowing(with_own(Fight(), refill), cost={"luck": 2}).act("ana", "ability-power")
    assert fight.offer("ana", "ability-power").barred == "It costs 2 Luck."
    fight.do(EndEncounter())
    assert [luck(fight.do(Rest(("ana",), length)))[0] for length in ("rest", "downtime")] == after


def test_a_counter_keeps_what_was_spent_when_its_maximum_changes():
    assert luck(with_own(Fight()).do(SetCounter("ana", "luck", 1), SetCounter("ana", "luck", maximum=5))) == (
        3,
        5,
    )


def test_a3_it_can_be_resisted_with_a_skill_of_the_campaign():
    fight = knowing(with_own(Fight()), resist={"check": "lore"}, **DART).do(SetSkill("bo", "lore", 3))
    assert fight.act("ana", "ability-power", "target bo").dice == (10,)


def test_a1_two_that_together_overdraw_a_pool_are_not_both_accepted_by_the_form():
    fight = Fight(ana={"stamina": 2})
    for slug in ("lunge", "heave"):
        fight.teach("ana", slug, roll="brace", cost_pool="stamina", cost=1)
    form = fight.offer("ana", "stand-fast").form
    assert form.accepts(["use lunge"])
    assert not form.accepts(["use lunge", "use heave"])


def test_a2_a_cone_on_a_map_is_a_quarter_circle():
    fight = knowing(Battle("..B.. .C... A...D"), **BREATH)
    assert taken(fight.table, "ana", "ability-power", ("target dax",)) == ["bo", "cy"]
    assert taken(fight.table, "ana", "ability-power", ("at 8,4",)) == ["bo", "cy"]
    assert taken(
        knowing(Battle(".B... ..... A.C.."), **BREATH).table, "ana", "ability-power", ("target cy",)
    ) == ["cy"]


def test_a2_a_burst_at_a_place_stops_at_blocked_ground():
    fight = knowing(Battle("A...C ...#B ....D"), targets={"who": "any", "range": 4, "burst": 4})
    assert taken(fight.table, "ana", "ability-power", ("at 4,2",)) == ["cy", "dax"]


@pytest.mark.parametrize(
    ("place", "why"), [("at 22", "Out of range"), ("at far", "not a number"), ("at 1,1", "no place")]
)
def test_a2_a_place_must_be_real_and_in_range(place, why):
    with refused(why):
        knowing(Fight(), **BLAST).act("ana", "ability-power", place)


def test_a2_only_a_range_of_any_passes_a_wall():
    with refused("in the way|Nobody"):
        knowing(Battle("A#B"), **DART).act("ana", "ability-power", "target bo")
    fight = knowing(Battle("A#B"), **DART | {"targets": {"who": "enemy", "range": "any"}})
    fight.act("ana", "ability-power", "target bo").expect(bo={"wounded": 0})
    assert fight.asked == ("bo", "wounds")


def test_a2_t4_a_range_counts_in_zones_on_a_cinematic_map():
    form = knowing(Battle("ABD", mode="cinematic"), **DART).offer("ana", "ability-power").form
    assert [option.fighter for option in form.fields[0].open] == ["bo"]


def test_a2_an_area_takes_the_hidden():
    fight = knowing(Fight(), **BLAST).do(Conceal(("dax",), "hidden"))
    fight.act("ana", "ability-power", "target bo").expect(dax={"life": 4})


@pytest.mark.parametrize(("metres", "lands"), [(4, "F1"), (-4, "B1"), (-20, "B1")])
def test_a4_a_push_follows_the_map(metres, lands):
    fight = knowing(Battle("A..B...."), **DART | {"effects": [{"push": metres}]})
    assert fight.act("ana", "ability-power").at("bo") == lands


def test_a3_everyone_who_must_resist_is_asked_at_once():
    fight = knowing(Fight(), resist={"check": "will"}, **BLAST).act("ana", "ability-power", "target bo")
    assert [asked.fighter for asked in questions(fight.table)] == ["bo", "cy", "dax"]
    fight.roll("dax", 1).roll("bo", 8).expect(dax={"life": 5})
    fight.roll("cy", 1).expect(bo={"life": 5}, cy={"life": 4}, dax={"life": 4})


def test_a3_it_goes_on_when_one_who_must_resist_leaves():
    fight = knowing(Fight(), resist={"check": "will"}, **BLAST).act("ana", "ability-power", "target bo")
    fight.do(Leave(("bo", "cy"))).roll("dax", 1).expect(dax={"life": 4})


@pytest.mark.parametrize("ruling", [Put("bo", 30), Adjust("ana", state="down")], ids=["moved", "fallen"])
def test_t11_an_ability_checks_its_conditions_again_after_a_ruling(ruling):
    fight = knowing(Fight(), resist={"check": "will"}, **DART).act("ana", "ability-power", "target bo")
    fight.do(ruling).roll("bo", 1).expect(bo={"life": 5})


def test_a4_healing_does_not_raise_someone_whose_md_are_all_wounded():
    fight = Fight("exchanges", cy={"state": "down"}).sheet("cy", md=1)
    fight["cy"].spent.md_wounded = 1
    knowing(fight, targets={"who": "ally"}, effects=[{"heal": 2}]).act("ana", "ability-power", "target cy")
    fight.expect(cy={"state": "down", "wounded": 6})


def test_a4_a_reminder_is_for_the_guide():
    fight = knowing(Fight(), effects=[{"remind": "The bell tolls."}]).act("ana", "ability-power")
    assert "The bell tolls." in fight.log()
    assert "The bell tolls." not in fight.log(secret=("guide",))


@pytest.mark.parametrize(("order", "life"), [("always", 4), ("never", 5)])
def test_a5_a_standing_order_answers_a_trigger(order, life):
    fight = knowing(Fight(), "bo", **THORNS).do(SetOrders("bo", {"use power": order}))
    assert fight.act("ana", "melee", "target bo").roll("ana", 5).expect(ana={"life": life}).asked is None


def test_a5_leaving_the_fight_by_choice_is_no_fall():
    game = game_of(knowing(Fight(), "bo", when="fall", effects=[{"drain": 1, "pool": "spirit"}]).table)
    set_state(game, game["bo"], "subdued", "T1", willing=True)
    game.run()
    assert game["bo"].current("spirit") == 4


def test_a5_two_who_fall_and_raise_each_other_cannot_spin_the_turns_for_ever():
    fight = Fight("exchanges").do(Leave(("bo", "dax")))
    swap = {"when": "turn-start", "uses": "unlimited", "targets": {"who": "any", "burst": 2}}
    for name in ("ana", "cy"):
        knowing(fight, name, **swap, effects=[{"heal": 8}, {"drain": 8, "pool": "life", "on": "self"}])
    fight.do(EndTurn())
    assert fight[fight.table.turn].active


def test_a7_a_condition_acts_on_the_turn_with_whose_end_it_ends():
    fight = Fight(condition=[POISONED]).do(Afflict(("ana",), "poisoned", "end", listed=True), EndTurn())
    fight.expect(ana={"life": 4, "conditions": []})


def test_a7_the_guide_lifts_a_catalog_condition_by_its_slug():
    fight = Fight(condition=[POISONED], ana={"conditions": ["poisoned"]})
    fight.do(Relieve(("ana",), "poisoned")).expect(ana={"conditions": []})


def test_a8_the_log_names_a_secret_ability_without_its_text():
    fight = knowing(Fight(), text="It is the king.", guide_only=True)
    assert fight.offer("ana", "ability-power").look.gist == ""
    assert fight.act("ana", "ability-power").log().endswith("ana uses Power (1 Use left).")
