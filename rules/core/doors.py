"""Opening and closing doors (M2)."""

from msgspec.structs import replace

from rules.core.actions import SMALL, Action
from rules.core.fighter import Fighter
from rules.core.forms import Field, Option, Words
from rules.core.game import Game
from rules.core.holds import tidy
from rules.core.looks import Look
from rules.core.scene import Door, Segment


def door_word(line: Segment) -> str:
    """It names a door by where it is. A number would tell how many there are."""
    return "door {},{},{},{}".format(*min(line, (*line[2:], *line[:2])))


class WorkDoor(Action):
    word, label, rule, group = "door", "Door", "M2", "move"
    look = Look("Open or close a door beside you.", icon="door-open", urgency=5)
    base_price = SMALL
    explores = True

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(game.ground.doors_beside(game.table, fighter))

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        options = tuple(
            Option(
                door_word(door.line),
                f"{'Close' if door.open else 'Open'} the door {where}",
                self._bars(game, fighter, door),
            )
            for door, where in game.ground.doors_beside(game.table, fighter)
        )
        reason = options[0].barred if options else "There is no door beside you."
        return [Field("door", "Door", options, empty=reason)]

    def _bars(self, game: Game, fighter: Fighter, door: Door) -> str:
        if door.locked:
            return "It is locked."
        known = (fighter, *game.others(fighter)) if door.open else ()
        in_it = any(one.active and game.ground.astride(one, door) for one in known)
        return "Someone is in the doorway." if in_it else ""

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        scene, word = game.table.scene, words.picked["door"][0].word
        door = next(door for door in scene.doors if door_word(door.line) == word)
        # Under fog, a secret lasts until the heroes see it open.
        worked = replace(door, open=not door.open, secret=door.secret and scene.fog)
        scene = replace(scene, doors=tuple(worked if each is door else each for each in scene.doors))
        game.table.scene, game.ground = scene, type(game.ground)(scene)
        if not worked.open:
            game.ground.refit(game.table)
        game.look()
        game.say("M2", fighter, f" {'opens' if worked.open else 'closes'} a door.")
        tidy(game)
