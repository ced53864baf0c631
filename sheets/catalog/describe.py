"""Catalog entries in a few words."""

from collections.abc import Iterable

from rules.core.catalog import Armament, LoadStep, Technique
from rules.core.events import count


def pool_name(pool: str) -> str:
    return pool.upper() if pool in ("ad", "md") else pool.capitalize()


def steps_text(steps: Iterable[LoadStep]) -> str:
    return ", ".join(f"{'Major' if step.major else 'Minor'} {step.cost}" for step in steps)


def armament_facts(armament: Armament, *, exchanges: bool) -> list[str]:
    """Its numbers, without its traits. Only Exchanges read its damage and loading (K3, K5)."""
    facts = [
        f"Ranged, {armament.range} m" if armament.ranged else armament.length.capitalize() or "No attack"
    ]
    facts.append(("No hands", "One hand", "Two hands")[armament.hands])
    if armament.guard_bonus:
        facts.append(f"Guard +{armament.guard_bonus}")
    facts.append("Unbreakable" if armament.durability is None else f"DR {armament.durability}")
    if armament.length:
        facts.append(f"Guard damage {armament.guard_damage}")
    if armament.length and exchanges:
        vital = f" + {armament.vital.capitalize()} (up to {armament.cap})" if armament.vital else ""
        facts.append(f"Damage {armament.damage}{vital}")
    if armament.ranged:
        facts.append(count(armament.shots, "shot"))
    if armament.loading and exchanges:
        facts.append(f"Loads: {steps_text(armament.loading)} AD")
    return facts


def technique_facts(technique: Technique) -> list[str]:
    """Its Uses, and for one in T10's flat form its cost and effects. An ability has a sentence instead."""
    facts = ["Unlimited" if technique.unlimited else "One Use a Rest for each Rank"]
    if technique.ability:
        return ["One Use an encounter for each Rank"] if technique.ability.uses == "encounter" else facts
    if technique.cost:
        facts.append(f"Costs {technique.cost} {pool_name(technique.cost_pool)}")
    if technique.roll:
        changes = [
            f"{technique.bonus:+}" if technique.bonus else "",
            f"{technique.edge:+} Edge" if technique.edge else "",
            f"a d{technique.advantage_die} advantage die" if technique.advantage_die else "",
        ]
        facts.append(
            f"{technique.roll.capitalize()} rolls: {', '.join(filter(None, changes)) or 'no change'}"
        )
    whom = "a target" if technique.on_target else "you"
    if technique.amount:
        verb, way = ("Restores", "to") if technique.amount > 0 else ("Drains", "from")
        facts.append(f"{verb} {abs(technique.amount)} {pool_name(technique.pool)} {way} {whom}")
    if technique.condition:
        rounds = f" for {count(technique.rounds, 'round')}" if technique.rounds else ""
        facts.append(f"Puts {technique.condition.replace('-', ' ')} on {whom}{rounds}")
    return facts
