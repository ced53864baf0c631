"""Who can attack whom with what (T5), and the armament that blocks (K4). A `Combat` resolves the rest."""

from collections.abc import Iterator
from typing import ClassVar, final

from msgspec.structs import replace

from rules.core import custom
from rules.core.actions import Action, Group, bars_rules
from rules.core.catalog import UNARMED, Armament
from rules.core.events import Said, outward
from rules.core.fighter import Carried, Fighter, LastAttack
from rules.core.forms import Field, Form, Need, Option, Words
from rules.core.game import Game
from rules.core.harm import batter
from rules.core.holds import engage
from rules.core.looks import ARMAMENT, TARGET, Look
from rules.core.module import Attack, Sway
from rules.core.orders import order_of
from rules.core.scene import CLOSE, REACH
from rules.core.steps import Choice

BARE_HANDS = UNARMED.slug


def arm_word(key: str) -> str:
    return f"with {key}"


def arms_of(fighter: Fighter, ranged: bool) -> dict[str, Armament]:
    """What the fighter could attack with, by its key."""
    arms = {}
    for carried in fighter.armaments.values():
        if carried.carry == "wielded" and (carried.armament.ranged if ranged else carried.armament.melee):
            arms[carried.key] = carried.armament
    if not ranged:
        arms.setdefault(BARE_HANDS, UNARMED)
    return arms


def attack_with(fighter: Fighter, target: str, words: Words, forced: bool = False) -> Attack:
    carried = fighter.armaments.get(words.value("with"))
    if carried is None:
        return Attack(fighter.id, target, UNARMED, forced=forced)
    return Attack(fighter.id, target, carried.armament, carried.key, forced=forced)


def bars_armament(game: Game, fighter: Fighter, armament: Armament, key: str) -> str:
    for module in game.heeding["bars_armament"]:
        if reason := module.bars_armament(game, fighter, armament):
            return reason
    return game.combat.bars_shot(fighter, key) if armament.ranged else ""


def reach_of(armament: Armament) -> int:
    return armament.range if armament.ranged else REACH if "reach" in armament.traits else CLOSE


def bars_range(game: Game, fighter: Fighter, target: Fighter, armament: Armament) -> str:
    metres = reach_of(armament)
    if game.ground.in_reach(fighter, target, metres):
        return ""
    if game.distance(fighter, target) > metres:
        return "Out of range."
    return "Something blocks the shot." if armament.ranged else "Something is in the way."


def bars_attack(game: Game, attack: Attack) -> str:
    """Why an attack that was declared can no longer be made."""
    fighter = game[attack.attacker]
    if not fighter.active:
        return "its maker is out of the fight"
    carried = fighter.armaments.get(attack.key)
    if attack.key and (carried is None or carried.carry != "wielded"):
        return "the armament is no longer in hand"
    if bars_armament(game, fighter, attack.armament, attack.key):
        return "the armament can no longer be used"
    if attack.take_hold and fighter.free_hands < 1:
        return "no hand is free"
    if not attack.forced and bars_range(game, fighter, game[attack.target], attack.armament):
        return "the target is out of range"
    return ""


def armament_field(
    game: Game, fighter: Fighter, target: Fighter, arms: dict[str, Armament], needs: tuple[Need, ...]
) -> Field:
    """The choice of armament against a target who is already known."""
    options = []
    for key, armament in arms.items():
        barred = bars_armament(game, fighter, armament, key) or bars_range(game, fighter, target, armament)
        options.append(Option(arm_word(key), armament.name, barred, needs, value=key))
    return Field("with", "With", tuple(options), style=ARMAMENT)


def sways(game: Game, attack: Attack) -> Iterator[Sway]:
    if not attack.armament.ranged and game[attack.target].has("prone"):
        yield Sway("target Prone", strike=1, edge=1)
    for module in game.heeding["sways"]:
        yield from module.sways(game, attack)


def strays(game: Game, attack: Attack, total: int) -> str:
    for module in game.heeding["strays"]:
        if struck := module.strays(game, attack, total):
            return struck
    return ""


def begin_attack(game: Game, attack: Attack, words: Words) -> None:
    if not attack.armament.ranged:
        engage(game, game[attack.attacker], game[attack.target])
    game.combat.attack(game, attack, words)


def announce(game: Game, attack: Attack) -> list[Said]:
    attacker, target = game[attack.attacker], game[attack.target]
    if attack.take_hold:
        return [attacker, " tries to take hold of ", target]
    verb = " shoots at " if attack.armament.ranged else " attacks "
    return [attacker, verb, target, outward(attacker, f" ({attack.armament.name})")]


