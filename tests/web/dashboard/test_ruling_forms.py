import pytest

from rules.commands.play import Act
from rules.core.fighter import Condition
from web.dashboard.ruling_forms import RULINGS


@pytest.fixture
def rule(cast, guide):
    """Send a ruling's form as it was shown, with some fields changed."""

    def send(kind, fighter, between=lambda: None, **changes):
        url = f"{cast.url('rule', cast.fight, kind)}?fighter={fighter}"
        form = guide.get(url).context["form"]
        data = {
            field.html_name: field.value()
            for field in form
            if field.value() not in (None, False) or field.value() == 0
        }
        data |= {f.html_initial_name: f.value() for f in form if f.field.show_hidden_initial}
        between()
        return guide.post(url, data | changes)

    return send


@pytest.mark.parametrize("kind", RULINGS)
def test_only_a_guide_rules(cast, guide, player, kind):
    url = f"{cast.url('rule', cast.fight, kind)}?fighter={cast.foe}"
    assert [guide.get(url).status_code, player.get(url).status_code, player.post(url).status_code] == [
        200,
        403,
        403,
    ]


def test_harm_and_a_condition_for_several(cast, rule):
    rule("harm", cast.ana, amount=2, whom=[cast.ana, cast.foe])
    rule("condition", cast.ana, add=["slowed"], lasts=f"end {cast.cy}", whom=[cast.ana, cast.foe])
    for key in (cast.ana, cast.foe):
        assert (cast[key].spent.ad_wounded, cast[key].conditions) == (
            2,
            [Condition("slowed", "end", cast.cy)],
        )
    rule("condition", cast.ana, remove=["slowed"])
    assert not cast[cast.ana].conditions


def test_an_adjustment_keeps_what_was_played_meanwhile(cast, rule):
    rule("adjust", cast.ana, lambda: cast.do(Act(cast.ana, "sprint")), guard=1, **{"uses:parry": 0})
    ana = cast[cast.ana]
    assert (ana.current("guard"), ana.techniques["parry"].uses, ana.ready) == (1, 0, 7)


def test_an_adjustment_of_what_changed_meanwhile_is_refused(cast, rule):
    page = rule("adjust", cast.ana, lambda: cast.do(Act(cast.ana, "sprint")), ad_used=4)
    assert "Used AD has changed to 1 meanwhile" in page.content.decode()
    assert cast[cast.ana].ready == 7


def test_the_other_rulings(cast, rule):
    rule("modifier", cast.ana, bonus=-2, die=0, reason="mud")
    rule("grant", cast.ana, grants=["contact"])
    rule("armaments", cast.ana, **{"carry:arming-sword": "broken"})
    rule("hold", cast.ana, tie="hold 2", other=cast.foe)
    rule("place", cast.cy, x=9, after="first")
    rule("secrecy", cast.foe, secrecy="disguised", alias="Pilgrim")
    ana, table = cast[cast.ana], cast.table
    assert [(m.label, m.bonus) for m in ana.passing.modifiers] == [("mud", -2)]
    assert (ana.passing.grants, ana.wielded) == ({"contact": 1}, [])
    assert (table.holding(cast.ana), cast[cast.foe].passing.restrained, cast[cast.foe].alias) == (
        [cast.foe],
        2,
        "Pilgrim",
    )
    assert (table.order[0], table.turn, cast[cast.cy].passing.x) == (cast.cy, cast.ana, 9)


@pytest.mark.parametrize(("typed", "used"), [("+1", 2), ("-1", 0), ("−1", 0), ("-5", 0), ("3", 3)])
def test_a_signed_adjustment_is_relative(cast, rule, typed, used):
    cast.do(Act(cast.ana, "sprint"))
    rule("adjust", cast.ana, ad_used=typed)
    assert cast[cast.ana].spent.ad_used == used


def test_a_signed_adjustment_adds_to_what_was_played_meanwhile(cast, rule):
    rule("adjust", cast.ana, lambda: cast.do(Act(cast.ana, "sprint")), ad_used="+1")
    assert cast[cast.ana].spent.ad_used == 2


def test_an_adjustment_that_is_no_number_says_what_is(cast, rule):
    assert "such as +1 or -1" in rule("adjust", cast.ana, guard="+").text
