"""A forecast as rows, for the page and for the terminal."""

from typing import Final, NamedTuple

from rules.forecast import MAX_ROUNDS, Estimate, Forecast

ASSUMES: Final = "The autopilot plays both sides, with the heroes as they are now. Players often do better."


class Row(NamedTuple):
    label: str
    value: str
    margin: str
    tone: str = ""
    bar: Estimate | None = None  # In hundredths, for a chance.


def chances(forecast: Forecast) -> list[Row]:
    listed = [
        ("The heroes win", forecast.win, "good"),
        ("A hero goes down", forecast.hero_down, "warn"),
        ("A hero is out early", forecast.hero_out_early, "warn"),
        ("A hero dies", forecast.hero_dies, "bad"),
    ]
    if forecast.unfinished.estimate:
        listed.append((f"Unfinished after {MAX_ROUNDS} rounds", forecast.unfinished, "mind"))
    rows = []
    for label, chance, tone in listed:
        bar = Estimate(*(round(100 * number, 1) for number in (chance.estimate, chance.low, chance.high)))
        rows.append(Row(label, f"{bar.estimate:.1f}%", f"{bar.low:.1f} to {bar.high:.1f}", tone, bar))
    return rows


def costs(forecast: Forecast) -> list[Row]:
    listed = (("Rounds", forecast.rounds), ("Uses spent", forecast.uses), ("Stamina spent", forecast.stamina))
    return [
        Row(label, f"{mean.estimate:.1f}", f"{mean.low:.1f} to {mean.high:.1f}") for label, mean in listed
    ]
