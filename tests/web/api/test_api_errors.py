import re

import pytest

from tests.fuzzing import rounds, seeded

ODD = (
    None,
    True,
    -1,
    1.5,
    10**30,
    "",
    "\0",
    "\ud800",
    "é" * 500,
    "1",
    [],
    [None],
    [["a"]],
    {},
    [0],
    [10**15],
)
WORDS = (
    "by nan",
    "by 1e309",
    "by 3",
    "to 1,1",
    "to ,",
    "toward 0",
    "boost 99",
    "boost ²",
    "target",
    "difficult -4",
    "",
)


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b'{"turn": }', 400, "not JSON: Expecting value, at line 1, column 10"),
        (b"\xff\xfe\xff", 400, "cannot be read"),
        (b"[" * 100_000, 400, "cannot be read"),
        (b"", 422, "must be a JSON object"),
        (b"[]", 422, "must be a JSON object"),
        (b'{"turn": 1}', 422, "command_id: Field required"),
        (b'{"turn": "1", "command_id": "a"}', 422, "turn: Input should be a valid integer"),
        (b'{"turn": 1, "command_id": "\\u0000"}', 422, "command_id: Remove the control"),
        (b'{"turn": 1, "command_id": "a", "trun": 1}', 422, "trun: Extra inputs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_told_why(party, ann, body, status, reason):
    response = ann.client.post(
        f"/api/v1/encounters/{party.camp}/end-turn", body, content_type="application/json"
    )
    assert response.status_code == status and reason in response.json()["detail"]


def test_every_failure_is_json(party, ann, client):
    client.force_login(party.guide.user)
    assert client.get("/api/v1/campaign").status_code == 401  # A browser's sign-in is no token.
    assert "takes POST" in ann.get(f"encounters/{party.camp}/act", 405)["detail"]
    assert "no such call" in ann.post(party.camp, "dance", 404)["detail"]
    assert "encounter_id" in ann.get("encounters/first", 422)["detail"]


def test_the_page_describes_every_call_and_loads_nothing_from_elsewhere(client, db):
    paths, page = client.get("/api/v1/openapi.json").json()["paths"], client.get("/api/v1/").text
    assert "/api/v1/campaign" in paths and all(f"<code>{path}</code>" in page for path in paths)
    assert not re.search(r'(src|href)="(https?:)?//| style=', page)
    assert set(re.findall(r'href="#(\w+)"', page)) <= set(re.findall(r'id="(\w+)"', page))


@rounds(40, 250)
def test_no_request_is_a_server_error(party, guide, ann, rounds):
    fight, rng, refused = party.fight(), seeded("api"), set()
    actions = [action["action"] for action in guide.actions(fight, party.warden)]
    for number in range(rounds):
        table, bot = guide.table(fight), rng.choice((guide, guide, ann))
        words = rng.sample(WORDS, rng.randint(0, 1))
        call, body = rng.choice(
            [
                *[
                    (
                        "act",
                        {
                            "fighter": table["acting"],
                            "action": rng.choice(actions),
                            "words": words,
                            "turn": table["turn"],
                        },
                    )
                ]
                * 3,
                (
                    "answer",
                    {"ticket": (table["question"] or {}).get("ticket", 0), "words": words, "faces": []},
                ),
                ("end-turn", {"turn": table["turn"]}),
                ("begin", {}),
            ]
        )
        body["command_id"] = str(number)
        if rng.random() < 0.5:
            body[rng.choice(list(body))] = rng.choice(ODD)
        reply = bot.post(rng.choice((fight, fight, fight, party.camp)), call, None, **body)
        refused.add("detail" in reply)
    assert refused == {True, False}