class AttackAction(Action):
    group: Group = "attack"
    ranged: ClassVar[bool] = False
    harms: ClassVar[bool] = True

    def arms(self, fighter: Fighter) -> dict[str, Armament]:
        return arms_of(fighter, self.ranged)

    def bar(self, game: Game, fighter: Fighter) -> str:
        first = ""
        for key, armament in self.arms(fighter).items():
            if not (reason := bars_armament(game, fighter, armament, key)):
                return ""
            first = first or reason
        return first or "You wield nothing to shoot with."

    @final
    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        return self.fields_among(game, fighter, game.others(fighter))

    def fields_at(self, game: Game, fighter: Fighter, target: Fighter) -> list[Field]:
        return self.fields_among(game, fighter, [target])

    def fields_among(self, game: Game, fighter: Fighter, others: list[Fighter]) -> list[Field]:
        arms = self.arms(fighter)
        words = [f"target {other.id}" for other in others]
        reasons = ["Out of range."] * len(others)
        options = []
        reached: dict[int, list[str]] = {}  # Armaments of one reach have the same targets.
        for key, armament in arms.items():
            barred, metres = bars_armament(game, fighter, armament, key), reach_of(armament)
            if not barred and metres not in reached:
                reached[metres] = []
                for index, other in enumerate(others):
                    reason = "" if game.forced else bars_range(game, fighter, other, armament)
                    reasons[index] = reasons[index] and reason
                    if not reason:
                        reached[metres].append(words[index])
            within = () if barred else tuple(reached[metres])
            needs = (Need(within, f"{armament.name} does not reach that target."),)
            options.append(Option(arm_word(key), armament.name, barred, needs, value=key))
        aims = tuple([Option(w, "", r, fighter=o.id) for w, r, o in zip(words, reasons, others, strict=True)])
        return [
            Field("target", "Target", aims, empty="Nobody is in range.", style=TARGET),
            Field("with", "With", tuple(options), empty="Nothing that you wield reaches.", style=ARMAMENT),
            *game.combat.declarations(game, fighter, arms, self.harms),
        ]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        if self.harms:
            aim = f"target {words.target}"
            how = tuple([word for word in words if word != aim])
            fighter.passing.last_attack = LastAttack(self.word, words.target, how)
        begin_attack(game, attack_with(fighter, words.target, words, game.forced), words)


class Melee(AttackAction):
    word, label, rule = "melee", "Attack", "T5"
    look = Look("Strike someone in reach.", icon="swords", key="a", urgency=50, hostile=True, obvious=True)
    prominence = "main"
    rolls = ("attack", "melee")
    skill = "melee"

    def look_now(self, game: Game, fighter: Fighter, form: Form) -> Look:
        """Bare hands come after shooting, loading and picking something up."""
        arms = next(field.open for field in form.fields if field.name == "with")
        return replace(self.look, urgency=15) if all(arm.value == BARE_HANDS for arm in arms) else self.look


class Ranged(AttackAction):
    word, label, rule = "ranged", "Shoot", "T5"
    look = Look(
        "Spend a shot on someone in range.", icon="bow-arrow", key="s", urgency=40, hostile=True, obvious=True
    )
    prominence = "main"
    rolls = ("attack", "ranged")
    skill = "ranged"
    ranged = True

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return any(carried.armament.ranged for carried in fighter.armaments.values())


def bars_melee(game: Game, fighter: Fighter) -> str:
    """Why the fighter can make no melee attack, whatever it would cost and whomever it would be on."""
    if not fighter.active:
        return f"You are {fighter.state}."
    if not game.table.fighting:
        return "This is for a fight."
    melee = game.rule_set.actions[Melee.word]
    return bars_rules(game, fighter, melee) or melee.bar(game, fighter)


def free_attack(game: Game, fighter: Fighter, target: Fighter, rule: str, chosen: str = "") -> None:
    """A melee attack that costs nothing, with the chosen armament or else the first that reaches."""
    arms = arms_of(fighter, ranged=False)
    able = armament_field(game, fighter, target, arms, ()).open
    if target is fighter or not able or bars_melee(game, fighter):
        game.say(rule, fighter, " cannot attack ", target, ".")
        return
    key = chosen if any(option.value == chosen for option in able) else able[0].value
    for kind in Melee.rolls:
        custom.before_roll(game, fighter, kind, target.id)
    begin_attack(
        game, Attack(fighter.id, target.id, arms[key], key if key in fighter.armaments else ""), Words()
    )


def blockers(fighter: Fighter, attack: Attack) -> list[Carried]:
    """What could block this attack, the default first."""
    able = [c for c in fighter.wielded if not attack.armament.ranged or "shield" in c.armament.traits]
    return sorted(able, key=lambda c: (-c.armament.guard_bonus, -(c.armament.durability or 0)))


def dodge(game: Game, attack: Attack) -> None:
    for module in game.heeding["on_attack_stopped"]:
        module.on_attack_stopped(game, attack, False, "")


class Block(Choice, frozen=True, tag="block"):
    attack: Attack

    rule = "K4"

    def involves(self) -> set[str]:
        return {self.fighter, self.attack.attacker}

    def prompt(self, game: Game) -> list[Said]:
        attacker = game[self.attack.attacker]
        return ["You block ", attacker, outward(attacker, f" ({self.attack.armament.name})"), ". With what?"]

    def form(self, game: Game) -> Form:
        fighter = game[self.fighter]
        options = []
        for carried in blockers(fighter, self.attack):
            armament = carried.armament
            note = f"Guard +{armament.guard_bonus}, DR {armament.durability or '–'}"
            options.append(Option(f"block-with {carried.key}", armament.name, note=note, value=carried.key))
        at_risk = not {"breaking", "hook"}.isdisjoint(self.attack.armament.traits)
        return Form(
            (Field("block-with", "Block with", tuple(options)),), routine=not (at_risk and fighter.active)
        )

    def standing(self, game: Game, form: Form) -> list[str] | None:
        return None if order_of(game[self.fighter], "block-with") == "ask" else []

    def as_orders(self, game: Game, form: Form, words: Words) -> dict[str, str]:
        return {"block-with": "always"} if words == form.read([]) else {}

    def chosen(self, game: Game, words: Words) -> None:
        fighter, key = game[self.fighter], words.value("block-with")
        arm = fighter.armaments[key].armament.name if key else "bare-handed"
        game.say("K4", fighter, " blocks", outward(fighter, f" ({arm})"), ".")
        batter(game, self.attack, "K3")
        for module in game.heeding["on_attack_stopped"]:
            module.on_attack_stopped(game, self.attack, True, key)
