"""A campaign as it stands at one revision. Threads share it, so nothing in it may be changed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import Any, Final, TypeVar

from django.db.models import Q
from django.http import Http404

from encounters.models import Appearance, Encounter, Entry
from encounters.store.formats import Records
from encounters.store.journal import Journal, JournalEntry
from encounters.store.lasting import Lasting
from encounters.store.records import records_in, table_from, table_records, untimed
from encounters.store.stash import stash_from
from rules.core.fighter import Fighter
from rules.core.table import Rules, Table
from sheets.models import Campaign, Character, Member, SheetField, rules_of
from sheets.models.fields import MAX_ID, is_id

PHASES: Final = {"camp": "outside", "paused": "running"}

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class LoadedEncounter:
    """One encounter and its table."""

    encounter: Encounter
    table: Table
    records: Records
    journal: Journal
    characters: dict[str, Character]  # Everyone who is or was here.

    @property
    def log(self) -> list[JournalEntry]:
        return self.journal.log

    @property
    def undo(self) -> JournalEntry | None:
        return self.journal.undo

    @property
    def redo(self) -> JournalEntry | None:
        return self.journal.redo

    @cached_property
    def names(self) -> dict[str, tuple[str, str, str, str]]:
        return {key: (row.name, row.side, row.secrecy, row.alias) for key, row in self.characters.items()}

    def take_back(self, member: Member) -> JournalEntry | None:
        """The last step, if it was this member's own, rolled no die and found nothing out."""
        last = self.undo
        in_play = self.encounter.status in (Encounter.Status.CAMP, Encounter.Status.RUNNING)
        if not (in_play and last and last.member_id == member.pk):
            return None
        if last.rolled or any(event.kind == "discovery" for event in last.events):
            return None
        return None if self.encounter.is_camp and self._fought_since(last) else last

    def _fought_since(self, entry: JournalEntry) -> bool:
        """The camp's own journal does not show that a whole fight has come between."""
        later = Entry.objects.filter(encounter__campaign=self.encounter.campaign_id, pk__gt=entry.id)
        return later.filter(encounter__status="ended").exists()


