"""Every action has an icon that the package really has."""

from rules.abilities.icons import _OF_EFFECT
from rules.core.effects import EFFECTS
from rules.core.looks import POOLS, Look
from rules.rule_sets import rule_set
from web.icons import icon


def test_every_listed_action_has_its_own_icon():
    sets = [rule_set(name, True) for name in ("braces", "exchanges", "combined")]
    actions = [action for rules in sets for action in rules.actions.values()]
    looks = {action.word: action.look for action in actions if not action.look.unlisted}
    assert [word for word, look in looks.items() if look.icon == Look().icon] == []
    assert all(icon(look.icon).endswith("</svg>") for look in looks.values())


def test_every_effect_has_an_icon():
    assert all(icon(_OF_EFFECT[effect]).endswith("</svg>") for effect in EFFECTS)


def test_no_two_pools_share_a_colour():
    assert len({look.tone for look in POOLS.values()}) == len(POOLS)
