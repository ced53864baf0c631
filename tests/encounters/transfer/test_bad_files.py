import base64
import json
from contextlib import suppress

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse
from PIL import Image

from encounters import lifecycle, write
from encounters.transfer import reading
from encounters.transfer.characters import import_character
from encounters.transfer.exporting import campaign_file, character_file
from encounters.transfer.reading import Unreadable
from rules.commands.play import Act
from rules.commands.rulings import SetHold
from rules.core.refusal import Refusal
from sheets.models import Armament, Campaign, Character
from tests.encounters.transfer.saga import copy_of, latest_fight, picture, unnumbered
from tests.fuzzing import rounds, seeded

ODD = (None, True, 0, -1, 4, 1.5, 999, 19_999, 2**31 - 1, "", "x", "1", "../x", "é" * 300)
ODD += ([], [[]], [0], {}, {"a": 1})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'{"standfast": "campaign",\n "version" 1}', "not JSON.*line 2, column 12"),
        (b"\x89PNG\x81\x8d\x8f", "not a text file"),
        (b"[1]", "not a campaign"),
        (b'{"standfast": "campaign", "version": 99, "shape": "new"}', "newer Standfast"),
        (b'{"standfast": "campaign", "version": "1"}', "version"),
        (b'{"standfast": "campaign", "version": 1, "version": 1}', "given twice"),
        (b'{"standfast": "campaign", "version": 1, "name": "\\u0000"}', "NUL"),
        (b'{"standfast": "campaign", "version": 1, "name": "\\ud800"}', "half of a character"),
        (b'{"standfast": "campaign", "version": 1, "name": NaN}', "out of range"),
        (b'{"standfast": "campaign", "version": 1, "a": ' + b"[" * 40 + b"]" * 40 + b"}", "32 levels"),
        (b"[" * 100_000, "32 levels"),
        (b"9" * 5000, "thousands of digits"),
        (b"[" + b"0," * reading.MAX_VALUES + b"0]", "3,000,000 values"),
        (b" " * (reading.MAX_MEGABYTES * 2**20 + 1), "over 30 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_export_is_refused_with_its_cause(db, content, reason):
    with pytest.raises(Unreadable, match=reason):
        copy_of(content)


def test_a_file_saved_again_by_an_editor_reads_the_same(saga):
    content = saga.file()
    text = json.dumps(json.loads(content), indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    text = text.replace("→", "\\u2192")  # Windows-1252 has no such character.
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert unnumbered(campaign_file(copy_of(text.encode(encoding)))) == unnumbered(content)


@pytest.mark.slow
def test_a_fault_anywhere_leaves_nothing_behind(saga, media):
    saga.furnish()
    content = saga.file()
    faults = {
        "“strength”.*from 0 to 12": lambda data: data["characters"][0]["sheet"].update(strength=13),
        "“Strength”, is no part": lambda data: data["characters"][0]["sheet"].update(Strength=3),
        "does not describe": lambda data: data["armaments"].clear(),
        "durability: Use a number": lambda data: data["armaments"][0].update(durability=-1),
        "unknown field `bnad`": lambda data: data["house"].update(bnad=3),
        "house rule.*from 1 to 30": lambda data: data["house"].update(band=0),
        "portrait cannot be used": lambda data: data.update(portraits=["AAAA"]),
        "not hexadecimal": lambda data: data["maps"].update({"../x": "AAAA"}),
        "not at the table": lambda data: data["encounters"][-1]["state"]["order"].append("5"),
        "newer Standfast": lambda data: data["encounters"][-1]["state"].update(version=99),
        "two fights": lambda data: data["encounters"][1].update(status="running"),
        "cannot go on": lambda data: data["encounters"][-1]["state"]["stack"].append({"step": "next-turn"}),
    }

    def everything():
        return [model.objects.count() for model in (Campaign, Character, Armament)], set(media.rglob("*.*"))

    before, guests = everything(), User.objects.filter(username__startswith="guest:")
    for reason, spoil in faults.items():
        spoil(data := json.loads(content))
        with pytest.raises(Unreadable, match=reason):
            copy_of(json.dumps(data).encode())
    assert everything() == before and not guests.exists()


def test_a_portrait_that_no_upload_made_is_drawn_again(saga):
    data = json.loads(character_file(Character.objects.get(pk=saga.warden)))
    data["portraits"] = [base64.b64encode(picture("PNG", (900, 500))).decode()]
    with Image.open(import_character(saga.guide, json.dumps(data).encode())[0].portrait.path) as image:
        assert (image.format, image.size) == ("JPEG", (320, 320))


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def spoiled(rng, content, part):
    data = json.loads(content)
    everywhere = list(places(part(data)))
    holder, key = rng.choice(everywhere)
    other, at = rng.choice([(h, k) for h, k in everywhere if type(h[k]) is type(holder[key])])
    if rng.random() < 0.15:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(rng.choice((rng.choice(ODD), other[at]))))
    return json.dumps(data).encode()


def mid_attack(saga):
    fight = saga.furnish()
    foe = saga.foes(fight)[0]
    saga.type_dice()
    lifecycle.resume(saga.guide, fight)
    saga.rule(fight, SetHold(saga.archer, saga.foes(fight)[1], "hold", 2))
    saga.rule(fight, Act(saga.warden, "melee", (f"target {foe}", "boost 1", f"use {saga.feint.slug}")))
    list(saga.play(fight, 1, 1))
    return saga.file()


@pytest.mark.parametrize("where", ["state", "journal"])
def test_the_armament_of_an_attack_under_way_is_checked_too(saga, where):
    data = json.loads(mid_attack(saga))
    for holder, key in places(data["encounters"][-1][where]):
        if key == "vital":
            holder[key] = "luck"
    with pytest.raises(Unreadable, match=r"has an attack with .*vital: .*luck"):
        copy_of(json.dumps(data).encode())


@rounds(12, 250)
def test_a_spoiled_campaign_is_refused_or_can_be_played(saga, client, rounds):
    content, rng, accepted = mid_attack(saga), seeded("campaign"), 0
    parts = (
        lambda data: data,
        lambda data: data["encounters"][-1]["state"],
        lambda data: data["encounters"][-1]["journal"][-1],
    )
    for _ in range(rounds):
        with suppress(Unreadable), transaction.atomic():
            guide = copy_of(spoiled(rng, content, rng.choice(parts)))
            accepted += 1
            client.force_login(guide.user)
            hero = Character.objects.filter(campaign=guide.campaign_id, kind="hero").earliest("pk").pk
            pages = [("dashboard",), ("export-campaign",), ("sheet", hero), ("character-changes", hero)]
            for name, *args in pages:
                reply = client.get(reverse(name, args=[guide.campaign_id, *args]), follow=True)
                assert reply.status_code == 200
            with suppress(Refusal):
                encounter = latest_fight(guide)
                write.undo(guide, encounter, None)
                write.redo(guide, encounter, None)
                write.roll_for(guide, encounter, None)
            transaction.set_rollback(True)
    assert 0 < accepted < rounds


@rounds(25, 400)
def test_a_spoiled_character_is_refused_or_has_a_sheet(saga, client, rounds):
    content = character_file(Character.objects.get(pk=saga.warden))
    rng, accepted = seeded("character"), 0
    client.force_login(saga.guide.user)
    for _ in range(rounds):
        with suppress(Unreadable), transaction.atomic():
            made, _ = import_character(saga.guide, spoiled(rng, content, lambda data: data))
            accepted += 1
            assert client.get(reverse("sheet", args=[saga.campaign.pk, made.pk])).status_code == 200
            transaction.set_rollback(True)
    assert 0 < accepted < rounds
