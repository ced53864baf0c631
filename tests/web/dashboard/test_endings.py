"""What the dashboard and the TV show around a pause, an end and a second fight."""

import re

import pytest

from encounters import lifecycle, write
from encounters.visibility import look
from rules.commands.rulings import Adjust, Afflict, Change
from rules.commands.sheet import Award
from tests.encounters.store.party import Party
from web.dashboard.regions import dashboard_regions
from web.table_view.regions import table_regions


@pytest.fixture
def group(db, client):
    made = Party("braces")
    client.force_login(made.guide.user)
    return made


def dashboard(group, encounter=0):
    return "".join(dashboard_regions(look(group.campaign.pk, group.guide), encounter).values())


def tv(group):
    return "".join(table_regions(look(group.campaign.pk)).values())


def button(group, name, encounter=0):
    """Its address and its markup."""
    found = re.search(rf'<button id="{name}"[^>]*hx-post="([^"]+)".*?</button>', dashboard(group, encounter))
    return found[1], found[0]


def two_fights(group):
    return group.fight([group.warden]), group.fight([group.archer])


def test_undo_after_the_end_takes_the_fight_up_again(group, client):
    write.submit(group.guide, group.camp, Award((group.warden,), 3))
    before, fight = group.fighter(group.warden), group.fight()
    lifecycle.end(group.guide, fight)
    address, markup = button(group, "undo")
    assert "<small>End encounter</small>" in markup
    client.post(address)
    assert (group.table(fight).phase, group.fighter(group.warden)) == ("running", before)


def test_undo_takes_back_a_rest_before_the_end_that_it_followed(group, client):
    lifecycle.end(group.guide, group.fight())
    lifecycle.rest(group.guide, [group.warden], "rest")
    address, markup = button(group, "undo")
    assert "<small>Rest</small>" in markup
    client.post(address)
    assert "<small>End encounter</small>" in button(group, "undo")[1]


def test_the_last_fight_is_the_last_to_end(group):
    older, newer = two_fights(group)
    lifecycle.end(group.guide, newer)
    lifecycle.end(group.guide, older)
    assert f'Last fight: <a href="/c/{group.campaign.pk}/dashboard/{older}/"' in dashboard(group)


def test_ending_a_fight_leads_to_its_recap(group):
    _, newer = two_fights(group)
    assert f'end/" data-then="/c/{group.campaign.pk}/encounters/{newer}/recap/"' in dashboard(group)


@pytest.mark.parametrize("screen", [dashboard, tv])
def test_the_only_fight_is_shown_while_it_is_paused(group, screen):
    lifecycle.pause(group.guide, group.fight())
    shown = screen(group)
    assert "Wren" in shown and "paused" in shown.lower() and "Between fights" not in shown


def test_the_guide_chooses_which_fight_the_tv_shows(group, client):
    older, newer = two_fights(group)
    for fight, shown, other in ((older, "Wren", "Ash"), (newer, "Ash", "Wren")):
        client.post(button(group, "show-on-tv", fight)[0])
        assert shown in tv(group) and other not in tv(group)


def test_the_tv_moves_on_when_the_chosen_fight_ends(group):
    older, _ = two_fights(group)
    lifecycle.show_on_tv(group.guide, older)
    lifecycle.end(group.guide, older)
    assert "Ash’s turn" in tv(group)


def test_f3_a_removed_hero_is_stored_with_their_breath_caught(group):
    fight, before = group.fight(), group.fighter(group.archer)
    group.rule(fight, Afflict((group.archer,), "prone"), Adjust(group.archer, (Change("guard", 1),)))
    lifecycle.remove_fighters(group.guide, fight, [group.archer])
    assert group.fighter(group.archer) == before


def test_f3_undo_puts_a_removed_hero_back_as_they_were(group):
    fight = group.fight()
    group.rule(fight, Adjust(group.archer, state="dying"))
    before = group.stored()
    lifecycle.remove_fighters(group.guide, fight, [group.archer])
    assert group.fighter(group.archer).state == "stable"
    group.undo(fight)
    assert group.stored() == before
