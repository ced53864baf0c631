import pytest

from encounters import lifecycle
from sheets.models import Armament, Campaign, Character
from sheets.starter.builds import BUILDS
from tests.factories import HeroFactory
from tests.web.visitor import form_with, text, toast
from web.characters.heroes import MAX_OWN_HEROES


def test_the_campaign_sends_each_seat_to_its_screen(guide, player, teammate, hero):
    assert guide.see("campaign").url == guide.url("dashboard")
    assert player.see("campaign").url == player.url("sheet", hero)
    assert teammate.see("campaign").url == teammate.url("choose-hero")
    Character.objects.filter(pk=hero.pk).update(archived=True)
    assert player.see("campaign").url == player.url("choose-hero")


def test_of_two_who_claim_a_hero_one_gets_it(guide, player, teammate):
    free = lifecycle.create_character(guide.member, BUILDS["breaker"].fighter)
    assert "Play Breaker" in text(player.see("choose-hero"))
    assert "Play Breaker" in text(teammate.see("choose-hero"))
    for _ in range(2):
        assert player.send("claim-hero", free).url == player.url("sheet", free)
    late = teammate.send("claim-hero", free)
    assert (late.url, toast(late)) == (
        teammate.url("choose-hero"),
        "Someone else took that hero first. Choose another.",
    )
    assert Character.objects.get(pk=free.pk).player == player.member


def test_only_this_campaigns_heroes_can_be_claimed(player, ambush, raider):
    for other in (ambush.foe.pk, raider.pk, HeroFactory().pk, 10**30):
        assert player.send("claim-hero", other).url == player.url("choose-hero")
    assert player.member.heroes.count() == 1


def test_a_starter_build_is_named_once_however_often_it_is_sent(player):
    form = form_with(player.see("choose-hero"), "build") | {"name": "Kestrel"}
    replies = [player.send("choose-hero", **form) for _ in range(2)]
    hero = player.member.heroes.get()
    assert {reply.url for reply in replies} == {player.url("sheet", hero)}
    assert (hero.name, hero.to_fighter().build) == ("Kestrel", BUILDS["warden"].fighter.build)
    assert BUILDS["warden"].fighter.name == "Warden"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"build": "warden", "name": " "}, "Give it a name."),
        ({"build": "warden", "name": "x" * 61}, "at most 60"),
        ({"build": "wizard", "name": "Kestrel"}, "no such build"),
    ],
)
def test_a_bad_starter_says_why(player, data, said):
    assert said in text(player.send("choose-hero", **data))
    assert not player.member.heroes.exists()


def test_the_guided_form_previews_and_then_builds(player):
    form = form_with(player.see("new-hero"), "agility")
    form |= {"agility": 5, "strength": 3, "first": "greatsword", "second": "shield", "techniques": "parry"}
    preview = player.send("new-hero", **form, preview=1)
    assert "<dd>10 <small>Attack d12" in text(preview)
    assert "<dd>22 <small>Attack d4" in text(
        player.send("new-hero", **form | {"guard_override": 20, "attack_die": 4}, preview=1)
    )
    assert not player.member.heroes.exists()

    player.send("new-hero", **form | {"name": "Kestrel"})
    fighter = player.member.heroes.get().to_fighter()
    assert {key: carried.carry for key, carried in fighter.armaments.items()} == {
        "greatsword": "wielded",
        "shield": "stowed",
    }
    assert (fighter.build.agility, list(fighter.techniques), fighter.build.survives) == (5, ["parry"], True)


def test_the_guided_form_keeps_what_was_typed(player):
    form = form_with(player.see("new-hero"), "agility") | {
        "name": "Kestrel",
        "agility": "9" * 30,
        "will": "two",
    }
    reply = player.send("new-hero", **form)
    assert set(reply.context["form"].errors) == {"agility", "will"}
    assert form_with(reply, "agility")["name"] == ["Kestrel"]


def test_an_adjusted_starter_keeps_what_the_rule_set_hides(campaign, player):
    Campaign.objects.filter(pk=campaign.pk).update(rule_set="braces")
    url = player.url("new-hero") + "?from=duellist"
    form = form_with(player.get(url), "agility")
    assert "life" in form and not {"ad", "techniques"} & form.keys()
    player.post(url, form | {"name": "Kestrel"})
    made, starter = player.member.heroes.get().to_fighter(), BUILDS["duellist"].fighter
    assert (made.build, made.techniques, made.armaments) == (
        starter.build,
        starter.techniques,
        starter.armaments,
    )


def test_a_starter_outlives_its_retired_armament(player):
    Armament.objects.filter(slug="shield").update(retired=True)
    url = player.url("new-hero") + "?from=warden"
    player.post(url, form_with(player.get(url), "agility") | {"name": "Kestrel"})
    assert list(player.member.heroes.get().to_fighter().armaments) == ["arming-sword", "dagger"]


def test_a_guides_hero_is_free_and_a_player_has_a_limit(campaign, guide, player):
    assert guide.send("choose-hero", build="archer", name="Spare").url == guide.url("party")
    assert Character.objects.get(name="Spare").player is None
    HeroFactory.create_batch(MAX_OWN_HEROES, campaign=campaign, player=player.member)
    assert "Archive one first" in text(player.send("choose-hero", build="archer", name="More"))


def test_the_builder_says_what_each_ability_does(player):
    assert "each fighter in a cone of 6 m takes 2 harm" in text(player.see("new-hero"))
