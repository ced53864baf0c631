"""A contest (G1): dice and a skill on each side, and everything that leans on it."""

from typing import ClassVar, Final

from msgspec import Struct
from msgspec.structs import replace

from rules.core import custom, grants
from rules.core.actions import Action, bars_skill, still_able, use_skill
from rules.core.dice import Summed
from rules.core.events import Outcome, Said, title
from rules.core.fighter import Fighter, Modifier
from rules.core.forms import Field, Option, Words
from rules.core.game import Game
from rules.core.house import dice_of

RESISTING: Final = ("athletics", "endurance", "evasion")


class Contest(Struct, frozen=True):
    action: str
    actor: str
    resister: str
    subject: str  # Whom it is about: the target, or whoever is to be freed.
    skill: str
    effort: int = 0
    forced: bool = False
    total: int = 0  # The actor's, once rolled.


def resisting_skill(fighter: Fighter) -> str:
    """The best of those that the Guide has not ruled out."""
    allowed = [skill for skill in RESISTING if grants.NO_RESISTING[skill] not in fighter.passing.grants]
    return max(allowed or RESISTING, key=fighter.build.score)


def unhindered(game: Game, fighter: Fighter) -> bool:
    return any(module.unhindered(game, fighter) for module in game.modules)


def cramped(game: Game, fighter: Fighter) -> bool:
    """Whether G10 applies."""
    table = game.table
    return bool(table.holds and table.partners(fighter.id)) and not unhindered(game, fighter)


def bars_unwieldy(game: Game, fighter: Fighter) -> str:
    """Why the fighter cannot use a long, reach or ranged armament."""
    allowed = grants.ALLOW_ARMAMENTS in fighter.passing.grants
    return "It is useless in a hold." if cramped(game, fighter) and not allowed else ""


def leverage(game: Game, contest: Contest, acting: bool) -> list[Modifier]:
    """What one side adds to its dice."""
    fighter = game[contest.actor if acting else contest.resister]
    skill = contest.skill if acting else resisting_skill(fighter)
    modifiers = [Modifier(title(skill), fighter.build.score(skill), owner=fighter.id)]
    if acting or game.house.resister_vigor:
        modifiers.append(Modifier("Vigor", fighter.build.vigor, owner=fighter.id))
    if fighter.passing.restrained >= 2:
        modifiers.append(Modifier("Restrained", -2))
    opposed = contest.subject if acting or contest.action == "break-free" else contest.actor
    holders = game.table.holders(opposed)
    if fighter.id in holders and len(holders) > 1 and not (acting and contest.action == "break-free"):
        modifiers.append(Modifier(f"{len(holders)} holders", (len(holders) - 1) * game.house.extra_holder))
    shielded = ("maintain", "reposition") if acting else ("restrain",)
    if contest.action in shielded and fighter.wields("shield") and not unhindered(game, fighter):
        modifiers.append(Modifier("shield", 1))
    if acting and contest.action == "maintain":
        modifiers.append(Modifier("Maintain", 2))
    if acting and contest.effort:
        modifiers.append(Modifier("Effort", contest.effort * game.house.effort_bonus))
    return modifiers


class ContestAction(Action):
    group = "hold"
    rolls = ("contest",)
    verb: ClassVar[str]

    def choices(self, game: Game, fighter: Fighter) -> list[Field]:
        raise NotImplementedError

    def stands(self, game: Game, contest: Contest) -> bool:
        """Whether a contest that has begun is still legal."""
        raise NotImplementedError

    def won(self, game: Game, contest: Contest, margin: int) -> None:
        raise NotImplementedError

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        skills = sorted(("unarmed", "athletics"), key=lambda skill: -fighter.build.score(skill))
        options = tuple(
            Option(
                f"skill {s}", f"{title(s)} {fighter.build.score(s)}", bars_skill(game, fighter, s), value=s
            )
            for s in skills
        )
        empty = "You have no proactive Athletics or Unarmed use left this turn."
        return [*self.choices(game, fighter), Field("skill", "Skill", options, empty=empty)]

    def contest(self, game: Game, fighter: Fighter, words: Words) -> Contest:
        target = words.target
        return Contest(self.word, fighter.id, target, target, words.value("skill"), forced=game.forced)

    def opponent(self, game: Game, fighter: Fighter, words: Words) -> str:
        return self.contest(game, fighter, words).resister

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        contest = self.contest(game, fighter, words)
        use_skill(game, fighter, contest.skill)
        custom.before_roll(game, game[contest.resister], "contest", fighter.id)
        game.then(ContestRoll(fighter.id, contest))


def _action(game: Game, contest: Contest) -> ContestAction | None:
    action = game.rule_set.actions.get(contest.action)
    return action if isinstance(action, ContestAction) else None


class ContestRoll(Summed, frozen=True, tag="contest"):
    contest: Contest

    rule = "G1"

    def involves(self) -> set[str]:
        return {self.contest.actor, self.contest.resister, self.contest.subject}

    @property
    def acting(self) -> bool:
        return self.fighter == self.contest.actor

    def lapsed(self, game: Game) -> str:
        action = _action(game, self.contest)
        actor, resister = game[self.contest.actor], game[self.contest.resister]
        able = still_able(game, actor, self.contest.action) and resister.active
        return "" if able and action and action.stands(game, self.contest) else "The contest lapses."

    def kinds(self) -> tuple[str, ...]:
        return ("contest", self.contest.action) if self.acting else ("contest",)

    def base(self, game: Game) -> tuple[int, ...]:
        return dice_of(game.house.contest_dice)

    def own_modifiers(self, game: Game) -> list[Modifier]:
        return leverage(game, self.contest, self.acting)

    def prompt(self, game: Game) -> list[Said]:
        label = game.rule_set.actions[self.contest.action].label
        if self.acting:
            return [f"Roll {game.house.contest_dice}: {label}, against ", game[self.contest.resister], "."]
        return [f"Roll {game.house.contest_dice} to resist ", game[self.contest.actor], f" ({label})."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        contest, fighter = self.contest, game[self.fighter]
        action = _action(game, contest)
        assert action
        if self.acting:
            whom: Said = game[contest.subject] if contest.subject != fighter.id else "themselves"
            game.say(action.rule, fighter, f" tries to {action.verb} ", whom, ": ", *shown)
            game.then(ContestRoll(contest.resister, replace(contest, total=total)))
            return
        won = contest.total > total
        outcome = Outcome("Overpowered", "success") if won else Outcome("Resisted", "failure")
        game.say("G1", fighter, " resists: ", *shown, ". ", outcome)
        if won:
            action.won(game, contest, contest.total - total)
