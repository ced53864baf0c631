"""What each stored format version wrote opens whole, and its fights can be finished."""

import pytest
from django.contrib.auth.models import User

from encounters import lifecycle, write
from encounters.models import Encounter
from encounters.store import cache
from encounters.transfer.characters import import_character
from sheets.catalog.columns import CATALOGS
from sheets.catalog.exporting import FORMATS
from sheets.catalog.importing import plan_import
from sheets.catalog.reading import read_table
from sheets.models import Armament, Character
from tests.encounters.transfer.saga import copy_of
from tests.factories import GuideFactory
from tests.upgrades.frozen import versions
from tests.upgrades.resuming import MAX_ROUNDS, guide_of, resume, summary, table_of

CAMPAIGNS = sorted({name for each in versions() for name in each.contents["campaigns"]})
ONE_QUICK = [pytest.param(name, marks=() if name == "exchanges" else pytest.mark.slow) for name in CAMPAIGNS]


def resume_all(client, guide, fights, rounds):
    client.force_login(guide.user, "django.contrib.auth.backends.ModelBackend")
    for paused in fights:
        resume(client, guide, paused, rounds)


def export_of(frozen, name):
    if name not in frozen.contents["campaigns"]:
        pytest.skip("That rule set is not in this version.")
    return frozen.read(f"campaign-{name}.json.gz")


@pytest.mark.parametrize("rounds", [0, pytest.param(MAX_ROUNDS, marks=pytest.mark.slow)])
def test_every_fight_in_a_backup_goes_on(frozen, restored, client, rounds):
    for name, fights in frozen.contents["campaigns"].items():
        resume_all(client, guide_of(name), fights, rounds)


@pytest.mark.parametrize("name", ONE_QUICK)
def test_an_export_holds_what_the_backup_does(frozen, restored, name):
    content = export_of(frozen, name)
    original = summary(guide_of(name))
    assert summary(copy_of(content)) == original


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("name", CAMPAIGNS)
def test_every_fight_in_an_export_goes_on_at_an_empty_site(frozen, client, name, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    resume_all(client, copy_of(export_of(frozen, name)), frozen.contents["campaigns"][name], MAX_ROUNDS)


def test_passwords_links_and_tokens_still_work(frozen, restored, client):
    owner = frozen.contents["owner"]
    assert User.objects.get(username=owner["username"]).check_password(owner["password"])
    for link in frozen.contents["links"]:
        assert client.get(link).status_code == 200, link
    reply = client.get(
        "/api/v1/campaign", headers={"Authorization": f"Bearer {frozen.contents['api_token']}"}
    )
    assert reply.status_code == 200


def test_a_plan_and_an_undone_step_are_still_of_use(restored):
    guide = guide_of("combined")
    ours = Encounter.objects.filter(campaign=guide.campaign_id)
    again = lifecycle.run_again(guide, ours.get(name="the past").pk)
    assert len(table_of(guide, again.pk).fighters) == 3
    future = ours.get(name="the future").pk
    write.redo(guide, future, None)
    assert table_of(guide, future).scene.names[0].name == "Gate"


def test_catalog_files_match_the_catalog_and_an_admins_edits_are_kept(frozen, restored):
    assert Armament.objects.get(slug="dagger").name == "Dirk"
    for kind, catalog in CATALOGS.items():
        for name in (f"{kind}.{each}" for each in FORMATS if (frozen.folder / f"{kind}.{each}").exists()):
            table = read_table(frozen.read(name), name, catalog)
            plan = plan_import(table, catalog)
            assert plan.unchanged == len(table.rows) > 2
            assert not plan.changes, name


def test_a_character_file_holds_what_the_backup_does(frozen, restored):
    kept = Character.objects.get(campaign__name="combined", name="Keeper")
    made, _ = import_character(GuideFactory(), frozen.read("character.json"))
    assert (made.notes, made.to_fighter().build) == (kept.notes, kept.to_fighter().build)
    assert made.portrait.read() == kept.portrait.read()
    for gear, name in (("carried", "armament__name"), ("known", "technique__name"), ("owned", "item__name")):
        ours, theirs = (sorted(getattr(row, gear).values_list(name, flat=True)) for row in (made, kept))
        assert ours == theirs


@pytest.mark.postgres
def test_a_backup_restores_on_postgresql(frozen, make_server, new_postgres_database, client):
    server = make_server(template=None, database_url=new_postgres_database())
    result = server.command("restore", frozen.folder / "backup.zip")
    assert result.returncode == 0, result.stderr
    cache.clear()
    with server.database():
        for name, fights in frozen.contents["campaigns"].items():
            resume_all(client, guide_of(name), fights, 0)
    cache.clear()
