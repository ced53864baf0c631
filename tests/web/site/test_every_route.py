"""Every route, as everyone who might ask for it."""

import re
from collections import defaultdict

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.html import escape

from sheets.models import Character, Site
from tests.fuzzing import seeded
from tests.web.site.caller import rows_of
from tests.web.site.fuzz import fuzz
from tests.web.site.routes import ADMIN_ROUTES, EXPECTED, ROLES, ROUTES, address, verbs_of
from tests.web.site.world import FOREIGN, SECRET, TAG

NOBODY = 987_654
MANUALS = ("api-docs", "api:openapi-json")  # They read no campaign, and are slow to make.
STRANGERS = ("anonymous", "outsider", "admin")


def requests_for(name, world, **ids):
    """A GET, and a POST with enough in it to reach the question of who is asking."""
    group = world.ours
    url = address(name, group, world.ids | ids)
    data = {"command_id": "once", "fighter": group.hero, "turn": world.turn, "ticket": 1, "action": "melee"}
    data |= {
        "do": {"keep-character": "duplicate", "change-member": "guide", "answer-request": "withdraw"}.get(
            name, "discard"
        ),
        "mode": "story",
    }
    data["key"] = next(iter(group.table(group.fight).fighters[group.hero].armaments))
    data |= {"stamp": "stale", "counter": "luck", "value": 1}
    data |= {"score": "will", "text": "Noted."}
    if name.startswith("api:"):
        data |= {"change": 1, "owner": group.foe, "word": "coin", "do": "keep", "fighters": [group.foe]}
        keys = {
            "api:act": ("fighter", "action", "turn"),
            "api:set_counter": ("counter", "value"),
            **{f"api:{verb}_request": ("stamp",) for verb in ("approve", "decline", "withdraw")},
            "api:answer": ("ticket",),
            "api:write_post": ("text",),
            "api:check": ("fighter", "score"),
            "api:call_check": ("score",),
            "api:end_turn": ("turn",),
            "api:change_items": ("fighter", "change"),
            "api:change_coin": ("fighter", "change"),
            "api:change_forces": ("do", "fighters"),
            "api:hand_out": ("owner", "word"),
        }
        data = {key: data[key] for key in ("command_id", *keys.get(name, ()))}
    return [("get", url, None), ("post", url, data)]


def turned_away(reply):
    to_sign_in = reply.get("Location", "").startswith((reverse("sign-in"), reverse("admin:login")))
    return to_sign_in or reply.status_code in (401, 403, 404)


def test_every_route_says_who_may_use_it():
    assert set(ROUTES) == set(EXPECTED), "Bring ALLOWED in tests/web/site/routes.py up to date."


@pytest.mark.slow
def test_each_route_lets_in_only_whom_it_should(world, caller):
    wrong = []
    for who in map(caller, ROLES):
        for name in ROUTES.keys() & EXPECTED.keys():
            replies = {method: who.send(method, *rest) for method, *rest in requests_for(name, world)}
            assert {reply.status_code for reply in replies.values()} != {405}, name
            for method, reply in replies.items():
                status, allowed = reply.status_code, who.role in EXPECTED[name][method]
                stranger = who.role in ("outsider", "admin") and "campaign_id" in ROUTES[name]
                if status >= 500 or (status != 405 and turned_away(reply) == allowed):
                    wrong.append((who.role, method, name, status, reply.exc_info))
                elif not allowed and (reply.wrote or (stranger and status not in (404, 405))):
                    wrong.append((who.role, method, name, status, reply.wrote))
                elif not allowed and who.role in STRANGERS and escape(TAG) in reply.body:
                    wrong.append((who.role, method, name, "shows the campaign"))
                elif TAG in reply.body and "html" in reply["Content-Type"]:
                    wrong.append((who.role, method, name, "markup"))
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.slow
def test_each_verb_turns_away_whom_its_route_does(world, caller):
    """Every verb has a view of its own, and so its own check."""
    asked = 0
    for who in map(caller, ROLES):
        for name in (name for name in ROUTES if who.role not in EXPECTED[name]["post"]):
            for ids, fields in verbs_of(name, address(name, world.ours, world.ids)):
                _, url, data = requests_for(name, world, **ids)[1]
                reply, asked = who.send("post", url, data | fields), asked + 1
                # A player may take back their own step, so someone else's is a refusal.
                refused = ids == {"verb": "take-back"} and reply.status_code == 409
                assert (turned_away(reply) or refused) and not reply.wrote, (who.role, url, fields)
    assert asked


def test_the_admin_is_for_the_admin(world, caller):
    values = {"object_id": 1, "id": 1, "content_type_id": 1, "app_label": "sheets", "file_format": "csv"}
    for who in map(caller, ("anonymous", "player", "guide")):
        for name, arguments in ADMIN_ROUTES.items():
            url = reverse(name, kwargs={argument: values[argument] for argument in arguments})
            reply = who.send("post" if who.role == "guide" else "get", url)
            assert (reply.status_code, reply.wrote) == (302, set()), (who.role, name)
            assert reply["Location"].startswith("/admin/")


