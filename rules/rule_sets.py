"""Each rule set is a list of modules."""

from functools import cache

from rules.abilities.module import Abilities
from rules.braces.module import Braces
from rules.bridges.guard import GuardInExchanges
from rules.bridges.maneuvers import Maneuvers
from rules.bridges.one_hold import OneHold
from rules.control.module import Control
from rules.control.shove import Shoving
from rules.core.common import Common
from rules.core.module import Module, RuleSet
from rules.exchanges.module import Exchanges
from rules.exchanges.techniques import TECHNIQUES
from rules.items.actions import Items
from rules.strikes.module import Strikes


@cache
def rule_set(name: str, control: bool) -> RuleSet:
    modules: list[Module]
    if name == "braces":
        modules = [Braces(), Control(), OneHold()] if control else [Braces()]
        return RuleSet(Strikes(), [Common(), *modules, Maneuvers(), Items(), Abilities()], TECHNIQUES)
    if name == "exchanges":
        modules = [Control(), Shoving()] if control else []
    else:
        modules = [Braces(), Control(), OneHold(), GuardInExchanges()]
    return RuleSet(Exchanges(), [Common(), *modules, Items(), Abilities()], TECHNIQUES)
