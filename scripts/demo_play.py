"""Play the first demo campaign up to a moment worth a picture."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from django.urls import reverse

from encounters import lifecycle, read, write
from rules.autopilot.pilot import next_command
from rules.commands.play import Act, Answer
from rules.core.steps import Roll
from rules.core.table import Table
from rules.engine import game_of
from rules.exchanges.declaring import Respond
from sheets.models import Campaign, Character, Member
from tests.factories import GuideFactory, MemberFactory
from tests.server import Server

SEED = 3


class DemoPlay:
    def __init__(self, server: Server) -> None:
        self.server, self.dice, self.encounter = server, Random(SEED), 0
        with self._playing():
            self.campaign = campaign = Campaign.objects.earliest("pk")
            heroes = list(Character.objects.filter(campaign=campaign, kind="hero").order_by("pk"))
            self.guide: Member = GuideFactory.create(campaign=campaign, name="Guide")
            self.players: list[Member] = []
            for number, hero in enumerate(heroes, 1):
                self.players.append(MemberFactory.create(campaign=campaign, name=f"Player {number}"))
                Character.objects.filter(pk=hero.pk).update(player=self.players[-1])
            lifecycle.touch(campaign.pk)
        self.heroes = [str(hero.pk) for hero in heroes]
        self.dashboard = reverse("dashboard", args=[campaign.pk])
        self.table_view = reverse("table-view", args=[campaign.table_token])

    def sheet(self, player: int) -> str:
        return reverse("sheet", args=[self.campaign.pk, self.heroes[player]])

    @contextmanager
    def _playing(self) -> Iterator[None]:
        throw = patch("encounters.store.draft.throw", lambda sides: self.dice.randint(1, sides))
        with self.server.database(), throw:
            yield

    @property
    def _table(self) -> Table:
        return read.snapshot(self.campaign.pk).load(self.encounter).table

    def begin(self, name: str) -> None:
        with self._playing():
            if self.encounter:
                Member.objects.filter(campaign=self.campaign).update(typed_dice=False)
                lifecycle.touch(self.campaign.pk)
                write.roll_for(self.guide, self.encounter, None)
                self._until(lambda table: not table.stack)
                lifecycle.end(self.guide, self.encounter, override=True)
                lifecycle.rest(self.guide, self.heroes, "downtime")
            self.encounter = self.campaign.encounters.get(name=name).pk
            lifecycle.begin(self.guide, self.encounter)

    def _until(self, reached: Callable[[Table], bool]) -> Table:
        while not reached(table := self._table):
            command = next_command(game_of(table), table.fighters)
            if command is None and table.stack:  # A ruling, for which the Guide takes the usual answer.
                command = Answer("")
            if command is None or table.round > 6:
                raise SystemExit(
                    f"The moment for a picture had not come by round {table.round}. Try another SEED."
                )
            write.submit(self.guide, self.encounter, command)
        return table

    def until_a_hero_is_attacked(self) -> int:
        """Which player is asked to respond."""

        def reached(table: Table) -> bool:
            step = table.stack[-1] if table.stack else None
            return isinstance(step, Respond) and step.fighter in self.heroes

        with self._playing():
            return self.heroes.index(self._until(reached).stack[-1].fighter)

    def until_a_hero_can_attack(self) -> int:
        """Whose turn it is, once some dice have been rolled."""

        def reached(table: Table) -> bool:
            command = next_command(game_of(table), self.heroes)
            return table.serial > 1 and isinstance(command, Act) and command.action == "melee"

        with self._playing():
            return self.heroes.index(self._until(reached).turn or "")

    def attack_with_real_dice(self, player: int) -> None:
        with self._playing():
            Member.objects.filter(pk=self.players[player].pk).update(typed_dice=True)
            lifecycle.touch(self.campaign.pk)
            self._until(lambda table: bool(table.stack) and isinstance(table.stack[-1], Roll))
