"""A player's own Surrender and Flee (F3)."""

import pytest

from encounters import lifecycle
from tests.web.play.cast import Cast

pytestmark = pytest.mark.django_db


def give_up(client, cast, user, verb, *fighters):
    client.force_login(cast.users[user])
    return client.post(cast.url("forces", cast.fight, verb), {"fighter": fighters}).status_code


def test_f3_a_player_surrenders_on_their_turn(client):
    cast = Cast()
    give_up(client, cast, 1, "surrender", cast.ana)
    assert cast[cast.ana].surrendered


def test_f3_a_player_flees_on_their_turn(client):
    cast = Cast()
    give_up(client, cast, 1, "flee", cast.ana)
    assert cast.ana not in cast.table.fighters


def test_f3_a_player_cannot_flee_out_of_turn(client):
    cast = Cast()
    assert give_up(client, cast, 2, "flee", cast.cy) == 409


def test_f3_a_player_gives_up_for_nobody_else(client):
    cast = Cast()
    assert give_up(client, cast, 2, "surrender", cast.ana) == 403
    assert give_up(client, cast, 1, "surrender", cast.ana, cast.foe) == 403


def test_f3_only_the_acting_players_sheet_has_the_buttons(client):
    cast, shown = Cast(), []
    for user, hero in ((1, cast.ana), (2, cast.cy)):
        client.force_login(cast.users[user])
        shown.append('<button id="own-flee"' in client.get(cast.url("sheet", hero)).text)
    assert shown == [True, False]


@pytest.mark.parametrize("over", [False, True])
def test_f3_a_hero_who_fled_is_between_fights_only_once_it_is_over(client, over):
    cast = Cast()
    give_up(client, cast, 1, "flee", cast.ana)
    if over:
        lifecycle.end(cast.guide, cast.fight)
    page = client.get(cast.url("sheet", cast.ana)).text
    assert ("Between fights" in page, 'id="rest"' in page, "The ford</a> goes on" in page) == (
        over,
        over,
        not over,
    )
