import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from django.db import connection
from django.db.utils import ConnectionHandler

from encounters import lifecycle
from encounters.models import UnfinishedImport
from encounters.store import create, foes
from encounters.transfer import bundles, campaigns, documents, exporting, unfinished
from encounters.transfer.exporting import campaign_file
from encounters.transfer.reading import Unreadable
from rules.core.refusal import Refusal
from sheets import limits
from sheets.models import Campaign, Character, Member
from tests.encounters.transfer.saga import Saga, copy_of, unnumbered
from tests.factories import MemberFactory


def bundle_of(saga, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(exporting, "excess", lambda content: "Too large.")
        patched.setattr(bundles, "PART_BYTES", 500)
        return saga.file()


def test_a_campaign_too_large_for_one_file_round_trips_whole_as_a_zip(saga, monkeypatch):
    saga.furnish()
    bundle = bundle_of(saga, monkeypatch)
    assert bundles.is_bundle(bundle)
    assert unnumbered(campaign_file(copy_of(bundle))) == unnumbered(saga.file())


def test_a_zip_that_lacks_a_part_of_a_journal_is_refused(saga, monkeypatch):
    fight, damaged = saga.fight(), BytesIO()
    lost = f"journals/{fight}-2.json"
    with zipfile.ZipFile(BytesIO(bundle_of(saga, monkeypatch))) as old, zipfile.ZipFile(damaged, "w") as new:
        for name in set(old.namelist()) - {lost}:
            new.writestr(name, old.read(name))
    with pytest.raises(Unreadable, match=f"has no {lost}"):
        copy_of(damaged.getvalue())


def test_a_zip_that_was_cut_short_is_refused(saga, monkeypatch):
    with pytest.raises(Unreadable, match="cut short"):
        copy_of(bundle_of(saga, monkeypatch)[:-40])


@pytest.mark.slow
def test_a_campaign_that_is_past_the_limit_on_members_round_trips(saga):
    MemberFactory.create_batch(limits.MAX_MEMBERS, campaign=saga.campaign)
    assert copy_of(saga.file()).campaign.members.count() == limits.MAX_MEMBERS + 3


def test_the_importer_takes_more_than_the_app_lets_a_campaign_hold():
    assert documents.MAX_ENCOUNTERS > create.MAX_ENCOUNTERS
    assert min(documents.MAX_CHARACTERS, documents.MAX_PICTURES) > create.MAX_CHARACTERS + foes.MAX_FOES
    assert documents.MAX_ENTRIES > limits.MAX_OWN_ENTRIES


@pytest.mark.parametrize(("module", "limit", "most"), [(create, "MAX_ENCOUNTERS", 1), (foes, "MAX_FOES", 3)])
def test_a_campaign_stops_growing_at_its_limit(party, monkeypatch, module, limit, most):
    monkeypatch.setattr(module, limit, most)
    first = party.prepare(foes=2)
    with pytest.raises(Refusal, match=f"at most {most} .*Delete an old one"):
        lifecycle.run_again(party.guide, first)


def test_the_pictures_of_a_killed_import_are_cleared_at_the_next_start(saga, monkeypatch, settings):
    def files():
        return {path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file()}

    saga.furnish()
    content, before = saga.file(), files()
    with monkeypatch.context() as killed, pytest.raises(ZeroDivisionError):
        killed.setattr(campaigns, "_create_characters", lambda *args: 1 / 0)
        killed.setattr(unfinished, "discard", lambda key: None)
        killed.setattr(Path, "unlink", lambda *args, **options: None)
        copy_of(content)
    assert files() > before
    unfinished.discard(UnfinishedImport.objects.get().campaign_id)
    assert files() == before


def test_a_killed_import_seats_nobody_and_is_cleared_at_the_next_start(saga, monkeypatch):
    saga.fight()
    content, before = saga.file(), [model.objects.count() for model in (Campaign, Member, Character)]
    with monkeypatch.context() as killed, pytest.raises(ZeroDivisionError):
        killed.setattr(campaigns, "_finish", lambda *args: 1 / 0)
        killed.setattr(unfinished, "discard", lambda key: None)
        copy_of(content)
    seats = UnfinishedImport.objects.get().campaign.members.all()
    assert all(seat.user.username.startswith("guest:") for seat in seats)
    monkeypatch.setattr(
        unfinished, "ABANDONED_AFTER", unfinished.ABANDONED_AFTER * (connection.vendor == "sqlite")
    )
    unfinished.discard_abandoned(starting=True)
    assert [model.objects.count() for model in (Campaign, Member, Character)] == before


def test_an_export_lets_others_write_and_does_not_see_it(transactional_db, monkeypatch):
    saga, journals = Saga(), exporting._journals
    options = {"timeout": 0} if connection.vendor == "sqlite" else {}
    other = ConnectionHandler({"default": {**connection.settings_dict, "OPTIONS": options}})["default"]

    def write_meanwhile(*args):
        with other.cursor() as cursor:
            cursor.execute("UPDATE sheets_character SET name = 'Renamed'")
        other.close()
        return journals(*args)

    monkeypatch.setattr(exporting, "_journals", write_meanwhile)
    assert b"Renamed" not in saga.file()
    assert Character.objects.get(pk=saga.warden).name == "Renamed"
