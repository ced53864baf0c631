"""The means of upgrading, tried with a made-up next version on data that is bent to need it."""

import json
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from encounters import lifecycle
from encounters.models import Encounter, Entry
from encounters.store import cache, formats
from encounters.transfer.exporting import campaign_file
from encounters.transfer.reading import Unreadable
from rules.commands.play import EndTurn
from rules.commands.rulings import Afflict
from tests.encounters.transfer.saga import Saga, copy_of, latest_fight
from tests.upgrades.resuming import summary, table_of


def renaming(**names):
    return lambda data: {names.get(key, key): value for key, value in data.items()}


NEXT = formats.Upgrade(
    records=renaming(whose="turn", ailments="conditions"),
    new_on_sheets={"effort": 3},
    event=renaming(said="parts"),
    file=renaming(title="name", ailments="conditions"),
)


def aged(value):
    """As the version before `NEXT` would have stored it."""
    text = json.dumps(value).replace('"effort": 3, ', "").replace(', "effort": 3}', "}")
    for new, old in (("turn", "whose"), ("conditions", "ailments"), ("parts", "said")):
        text = text.replace(f'"{new}":', f'"{old}":')
    return json.loads(text)


@pytest.fixture
def saga(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    saga = Saga()
    saga.paused = saga.fight()
    saga.rule(saga.paused, Afflict((saga.warden,), "slowed", "end", saga.archer, 2))
    return saga


def test_a_database_is_upgraded(saga, monkeypatch):
    before = summary(saga.guide)
    for row in Encounter.objects.all():
        Encounter.objects.filter(pk=row.pk).update(state=aged(row.state), plan=aged(row.plan))
    for row in Entry.objects.all():
        Entry.objects.filter(pk=row.pk).update(events=aged(row.events), changes=aged(row.changes))
    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, NEXT])
    formats.migration_to(formats.current()).code(apps, SimpleNamespace(connection=connection))
    cache.clear()

    assert summary(saga.guide) == before
    assert saga.table(saga.paused).turn == saga.warden
    saga.undo(saga.paused)
    assert not saga.fighter(saga.warden).conditions
    assert len(saga.table(lifecycle.run_again(saga.guide, saga.paused).pk).fighters) == 4


def test_an_export_is_upgraded(saga, monkeypatch):
    before, old = summary(saga.guide), aged(json.loads(saga.file()))
    old["title"] = old.pop("name")
    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, NEXT])

    guide = copy_of(json.dumps(old).encode())
    assert summary(guide) == before
    table = table_of(guide, latest_fight(guide))
    assert table.fighters[table.fighters[table.turn].conditions[0].fighter].name == "Ash"
    assert json.loads(campaign_file(guide))["version"] == formats.current()

    with pytest.raises(Unreadable, match="not laid out as a file of version"):
        copy_of(json.dumps({**old, "encounters": [7]}).encode())


def test_what_a_later_version_stored_is_refused(saga, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(formats, "UPGRADES", [*formats.UPGRADES, formats.Upgrade()])
        content = saga.file()
        saga.undo(saga.paused)
        saga.rule(saga.paused, EndTurn())
    with pytest.raises(Unreadable, match="A newer Standfast made this file"):
        copy_of(content)
    with pytest.raises(ValueError, match="stored by a newer version"):
        saga.reread()
