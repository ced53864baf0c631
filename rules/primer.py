"""A rule set's words and actions, in a sentence each."""

from rules.core.looks import Term
from rules.core.table import Rules
from rules.rule_sets import rule_set


def words(rules: Rules) -> list[Term]:
    terms = [term for module in rule_set(rules.name, rules.control).modules for term in module.terms]
    terms.sort(key=lambda term: term.place)
    return [term._replace(meaning=term.meaning.format(house=rules.house)) for term in terms]


def actions(rules: Rules) -> list[Term]:
    listed = rule_set(rules.name, rules.control).actions.values()
    return [
        Term(action.label, action.rule, action.look.gist) for action in listed if not action.look.unlisted
    ]


def shortcuts(rules: Rules) -> list[tuple[str, str]]:
    """Each key, with the label of the action that it opens."""
    listed = rule_set(rules.name, rules.control).actions.values()
    return [(action.look.key, action.label) for action in listed if action.look.key]
