"""A word's meaning travels on its option, and only a route is parsed."""

import pytest

from rules.core.forms import Route
from rules.core.refusal import Refusal
from rules.engine import offers, question
from tests.rules.random_play import CONFIGURATIONS, random_fight


def options_at(table):
    asked = question(table)
    forms = [asked.form] if asked else [offer.form for key in table.fighters for offer in offers(table, key)]
    return [option for form in forms if form for field in form.fields for option in field.options]


@pytest.mark.parametrize("rules", CONFIGURATIONS.values(), ids=CONFIGURATIONS)
def test_an_option_carries_what_its_word_says(rules):
    options = {
        o for seed in range(3) for turn in random_fight(seed, rules, 80) for o in options_at(turn.after)
    }
    valued = [option for option in options if " " in option.word]
    assert valued
    for option in valued:
        assert option.word.split()[1] == (option.fighter or option.value or str(option.number))


@pytest.mark.parametrize(
    ("words", "route"),
    [
        ([], Route()),
        (["toward 7"], Route(toward="7")),
        (["to 0"], Route(x=0)),
        (["to −4,2.5"], Route(x=-4, y=2.5)),
        (["by 6", "difficult 2"], Route(by=6, difficult=2)),
    ],
)
def test_a_route_is_parsed(words, route):
    assert Route.parse(words) == route


@pytest.mark.parametrize("word", ["to far", "to 3,", "to ,3", "by nan", "difficult inf"])
def test_a_route_needs_real_metres(word):
    with pytest.raises(Refusal, match="is not a number of metres"):
        Route.parse([word])
