import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from bench import history, long, tables
from encounters import lifecycle, write
from encounters.models import Entry
from encounters.store import cache
from encounters.store.advances import advancing
from encounters.visibility.log_pages import STEPS
from rules.commands.scene import SetMode
from rules.commands.sheet import Award
from sheets import starter
from sheets.models import Armament, Member
from tests.encounters.transfer.saga import picture
from tests.web.visitor import Visitor, text


def queries(send):
    cache.clear()
    with CaptureQueriesContext(connection) as captured:
        reply = send()
    assert reply.status_code == 200, reply.text
    return len(captured)


@pytest.mark.slow
def test_no_page_makes_more_queries_as_a_campaign_grows(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    starter.install()
    party = tables.party(1, heroes=2, enemies=1)
    history.play_once(party, moves=2)
    guide = Member.objects.get(campaign=party.campaign, role="guide")
    client = Visitor(guide, guide.campaign)
    pages = long.pages(party, guide.campaign.encounters.get(status="camp").pk)
    prepared = lifecycle.create_encounter(guide, "Next").pk
    write.submit(guide, prepared, SetMode("tactical"))
    scene = client.url("change-scene", prepared, "picture")

    def upload():
        return client.post(scene, {"picture": SimpleUploadedFile("map.png", picture("PNG"))})

    def counts():
        found = {name: queries(lambda url=url: client.get(url)) for name, url in pages.items()}
        return found | {"map upload": queries(upload)}

    fresh = counts()
    history.lengthen(party, encounters=4, heroes=8, steps=8, between=60)
    assert {name: count for name, count in counts().items() if count > fresh[name]} == {}


def test_the_log_between_fights_comes_a_page_at_a_time(party):
    party.rule(party.camp, Award((party.warden,), 77))
    party.rule(party.camp, Award((party.warden,), 1))
    events = Entry.objects.filter(encounter=party.camp).last().events
    Entry.objects.bulk_create(Entry(encounter_id=party.camp, events=events) for _ in range(STEPS - 1))
    guide = Visitor(party.guide, party.campaign)
    latest = guide.see("encounter-log", party.camp)
    earlier = guide.see("encounter-log", party.camp, before=latest.context["earlier"])
    assert len(latest.context["cards"]) == STEPS and earlier.context["earlier"] is None
    (card,) = earlier.context["cards"]
    assert "77" in strip_tags(card)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by what the table holds.")
def test_what_changed_reads_only_the_steps_that_advance(db):
    assert "entries_that_advance" in advancing(1).order_by("-at", "-pk").explain()


def test_what_changed_comes_a_page_at_a_time(party, monkeypatch):
    monkeypatch.setattr("web.characters.advances.SHOWN", 2)
    for amount in (77, 1, 1):
        party.rule(party.camp, Award((party.warden,), amount))
    guide = Visitor(party.guide, party.campaign)
    latest = guide.see("character-changes", party.warden)
    earlier = guide.see("character-changes", party.warden, skip=latest.context["earlier"])
    assert "Earlier changes" in text(latest) and "0 → 77" not in text(latest)
    assert "Earlier changes" not in text(earlier) and "0 → 77" in text(earlier)


def test_a_long_log_is_written_apart_and_reads_the_same(party, monkeypatch):
    party.rule(party.camp, Award((party.warden,), 77))
    guide, jobs = Visitor(party.guide, party.campaign), []
    short = guide.see("download-log", party.camp).content
    monkeypatch.setattr("web.prepare.logs.QUICKLY_WRITTEN", 0)
    monkeypatch.setattr("web.prepare.logs.run_apart", lambda work, *args: jobs.append(work) or work(*args))
    assert guide.see("download-log", party.camp).content == short and b"77" in short and jobs


def test_the_bestiary_form_searches_a_long_catalog_and_does_not_list_it(party, admin_client):
    Armament.objects.bulk_create(
        Armament(name=f"Pike {n}", slug=f"pike-{n}", retired=n == 77) for n in range(120)
    )
    page = admin_client.get(reverse("admin:sheets_bestiaryentry_change", args=[party.raider]))
    assert "Pike" not in text(page) and "admin-autocomplete" in text(page)
    field = {"app_label": "sheets", "model_name": "carriedarmament", "field_name": "armament"}
    found = admin_client.get(reverse("admin:autocomplete"), {**field, "term": "pike 7"}).json()["results"]
    names = [each["text"] for each in found]
    assert "Pike 76 (pike-76)" in names and "Pike 77 (pike-77)" not in names
