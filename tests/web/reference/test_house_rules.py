import pytest
from django.urls import reverse

from encounters import lifecycle, read
from rules.core.house import SETTINGS, House
from tests.factories import GuideFactory, HeroFactory, MemberFactory


@pytest.fixture
def guide(client, db):
    guide = GuideFactory(campaign__house={"band": 7, "hit_from": 3})
    client.force_login(guide.user)
    return guide


def url(member):
    return reverse("house-rules", args=[member.campaign_id])


def filled(client, member):
    """What the browser would send if nothing were touched."""
    form = client.get(url(member)).context["form"]
    return {
        field.name: field.value() for field in form if not field.field.disabled and field.value() is not False
    }


def save(client, member, **changes):
    response = client.post(url(member), filled(client, member) | changes)
    member.campaign.refresh_from_db()
    return response


def test_every_setting_is_on_the_page_with_its_default(client, guide):
    page = client.get(url(guide)).text
    assert [name for name in SETTINGS if f'name="{name}"' not in page] == [
        "rest_life"
    ]  # Combined has no Life.
    assert page.count("Default: ") == len(SETTINGS) - 1


def test_saving_changes_the_rules(client, guide):
    save(client, guide, rule_set="braces", control="on", wound_table="0, 1;1 2", resister_vigor="on")
    assert (guide.campaign.rule_set, guide.campaign.control) == ("braces", True)
    assert guide.campaign.house_rules() == House(
        band=7, hit_from=3, wound_table=(0, 1, 1, 2), resister_vigor=True
    )


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("band", "0", "from 1 to 30"),
        ("band", "9" * 5000, "from 1 to 30"),
        ("band", "", "from 1 to 30"),
        ("major_actions", "1.5", "whole number"),
        ("critical_from", "3", "above the lowest Hit"),
        ("struggle_up_to", "1", "below a Failure"),
        ("wound_table", "2, 1", "fewer Wounds"),
        ("wound_table", "1, two", "whole numbers"),
        ("wound_table", "31", "from 0 to 30"),
    ],
    ids=lambda value: value[:16],
)
def test_nonsense_is_refused_beside_its_field_and_kept(client, guide, name, typed, reason):
    field = save(client, guide, **{name: typed}).context["form"][name]
    assert reason in field.errors[0] and field.value() == typed
    assert guide.campaign.house_rules() == House(band=7, hit_from=3)


def test_one_setting_or_all_can_be_reset(client, guide):
    save(client, guide, reset="band", band="nonsense")
    assert guide.campaign.house_rules() == House(hit_from=3)
    save(client, guide, reset="all")
    assert guide.campaign.house_rules() == House()


def test_the_rule_set_waits_for_the_fight_to_end(client, guide):
    opened_earlier = filled(client, guide)
    encounter = lifecycle.create_encounter(guide, "Ford")
    lifecycle.add_heroes(guide, encounter.pk, [str(HeroFactory(campaign=guide.campaign).pk)], "")
    lifecycle.begin(guide, encounter.pk, "")
    assert client.post(url(guide), opened_earlier | {"rule_set": "braces"}).context["form"]["rule_set"].errors
    save(client, guide, band=9)
    assert (guide.campaign.rule_set, guide.campaign.house_rules().band) == ("combined", 9)


def test_a_player_reads_but_cannot_change_them(client, guide):
    sent = filled(client, guide)
    client.force_login(MemberFactory(campaign=guide.campaign).user)
    page = client.get(url(guide)).text
    assert '<b class="setting">7</b>' in page and 'name="band"' not in page
    assert client.post(url(guide), sent).status_code == 403


def test_only_the_settings_in_play_are_shown(client, guide):
    lifecycle.change_rules(guide, "braces", False, {})
    page = client.get(url(guide)).text
    assert [name for name in ("pairs.guard", "hit_from", "contest_dice") if f'name="{name}"' in page] == [
        "pairs.guard"
    ]


def test_a_setting_that_is_not_sent_keeps_its_value(client, guide):
    client.post(url(guide), {"band": 9})
    guide.campaign.refresh_from_db()
    assert guide.campaign.house == {"band": 9, "hit_from": 3}


def test_other_pairs_reach_the_sheets(client, guide):
    hero = HeroFactory(campaign=guide.campaign, will=5)
    save(client, guide, **{"pairs.guard": "agility will"})
    fighter = read.snapshot(guide.campaign_id).camp.table.fighters[str(hero.pk)]
    assert (fighter.maximum("guard"), fighter.build.die("attack")) == (7, 10)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"exchange_die": 4}, "critical_from"),
        ({"order_dice": "9d6"}, "order_dice"),
        ({"contest_dice": "2d6+1"}, "contest_dice"),
    ],
)
def test_dice_that_cannot_be_played_are_refused_at_their_field(client, guide, change, field):
    assert list(save(client, guide, **change).context["form"].errors) == [field]


def test_the_books_settings_wait_for_the_fight_to_end(client, guide):
    encounter = lifecycle.create_encounter(guide, "Ford")
    lifecycle.add_heroes(guide, encounter.pk, [HeroFactory(campaign=guide.campaign).pk])
    lifecycle.begin(guide, encounter.pk)
    assert "cannot change while a fight" in save(client, guide, exchange_die=10).text
    assert "exchange_die" not in guide.campaign.house


def test_a_new_exchange_die_says_which_faces_would_suit_it(client, guide):
    assert "do not move with the die" not in client.get(url(guide)).text
    assert save(client, guide, exchange_die=10).url.endswith("#id_exchange_die")
    assert "Hits from 6 and Criticals from 9" in client.get(url(guide)).text


def test_a_die_too_small_for_its_faces_offers_ones_that_fit(client, guide):
    assert "Use 3 and 4" in save(client, guide, exchange_die=4).text


@pytest.mark.parametrize(("sides", "faces"), [(4, (3, 4)), (6, (4, 6)), (8, (5, 8)), (12, (7, 11))])
def test_one_press_suits_the_faces_to_the_die(client, guide, sides, faces):
    save(client, guide, exchange_die=sides, reset="faces")
    house = guide.campaign.house_rules()
    assert (house.exchange_die, house.hit_from, house.critical_from) == (sides, *faces)
    assert "do not move with the die" not in client.get(url(guide)).text