@pytest.mark.slow
def test_another_campaigns_ids_are_like_ids_that_do_not_exist(world, caller):
    theirs, before = world.theirs.ids(), rows_of(world.theirs.campaign)
    del theirs["campaign_id"]

    def untouched(reply):
        assert not reply.wrote or rows_of(world.theirs.campaign) == before, reply.request

    for who in map(caller, ("player", "guide")):
        for name, arguments in ROUTES.items():
            for argument in theirs.keys() & arguments:
                foreign = requests_for(name, world, **{argument: theirs[argument]})
                for real, *made_up in zip(
                    foreign,
                    *(requests_for(name, world, **{argument: n}) for n in (NOBODY, 10**30)),
                    strict=True,
                ):
                    reply = who.send(*real, then=untouched)
                    # A tile that is not to be had is empty, whether or not its picture exists.
                    granted = (200, 500) if "/tiles/" in real[1] else (200, 204, 500)
                    assert reply.status_code not in granted, (who.role, real)
                    assert FOREIGN not in reply.body, (who.role, real)
                    for request in made_up if reply.status_code != 405 else ():
                        assert who.send(*request).status_code == reply.status_code, (who.role, request)


@pytest.mark.slow
def test_a_hidden_foe_is_in_no_byte_that_a_player_can_ask_for(world, caller):
    group = world.ours
    secrets = Character.objects.filter(campaign=group.campaign, name__contains=SECRET)
    hidden = secrets.filter(secrecy="hidden", appearances__encounter=group.ambush).get().pk
    variants = [{"encounter_id": key} for key in (group.ambush, group.ended, group.prepared, group.camp)]
    variants += [
        {"character_id": key, "fighter_id": key} for key in (group.second_hero, hidden, group.lurker)
    ]
    variants += [{"encounter_id": group.ambush, "fighter_id": key} for key in (group.second_hero, hidden)]
    who = caller("teammate")  # The hidden foe is attacking their hero.
    for name, arguments in ROUTES.items():
        if name in MANUALS:
            continue
        for ids in ({}, *(ids for ids in variants if ids.keys() & arguments)):
            for request in requests_for(name, world, **ids):
                reply = who.send(*request)
                assert reply.status_code < 500, request
                assert SECRET.lower() not in reply.body.lower(), request
    assert SECRET in caller("guide").send("get", group.url("encounter-log", group.ambush)).body


def test_every_button_that_rests_asks_first(world, caller):
    """The party page, the dashboard between fights and a sheet each have their own."""
    group, guide = world.ours, caller("guide")
    spare = Character.objects.get(campaign=group.campaign, name__startswith="Spare").pk
    rests = re.compile(r'<[^<>]*(?:/rest/"|value="(?:rest|downtime)")[^<>]*>')
    for url in (group.url("party"), group.url("encounter-dashboard", group.camp), group.url("sheet", spare)):
        found = rests.findall(guide.send("get", url).body)
        assert found and all("data-confirm=" in tag for tag in found), url


def test_a_name_is_plain_text_in_the_headers_of_every_download(world, caller):
    guide = caller("guide")
    for name in ("download-log", "export-character", "export-campaign"):
        reply = guide.send("get", address(name, world.ours, world.ids))
        assert re.fullmatch(r'attachment; filename="\w+-x9[.a-z]+"', reply["Content-Disposition"])
        assert reply["X-Content-Type-Options"] == "nosniff" and "html" not in reply["Content-Type"]


def test_the_admins_lists_refuse_a_selection_that_is_not_of_ids(world, caller):
    admin, data = caller("admin"), {"action": "delete_selected", "index": 0, "_selected_action": "on"}
    lists = [reverse(name) for name in ADMIN_ROUTES if name.endswith("_changelist")]
    assert {admin.send("post", url, data).status_code for url in lists} == {400}


@pytest.mark.parametrize("role", ["anonymous", "player"])
def test_no_page_or_form_fails_leaks_or_lets_markup_through(world, caller, role):
    wrong, _ = fuzz(world, caller(role), seeded(role), each_kind=1, most=1)
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.slow
def test_every_form_at_length(world, caller, settings, tmp_path):
    settings.DATA_DIR, wrong, shapes = tmp_path, [], defaultdict(dict)

    def fuzz_as(role, most):
        faults, found = fuzz(world, caller(role), seeded(role), each_kind=4, most=most, spared=shapes[role])
        wrong.extend((role, *fault) for fault in faults)
        shapes[role] |= found

    for role, most in {"player": 12, "teammate": 4, "guide": 12, "admin": 6}.items():
        fuzz_as(role, most)
    world.ours.play_later()
    for role in ("player", "guide"):
        fuzz_as(role, 20)
    User.objects.update(is_superuser=False)  # The first page is there only until the site has an owner.
    Site.objects.update(setup_token=world.ours.campaign.table_token)
    fuzz_as("anonymous", 30)
    assert not wrong, "\n".join(map(str, wrong))
    guide = caller("guide")
    sent = {route for found in shapes.values() for route in found.values()}
    unsent = (name for name in ROUTES.keys() - sent if not name.startswith("api"))
    missed = [
        name for name in unsent if guide.send("post", address(name, world.ours, world.ids)).status_code != 405
    ]
    assert not missed, f"No form was found for {missed}."
