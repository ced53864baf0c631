"""Tables of starter fighters, and a player who picks any legal move."""

from random import Random

from rules.commands.encounter import Begin, Join
from rules.commands.play import Act, Answer, EndTurn
from rules.core.actions import offers
from rules.core.refusal import Refusal
from rules.core.table import Rules, Table
from rules.engine import apply, game_of
from rules.forecast import autopilot
from sheets.starter.bestiary import FOES
from sheets.starter.builds import BUILDS

RULE_SETS = [
    Rules("combined"),
    *(Rules(name, on) for name in ("braces", "exchanges") for on in (False, True)),
]


def starter(slug, key, side, x=0, y=0):
    fighter = (BUILDS.get(slug) or FOES[slug]).fighter.copy()
    fighter.id, fighter.side, fighter.passing.x, fighter.passing.y = key, side, x, y
    return fighter


def prepared(heroes, foes, rules=RULE_SETS[0], gap=2):
    """Heroes are h0, h1 and so on, and foes f0, f1."""
    fighters = [starter(slug, f"h{n}", "heroes") for n, slug in enumerate(heroes.split())]
    fighters += [starter(slug, f"f{n}", "foes", gap) for n, slug in enumerate(foes.split())]
    return apply(Table(rules=rules, phase="prepared"), Join(tuple(fighters)))[0]


def begun(table, first="h0"):
    table = table.copy()
    table.order.sort(key=first.__ne__)
    return apply(table, Begin(roll=False))[0]


def _any_words(form, rng):
    words = []
    for field in form.fields:
        if field.kind == "route":
            words.append(rng.choice([*(o.word for o in field.open), f"by {rng.choice((-3, 3))}"]))
        elif field.open and (field.kind == "one" or rng.random() < 0.5):
            word = rng.choice(field.open).word
            words += [word] if form.accepts([*words, word]) else []
    return tuple(words)


def random_play(game, rng):
    table = game.table
    while True:
        if table.stack:
            command = Answer(table.stack[-1].fighter, _any_words(table.stack[-1].form(game), rng))
        else:
            picked = rng.choice([None, *(o for o in offers(game, game[table.turn]) if not o.barred)])
            if picked is None:
                return EndTurn()
            command = Act(table.turn, picked.word, _any_words(picked.form, rng))
        try:
            command.run(game_of(table.copy(), quiet=True))
        except Refusal:
            continue
        return command


def against_random(side, seed):
    """A policy in which the autopilot plays one side and chance the other."""
    rng = Random(seed)

    def policy(game):
        table = game.table
        who = table.stack[-1].fighter if table.stack else table.turn
        return autopilot(game) if game[who].side == side else random_play(game, rng)

    return policy
