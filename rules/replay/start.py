"""The table on which every case begins."""

from rules.core.fighter import SIZES, Build, Condition, Fighter, Known
from rules.core.holds import engage
from rules.core.scene import FARTHEST
from rules.core.table import Hold, Rules, Table
from rules.engine import game_of
from rules.exchanges.techniques import TECHNIQUES
from rules.replay.schema import NAMES, Case, Failure, Start
from rules.starter import ARMAMENTS


def _fighter(name: str, start: Start) -> Fighter:
    sheet = (set(Build.__struct_fields__) & set(Start.__struct_fields__)) - {"life"}
    build = Build(**{key: getattr(start, key) for key in sheet})
    # Wider than a real sheet allows, since `protection = 99` is a handy way to rule out harm.
    for key in sorted(sheet - {"size"}):
        if not 0 <= getattr(start, key) <= 99:
            raise Failure(f"{name}: {key} must be from 0 to 99")
    if start.size not in SIZES:
        raise Failure(f"{name}: unknown size “{start.size}”")
    if not abs(start.x) <= FARTHEST:
        raise Failure(f"{name}: x must be within {FARTHEST} m of 0")
    fighter = Fighter(id=name, name=name, side="heroes" if name in ("ana", "cy") else "foes", build=build)
    for slug in start.wields:
        if slug not in ARMAMENTS:
            raise Failure(f"{name}: unknown armament “{slug}”")
        carried = fighter.give(ARMAMENTS[slug], "wielded")
        if start.ammo is not None and carried.armament.ranged:
            carried.ammo = start.ammo
    for word in start.uses.keys() - TECHNIQUES.keys():
        raise Failure(f"{name}: unknown technique “{word}”")
    for word, technique in TECHNIQUES.items():
        uses = start.uses.get(word, 2)
        rank = max(2, uses)
        fighter.techniques[word] = Known(technique=technique.entry(), rank=rank, spent=rank - uses)
    values = {"guard": start.guard, "stamina": start.stamina, "life": start.life}
    numbers = [
        start.used,
        start.wounded,
        start.ammo or 0,
        *start.uses.values(),
        *filter(None, values.values()),
    ]
    if min(numbers) < 0 or start.used + start.wounded > build.ad:
        raise Failure(f"{name}: a current value is outside its pool")
    for pool, value in values.items():
        if value is not None:
            setattr(fighter.spent, pool, fighter.maximum(pool) - value)
    fighter.spent.ad_used, fighter.spent.ad_wounded = start.used, start.wounded
    fighter.conditions = [Condition(word) for word in start.conditions]
    fighter.passing.x = start.x
    return fighter


def start_table(case: Case) -> Table:
    starts: dict[str, Start] = {name: getattr(case, name) for name in NAMES}
    table = Table(
        rules=Rules(case.rules, case.control),
        phase="running",
        fighters={name: _fighter(name, start) for name, start in starts.items()},
        order=list(NAMES),
        round=1,
        turn="ana",
        serial=1,
        holds=[Hold(name, held) for name, start in starts.items() for held in dict.fromkeys(start.holding)],
    )
    game = game_of(table)
    for hold in table.holds:
        if hold.holder == hold.held:
            raise Failure(f"{hold.holder} cannot hold themselves")
        engage(game, game[hold.holder], game[hold.held])
        if "control" in game.rule_set.names:
            game[hold.held].passing.restrained = starts[hold.held].restrained or 1
    for name, start in starts.items():
        if start.restrained and not table.holders(name):
            raise Failure(f"{name} is `restrained`, but nobody is `holding` them")
    return table
