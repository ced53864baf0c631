"""The table on which every case begins."""

from msgspec.structs import replace

from rules.core.conditions import condition_for
from rules.core.fighter import SIZES, Build, Fighter, Known, Owned, Side
from rules.core.game import Game
from rules.core.holds import engage
from rules.core.limits import MAX_COIN, MAX_QUANTITY, MAX_SKILL
from rules.core.scene import FARTHEST
from rules.core.table import Hold, Rules, Table
from rules.engine import game_of
from rules.exchanges.techniques import TECHNIQUES
from rules.replay.entries import Entries, entries_of
from rules.replay.schema import NAMES, Case, Failure, Start


def _sheet(name: str, start: Start, entries: Entries) -> Fighter:
    sheet = (set(Build.__struct_fields__) & set(Start.__struct_fields__)) - {"life"}
    side: Side = "heroes" if name in ("ana", "cy") else "foes"
    if start.sheet:
        if not (found := entries.pack.foes.get(start.sheet) or entries.pack.builds.get(start.sheet)):
            raise Failure(f"{name}: unknown foe or build “{start.sheet}”")
        for key in sorted(key for key in sheet if getattr(start, key) != getattr(Start(), key)):
            raise Failure(f"{name}: {key} comes from the sheet “{start.sheet}”")
        return replace(found.fighter.copy(), id=name, name=name, side=side, secrecy="full")
    # Wider than a real sheet allows, since `protection = 99` is a handy way to rule out harm.
    for key in sorted(sheet - {"size"}):
        if not 0 <= getattr(start, key) <= 99:
            raise Failure(f"{name}: {key} must be from 0 to 99")
    if start.size not in SIZES:
        raise Failure(f"{name}: unknown size “{start.size}”")
    fighter = Fighter(
        id=name, name=name, side=side, build=Build(**{key: getattr(start, key) for key in sheet})
    )
    fighter.techniques = {word: Known(technique=each.entry(), rank=2) for word, each in TECHNIQUES.items()}
    return fighter


def _fighter(name: str, start: Start, entries: Entries) -> Fighter:
    fighter = _sheet(name, start, entries)
    fighter.build = replace(fighter.build, pairs=entries.rules.house.pairs)
    if not abs(start.x) <= FARTHEST:
        raise Failure(f"{name}: x must be within {FARTHEST} m of 0")
    for slug in start.wields:
        if slug not in entries.pack.armaments:
            raise Failure(f"{name}: unknown armament “{slug}”")
        fighter.give(entries.pack.armaments[slug], "wielded")
    for carried in fighter.armaments.values():
        if start.ammo is not None and carried.armament.ranged:
            carried.ammo = start.ammo
    for slug in set(start.knows) - entries.abilities.keys():
        raise Failure(f"{name}: unknown ability “{slug}”")
    known = fighter.techniques
    known |= {slug: Known(technique=entries.abilities[slug], rank=2) for slug in start.knows}
    for word in start.uses.keys() - known.keys():
        raise Failure(f"{name}: unknown technique “{word}”")
    for word, uses in start.uses.items():
        known[word].rank = max(known[word].rank, uses)
        known[word].spent = known[word].rank - uses
    values = {"guard": start.guard, "stamina": start.stamina, "life": start.life}
    numbers = [
        start.used,
        start.wounded,
        start.ammo or 0,
        *start.uses.values(),
        *filter(None, values.values()),
    ]
    if min(numbers) < 0 or start.used + start.wounded > fighter.build.ad:
        raise Failure(f"{name}: a current value is outside its pool")
    for pool, value in values.items():
        if value is not None:
            setattr(fighter.spent, pool, fighter.maximum(pool) - value)
    fighter.spent.ad_used, fighter.spent.ad_wounded = start.used, start.wounded
    fighter.passing.x = start.x
    _equip(fighter, start, entries)
    _fill_fields(fighter, start, entries.rules)
    return fighter


def _fill_fields(fighter: Fighter, start: Start, rules: Rules) -> None:
    for slug, score in start.skills.items():
        if slug not in (skill.slug for skill in rules.skills) or not 0 <= score <= MAX_SKILL:
            raise Failure(f"{fighter.id}: “{slug}” must be a skill of the pack, from 0 to {MAX_SKILL}")
        fighter.skills[slug] = score
    for slug, left in start.counters.items():
        if not (counter := rules.counter(slug)) or not 0 <= left <= fighter.counted(counter)[1]:
            raise Failure(f"{fighter.id}: “{slug}” must be a counter of the pack, within its maximum")
        fighter.set_counter(counter, left)


def _equip(fighter: Fighter, start: Start, entries: Entries) -> None:
    if not 0 <= start.coin <= MAX_COIN:
        raise Failure(f"{fighter.id}: coin must be from 0 to {MAX_COIN}")
    fighter.coin = start.coin or fighter.coin
    for slug, quantity in (dict.fromkeys(start.wears, 1) | start.carries).items():
        if slug not in entries.items:
            raise Failure(f"{fighter.id}: unknown item “{slug}”")
        if not (worn := slug in start.wears) <= quantity <= MAX_QUANTITY:
            raise Failure(f"{fighter.id}: the quantity of “{slug}” is outside its range")
        if quantity:
            fighter.items[slug] = Owned(item=entries.items[slug], quantity=quantity, worn=worn)


def _set_state(game: Game, fighter: Fighter, start: Start) -> None:
    for slug in start.conditions:
        if not (condition := condition_for(game, slug)):
            raise Failure(f"{fighter.id}: unknown condition “{slug}”")
        fighter.conditions.append(condition)
    fighter.state = start.state
    if start.state == "down" and start.life is None and not start.wounded:
        if "life" in game.rule_set.pools:
            fighter.spent.life = fighter.build.life
        else:
            fighter.spent.ad_wounded, fighter.spent.ad_used = fighter.build.ad, 0


def start_table(case: Case, entries: Entries | None = None) -> Table:
    entries = entries or entries_of(case)
    starts: dict[str, Start] = {name: getattr(case, name) for name in NAMES}
    table = Table(
        rules=entries.rules,
        phase="running",
        fighters={name: _fighter(name, start, entries) for name, start in starts.items()},
        order=list(NAMES),
        round=1,
        turn="ana",
        serial=1,
        holds=[Hold(name, held) for name, start in starts.items() for held in dict.fromkeys(start.holding)],
    )
    game = game_of(table)
    for name, start in starts.items():
        _set_state(game, game[name], start)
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