@dataclass(eq=False)
class Snapshot:
    """A campaign's members, characters and encounters at one revision."""

    campaign: Campaign
    rules: Rules
    sheet_fields: list[SheetField]  # In order, less the retired.
    members: dict[int, Member]
    characters: dict[str, Character]
    fighters: dict[str, Fighter]  # The values on those rows. Only a table knows what is passing.
    encounters: dict[int, LoadedEncounter]  # The camp, the fights, and any other that has been asked for.
    lasting: Lasting = field(default_factory=Lasting)  # Play hands it on to the next snapshot.
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False)
    _loading: Lock = field(default_factory=Lock)

    @cached_property
    def camp(self) -> LoadedEncounter:
        return next(loaded for loaded in self.encounters.values() if loaded.encounter.is_camp)

    @cached_property
    def fights(self) -> list[LoadedEncounter]:
        return [loaded for _, loaded in sorted(self.encounters.items()) if loaded.encounter.is_fight]

    @cached_property
    def lent_allies(self) -> dict[str, int | None]:
        """Who has each ally that is lent. A loan counts only while the fight is on."""
        fighters = (each for fight in self.fights for each in fight.table.fighters.values())
        return {each.id: self.characters[each.id].lent_to_id for each in fighters if each.lent}

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what several screens would each work out from this revision."""
        if key not in self._derived:
            self._derived[key] = work_out()
        found: T = self._derived[key]
        return found

    def load(self, encounter_id: int) -> LoadedEncounter:
        if encounter_id not in self.encounters:
            with self._loading:
                encounters = Encounter.objects.filter(campaign=self.campaign).defer("plan")
                found = list(encounters.filter(pk=encounter_id)) if 0 < encounter_id <= MAX_ID else []
                if not found:
                    raise Http404
                self._load(found)
        return self.encounters[encounter_id]

    def encounter_of(self, fighter_id: str | int) -> LoadedEncounter:
        """Where that character's values are played now. For a foe, it is their own encounter."""
        key = str(fighter_id)
        for loaded in (self.camp, *self.fights):
            if key in loaded.table.fighters:
                return loaded
        if key.isascii() and is_id(key):
            foes = Appearance.objects.filter(encounter__campaign=self.campaign, character__kind="foe")
            for encounter_id in foes.filter(character=int(key)).values_list("encounter", flat=True):
                if key in (loaded := self.load(encounter_id)).table.fighters:
                    return loaded
        raise Http404

    def controls(self, member: Member, fighter_id: str | int) -> bool:
        if member.campaign_id != self.campaign.pk:
            return False
        row = self.characters.get(str(fighter_id))
        if member.is_guide or self.lent_allies.get(str(fighter_id)) == member.pk:
            return True
        return bool(row and is_hero(row) and member.pk in (row.player_id, row.lent_to_id))

    @classmethod
    def read(cls, campaign: Campaign) -> Snapshot:
        members = {member.pk: member for member in campaign.members.select_related("user")}
        fields = list(campaign.sheet_fields.filter(retired=False))
        snapshot = cls(campaign, rules_of(campaign, fields), fields, members, {}, {}, {})
        ours = Encounter.objects.filter(campaign=campaign).defer("plan")
        encounters = list(ours.filter(status__in=["camp", *Encounter.FIGHTING]))
        if not any(encounter.is_camp for encounter in encounters):
            camp, _ = ours.get_or_create(
                campaign=campaign, status="camp", defaults={"name": "Between fights"}
            )
            encounters.append(camp)
        snapshot._load(encounters)
        return snapshot

    def _load(self, encounters: list[Encounter]) -> None:
        """The dicts are replaced, not added to, because another thread may be walking them."""
        rosters = defaultdict(list)
        appearances = Appearance.objects.filter(encounter__in=encounters)
        for encounter_id, character_id in appearances.values_list("encounter", "character"):
            rosters[encounter_id].append(str(character_id))
        wanted = Q(pk__in=appearances.values("character"))
        if not self.encounters:
            wanted |= Q(kind__in=[Character.Kind.HERO, Character.Kind.BESTIARY])
        rows = {
            str(row.pk): row for row in Character.objects.with_gear().filter(wanted, campaign=self.campaign)
        }
        self.characters = rows | self.characters
        pairs = self.rules.house.pairs
        self.fighters = {key: row.to_fighter().with_pairs(pairs) for key, row in rows.items()} | self.fighters
        stored = {encounter: records_in(encounter.state) for encounter in encounters}
        fighting = {key for each in encounters if each.is_fight for key in stored[each].get("cast", ())}
        loaded = {}
        for encounter, records in stored.items():
            records["phase"] = PHASES.get(encounter.status, encounter.status)
            roster = heroes_and_bestiary(self.characters) if encounter.is_camp else rosters[encounter.pk]
            cast = [key for key in roster if key not in fighting] if encounter.is_camp else None
            table = self.build_table(records, self.fighters, encounter.state.get("asked", 0), cast)
            here = {key: self.characters[key] for key in roster if key in self.characters}
            journal = Journal.read(encounter.pk)
            loaded[encounter.pk] = LoadedEncounter(encounter, table, table_records(table), journal, here)
        self.encounters = loaded | self.encounters

    def build_table(
        self, records: Records, fighters: Mapping[str, Fighter], asked: int, cast: Iterable[str] | None = None
    ) -> Table:
        cast = records.get("cast", ()) if cast is None else cast
        table = table_from(records, self.rules, (fighters[key] for key in cast if key in fighters), asked)
        if stash := records.get("stash"):
            table.stash = stash_from(stash, self.campaign)
        for key, fighter in table.fighters.items():
            row = self.characters[key]
            fighter.passing.on_loan = bool(row.lent_to_id) and not is_hero(row)
        for key in shown_heroes(table, self.characters):
            table.fighters[key] = untimed(table.fighters[key], table.fighters[key].passing)
        return table


def is_hero(row: Character) -> bool:
    return row.kind == Character.Kind.HERO


def heroes_and_bestiary(characters: Mapping[str, Character]) -> list[str]:
    """The ids of all but the foes, oldest first. They sit at the camp whenever they are in no fight."""
    return sorted((key for key, row in characters.items() if row.kind != Character.Kind.FOE), key=int)


def shown_heroes(table: Table, characters: Mapping[str, Character]) -> list[str]:
    """The heroes of a prepared or ended encounter. It only shows them: their values are played elsewhere."""
    if table.phase not in ("prepared", "ended"):
        return []
    return [key for key in table.fighters if is_hero(characters[key])]
