"""Harm, Wounds, the Continuation Check and the refresh (X7 to X10)."""

from msgspec.structs import replace

from rules.core.catalog import Armament
from rules.core.custom import bars_use, spend_use, uses_note
from rules.core.dice import bonuses_shown
from rules.core.events import Outcome, Said, count, secret
from rules.core.fighter import Fighter
from rules.core.forms import PASS, Field, Form, Option, Words
from rules.core.game import Game
from rules.core.harm import beyond_harm, suffer
from rules.core.holds import set_state
from rules.core.house import House
from rules.core.looks import ANSWER
from rules.core.orders import order_of, when
from rules.core.passives import with_passives
from rules.core.steps import Choice, Roll
from rules.exchanges.pool import drawn, score, total_of
from rules.exchanges.techniques import TECHNIQUES


def strike_rating(fighter: Fighter, armament: Armament) -> int:
    return armament.damage + (min(fighter.build.score(armament.vital), armament.cap) if armament.vital else 0)


def protection(game: Game, fighter: Fighter) -> int:
    total = with_passives(game.table.rules, fighter, "protection")
    for module in game.heeding["protection"]:
        total += module.protection(game, fighter)
    return total


def wounds_for(house: House, margin: int) -> int:
    if house.wound_table:
        return house.wound_table[min(margin, len(house.wound_table)) - 1] if margin > 0 else 0
    return max(0, margin - house.wound_offset)


def wound(game: Game, fighter: Fighter, amount: int, mental: bool = False) -> None:
    """Land a batch: Ready dice first, then Used."""
    if amount <= 0 or beyond_harm(fighter):
        return
    pool = "md" if mental and fighter.build.md else "ad"
    spent, size = fighter.spent, fighter.build.score(pool)
    before = spent.ad_wounded if pool == "ad" else spent.md_wounded
    wounded = min(size, before + amount)
    if pool == "ad":
        spent.ad_wounded, spent.ad_used = wounded, min(spent.ad_used, size - wounded)
    else:
        spent.md_wounded, spent.md_used = wounded, min(spent.md_used, size - wounded)
    if not game.quiet:
        batch = secret(fighter, count(amount, "Mental Wound" if mental else "Wound"), "Wounds")
        state = secret(fighter, f": {wounded} of {size} {pool.upper()} Wounded")
        game.say("X8", fighter, " takes ", batch, state, ".")
    if pool == "md" and wounded == size and fighter.state in ("active", "subdued"):
        set_state(game, fighter, "down", "X1")
    if pool == "ad" or fighter.state != "down":
        suffer(game, fighter, lethal=pool == "ad")
    shaken = pool == "ad" and wounded > before and wounded * 2 >= size
    if shaken and fighter.active and game.house.continuation:
        game.then(Continuation(fighter.id))


class Batch(Choice, frozen=True, tag="wounds"):
    """Wounds that are about to land, and the techniques that can lessen them."""

    amount: int
    mental: bool = False
    attacker: str = ""  # Whose attack deals them, if one does.

    rule = "Q7"

    def prompt(self, game: Game) -> list[Said]:
        return [f"{count(self.amount, 'Wound')} will land on you."]

    def form(self, game: Game) -> Form:
        fighter = game[self.fighter]
        options = []
        for word, known in fighter.techniques.items():
            technique = TECHNIQUES.get(word)
            if technique and technique.moment == "wounds":
                barred = bars_use(fighter, known) or technique.bars_soak(game, fighter, self.mental)
                note = f"1 Wound fewer; {technique.cost(game, fighter)}, {uses_note(known)}"
                options.append(Option(word, known.technique.name, barred, note=note, rule=technique.rule))
        return Form(
            (Field("answer", "Your answer", (*options, Option(PASS, "Take it")), default=PASS, style=ANSWER),)
        )

    def standing(self, game: Game, form: Form) -> list[str] | None:
        return first_by_order(game[self.fighter], form)

    def as_orders(self, game: Game, form: Form, words: Words) -> dict[str, str]:
        return orders_for_first(form, words)

    def chosen(self, game: Game, words: Words) -> None:
        fighter, amount = game[self.fighter], self.amount
        if technique := TECHNIQUES.get(words[0]):
            soaked = technique.soak(game, fighter)
            spend_use(
                game,
                fighter,
                fighter.techniques[words[0]],
                technique.rule,
                f": {count(soaked, 'Wound')} fewer.",
            )
            amount -= soaked
        attacker = game.table.fighters.get(self.attacker) if amount > 0 and not beyond_harm(fighter) else None
        wound(game, fighter, amount, self.mental)
        if attacker:
            for module in game.heeding["on_attack_wounded"]:
                module.on_attack_wounded(game, attacker, fighter)


def first_by_order(fighter: Fighter, form: Form) -> list[str] | None:
    """The standing answer to a question that offers techniques, or a pass."""
    orders = {
        option.word: order_of(fighter, option.word) for option in form.fields[0].open if option.word != PASS
    }
    if "ask" in orders.values():
        return None
    return [word for word, order in orders.items() if order == "always"][:1]


def orders_for_first(form: Form, words: Words) -> dict[str, str]:
    """The reverse of `first_by_order`."""
    return {option.word: when(option.word in words) for option in form.fields[0].open if option.word != PASS}


class Continuation(Roll, frozen=True, tag="continuation"):
    rule = "X9"
    pool = True

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll your Continuation Check. One Hit keeps you up."]

    def dice(self, game: Game) -> tuple[int, ...]:
        fighter = game[self.fighter]
        return game.house.pool(1 + fighter.build.endurance) if fighter.active else ()

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        if not faces:
            return
        fighter = game[self.fighter]
        # The Guide's bonus for the next roll counts here (T11). Edge waits for an attack (X6).
        waiting = fighter.passing.modifiers
        bonuses = [m for m in waiting if not (m.roll or m.edge or m.die)]
        waiting[:] = [m for m in waiting if m not in bonuses]
        passed = total_of(game.house, faces) + sum(m.bonus for m in bonuses) > 0
        extra = bonuses_shown([replace(m, owner=fighter.id) for m in bonuses])
        outcome = Outcome("Fights on", "success") if passed else Outcome("Failure", "failure")
        game.say(
            "X9", fighter, " makes a Continuation Check: ", *drawn(game.house, faces), *extra, " ", outcome
        )
        if not passed:
            set_state(game, fighter, "down", "X9")


class Refresh(Roll, frozen=True, tag="refresh"):
    """The roll for Impaired Refresh: a die for each Used AD, then for each Used MD."""

    rule = "X10"
    pool = True
    essential = True

    def prompt(self, game: Game) -> list[Said]:
        return ["Impaired Refresh: roll a die for each Used die. Hits and Criticals return."]

    def dice(self, game: Game) -> tuple[int, ...]:
        fighter = game[self.fighter]
        return game.house.pool(fighter.spent.ad_used + fighter.spent.md_used) if fighter.active else ()

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        if not faces:
            return
        fighter = game[self.fighter]
        returned, used = [score(game.house, face) > 0 for face in faces], fighter.spent.ad_used
        fighter.regain("ad", sum(returned[:used]))
        fighter.regain("md", sum(returned[used:]))
        game.say("X10", fighter, " refreshes: ", *drawn(game.house, faces), f" {sum(returned)} Ready again.")
