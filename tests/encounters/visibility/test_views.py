"""Pages hold only these views, and a template can follow any public attribute of what it is given."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db.models import Model

from encounters.read import JournalEntry, LoadedEncounter, Snapshot
from encounters.visibility import look
from encounters.visibility.advances import advances_of
from encounters.visibility.forecast import seen_forecast, start_forecast
from encounters.visibility.guide import desk_for, piloted, suggestion
from encounters.visibility.roster import recent_steps, roster_of
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.table import Table
from sheets.models import Character
from tests.encounters.store.party import Party

pytestmark = pytest.mark.django_db

RAW = (Snapshot, LoadedEncounter, JournalEntry, Table, Game, Fighter)


def within_reach(thing, path="view", depth=5):
    """Everything that public attributes and items lead to. Rows are where it stops."""
    yield path, thing
    if not depth or isinstance(thing, (str, int, float, Model, *RAW)) or callable(thing):
        return
    if isinstance(thing, dict):
        found = list(thing.items())
    elif isinstance(thing, list | tuple | set | frozenset):
        found = list(enumerate(thing))
    else:
        found = [(name, attribute(thing, name)) for name in dir(thing) if not name.startswith("_")]
    for name, each in found:
        yield from within_reach(each, f"{path}.{name}", depth - 1)


def attribute(thing, name):
    try:
        return getattr(thing, name)
    except PermissionDenied:
        return None


@pytest.mark.parametrize("seat", ["guide", "ann"])
def test_no_public_attribute_leads_to_the_raw_table(seat):
    party = Party()
    party.fight()
    reached = dict(within_reach(look(party.campaign.pk, getattr(party, seat))))
    assert f"view.fights.0.seen.fighters.{party.warden}" in reached
    assert [path for path, thing in reached.items() if isinstance(thing, RAW)] == []


@pytest.mark.parametrize(
    "show", [piloted, suggestion, roster_of, recent_steps, seen_forecast, start_forecast]
)
def test_a_player_is_refused_what_is_the_guides(show):
    party = Party()
    fight = party.fight()
    with pytest.raises(PermissionDenied):
        show(look(party.campaign.pk, party.ann).table(fight))


def test_a_player_is_refused_the_desk_for_their_own_hero():
    party = Party()
    with pytest.raises(PermissionDenied):
        desk_for(look(party.campaign.pk, party.ann).camp, party.warden)


def test_a_player_is_refused_the_advances_of_anothers_hero():
    party = Party()
    with pytest.raises(PermissionDenied):
        list(advances_of(look(party.campaign.pk, party.ann), Character.objects.get(pk=party.archer)))
