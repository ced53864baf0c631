"""The rows of the dashboard's order."""

import pytest

from encounters import lifecycle
from encounters.visibility import look
from rules.commands.play import Act
from rules.commands.rulings import Afflict
from tests.web.play.cast import Cast
from web.dashboard.order import desk_order_regions
from web.play.order import ROW

pytestmark = pytest.mark.django_db


def rows(cast):
    regions = desk_order_regions(look(cast.campaign.pk, cast.guide).table(cast.fight), "")
    return {key.removeprefix(ROW): html for key, html in regions.items() if key.startswith(ROW)}


def test_an_attack_changes_only_the_rows_of_those_in_it():
    cast = Cast("exchanges", typed=False)
    before = rows(cast)
    cast.do(Act(cast.ana, "melee", (f"target {cast.foe}",)))
    assert {key for key, html in rows(cast).items() if html != before[key]} == {cast.ana, cast.foe}


def test_a_group_is_one_row():
    cast = Cast("exchanges", typed=False)
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 10, grouped=True)
    assert sum("10 of 10 standing" in html for html in rows(cast).values()) == 1


def test_a_full_pool_is_not_on_the_face_of_a_row():
    cast = Cast("exchanges", typed=False)
    assert "lessened" not in rows(cast)[cast.ana]


@pytest.mark.parametrize(("prone", "said"), [(3, ">Prone<"), (2, ">3, 4: Prone<")])
def test_a_groups_tag_is_said_once(prone, said):
    cast = Cast("exchanges", typed=False)
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 3, grouped=True)
    group = tuple(cast.table.fighters)[-3:]
    cast.do(Afflict(group[-prone:], "prone"))
    face = rows(cast)[group[0]].partition("<details")[0]
    assert (face.count("Prone"), said in face) == (1, True)
