"""A Strike: one Attack die against Guard (K2 to K6)."""

from msgspec.structs import replace

from rules.core.actions import still_able
from rules.core.attacks import Block, announce, bars_attack, blockers, dodge, strays, sways
from rules.core.dice import DieRoll
from rules.core.events import Outcome, Said, secret
from rules.core.fighter import Fighter, Modifier
from rules.core.game import Game
from rules.core.harm import batter, beyond_harm, suffer
from rules.core.module import Attack
from rules.core.scene import zones

HIT = Outcome("Hit", "success")
BLOCK = Outcome("Block", "struggle")
MISS = Outcome("Miss", "failure")


def ranged_penalty(metres: float) -> int:
    """K5."""
    return max(2, zones(metres))


def judge(attack: Attack, target: Fighter, total: int) -> tuple[Outcome, int]:
    """What a total does to this target, and the margin of a hit."""
    guard = target.current("guard")
    if total > guard:
        return HIT, total - guard
    if total <= target.build.agility:
        return MISS, 0
    if attack.armament.ranged and not blockers(target, attack):
        return HIT, 1
    return BLOCK, 0


def wound(game: Game, fighter: Fighter, amount: int, *working: Said) -> None:
    if beyond_harm(fighter):
        return
    if amount <= 0:
        game.say("K3", fighter, " takes no lethal damage", *working, ".")
        return
    fighter.lose("life", amount)
    left = secret(fighter, f", leaving {fighter.current('life')} Life")
    game.say("K3", fighter, " takes ", secret(fighter, f"{amount} "), "lethal damage", *working, left, ".")
    suffer(game, fighter, lethal=True)


class Strike(DieRoll, frozen=True, tag="strike"):
    attack: Attack
    evaded: int = 0  # What the target’s Evade takes off (K10).

    rule = "K2"

    def involves(self) -> set[str]:
        return {self.fighter, self.attack.target}

    def kinds(self) -> tuple[str, ...]:
        return self.attack.kinds

    def lapsed(self, game: Game) -> str:
        reason = bars_attack(game, self.attack)
        if not reason and not still_able(game, game[self.fighter], self.attack.kinds[1]):
            reason = "its maker can no longer attack"
        return reason and f"The attack lapses: {reason}."

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Attack against ", game[self.attack.target], "."]

    def own_modifiers(self, game: Game) -> list[Modifier]:
        attacker = game[self.fighter]
        brace = attacker.build.die("brace")
        modifiers = [Modifier(s.label, s.strike, die=s.advantage * brace) for s in sways(game, self.attack)]
        if self.attack.armament.ranged:
            metres = game.distance(attacker, game[self.attack.target])
            modifiers.append(Modifier("range", -ranged_penalty(metres)))
        if self.evaded:
            modifiers.append(Modifier("Evade", -self.evaded))
        return modifiers

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        attack = self.attack
        said = [*announce(game, attack), ": ", *shown, ". "]
        if attack.armament.ranged:
            game[self.fighter].armaments[attack.key].ammo -= 1
        if struck := strays(game, attack, total):
            game.say("B5", *said, "An odd total: the shot strays.")
            attack = replace(attack, target=struck)
            said = ["It flies at ", game[struck], ". "]
        target = game[attack.target]
        outcome, margin = judge(attack, target, total)
        rule = "K6" if attack.take_hold else "K5" if attack.armament.ranged else "K2"
        game.say(rule, *said, secret(target, _reason(target, total, outcome)), outcome)
        if attack.take_hold:
            for module in game.modules if outcome != MISS else ():
                module.on_contact_made(game, attack, 0 if outcome == HIT else 2)
        elif outcome == MISS:
            dodge(game, attack)
        elif outcome == BLOCK:
            game.then(Block(target.id, attack))
        else:
            batter(game, attack, "K3")
            armor = game.combat.armor(game, target)
            wound(
                game,
                target,
                margin - armor,
                secret(target, f" (margin {margin} − Armor {armor})" if armor else ""),
            )
            for module in game.modules if margin > armor and not beyond_harm(target) else ():
                module.on_attack_wounded(game, game[self.fighter], target)


class EvadeRoll(DieRoll, frozen=True, tag="evade"):
    """K10. It comes before the Attack die, so that the attack's line can show the whole sum."""

    strike: Strike

    rule = "K10"
    die = "maneuver"

    def involves(self) -> set[str]:
        return self.strike.involves()

    def lapsed(self, game: Game) -> str:
        return self.strike.lapsed(game)

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Maneuver to Evade ", game[self.strike.fighter], "."]

    def dice(self, game: Game) -> tuple[int, ...]:
        return super().dice(game) if game[self.fighter].active else ()

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        if faces:
            super().rolled(game, faces)
        else:
            game.then(self.strike)

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        game.say("K10", game[self.fighter], " Evades. Maneuver: ", *shown)
        game.then(replace(self.strike, evaded=max(0, total)))


def _reason(target: Fighter, total: int, outcome: Outcome) -> str:
    guard, agility = f"Guard {target.current('guard')}", f"Agility {target.build.agility}"
    if outcome == MISS:
        return f"Beats neither {agility} nor {guard}: "
    if total > target.current("guard"):
        return f"Beats {guard}: "
    return f"Beats {agility}, not {guard}{', but no shield is up' if outcome == HIT else ''}: "
