import pytest
from django.urls import reverse

from sheets.models import ApiToken, Campaign
from tests.factories import FoeFactory, HeroFactory
from web.access import member_by_token


def change(guide, member, do):
    url = reverse("change-member", args=[guide.member.campaign_id, member.pk])
    return guide.post(url, {"do": do}, follow=True)


def assign(guide, hero, **form):
    return guide.post(reverse("assign-hero", args=[guide.member.campaign_id, hero.pk]), form)


def test_names_stay_text(guide, player, campaign):
    player.member.name = '<i>"Pia'
    player.member.save()
    HeroFactory(campaign=campaign, player=player.member, name="<i>Kes")
    ApiToken.issue(player.member, '<i>"bot')
    page = guide.get(reverse("people", args=[campaign.pk])).text
    assert "&lt;i&gt;&quot;Pia" in page
    assert "<i>" not in page


@pytest.mark.parametrize(
    ("do", "field"),
    [("new-invite", "invite_token"), ("new-table", "table_token"), ("revoke-table", "table_token")],
)
def test_replacing_a_link(guide, campaign, woken, do, field):
    url = reverse("change-link", args=[campaign.pk])
    assert woken(lambda: guide.post(url, {"do": do})) == [campaign.pk]
    token = getattr(Campaign.objects.get(), field)
    assert token != getattr(campaign, field)
    assert bool(token) == do.startswith("new")
    assert token in guide.get(reverse("people", args=[campaign.pk])).text


@pytest.mark.parametrize("do", ["player", "remove"])
def test_the_last_guide_stays(guide, player, campaign, do):
    assert "needs a Guide" in change(guide, guide.member, do).text
    change(guide, player.member, "guide")
    assert change(guide, guide.member, do).redirect_chain == [("/", 302)]
    assert campaign.members.get(role="guide") == player.member


def test_a_removed_member_is_out_and_their_hero_stays(guide, player, campaign, woken):
    hero = HeroFactory(campaign=campaign, player=player.member)
    _, secret = ApiToken.issue(player.member, "bot")
    assert woken(lambda: change(guide, player.member, "remove")) == [campaign.pk]
    assert "no longer in this campaign" in change(guide, player.member, "remove").text
    hero.refresh_from_db()
    assert hero.player is member_by_token(secret) is None
    assert player.get(reverse("my-seat", args=[campaign.pk])).url.startswith("/sign-in/")


def test_a_guide_sets_dice_and_replaces_secrets(guide, player):
    old_link = player.member.seat_token
    _, secret = ApiToken.issue(player.member, "bot")
    for do in ("typed-dice", "new-link", "revoke-tokens"):
        change(guide, player.member, do)
    player.member.refresh_from_db()
    assert player.member.typed_dice
    assert player.member.seat_token != old_link
    assert member_by_token(secret) is None
    assert change(guide, player.member, "crown").status_code == 400


def test_a_hero_is_reassigned_lent_and_benched(guide, player, campaign, woken):
    hero = HeroFactory(campaign=campaign)
    form = {"player": player.member.pk, "lent_to": guide.member.pk, "benched": "on"}
    assert woken(lambda: assign(guide, hero, **form)) == [campaign.pk]
    hero.refresh_from_db()
    assert (hero.player, hero.lent_to, hero.benched) == (player.member, guide.member, True)
    assign(guide, hero)
    hero.refresh_from_db()
    assert (hero.player, hero.lent_to, hero.benched) == (None, None, False)


def test_refused_assignments(guide, player, outsider, campaign):
    hero = HeroFactory(campaign=campaign)
    for stranger in (outsider.member.pk, 10**30, "x"):
        assert "no longer in this campaign" in assign(guide, hero, player=stranger).text
    assert "own player" in assign(guide, hero, player=player.member.pk, lent_to=player.member.pk).text
    assert assign(guide, FoeFactory(campaign=campaign), player=player.member.pk).status_code == 404
    assert not player.member.heroes.exists()


def test_a_guide_cannot_reach_into_another_campaign(guide, outsider):
    change(outsider, guide.member, "typed-dice")
    guide.member.refresh_from_db()
    assert not guide.member.typed_dice
    assert assign(outsider, HeroFactory(campaign=guide.member.campaign)).status_code == 404


def test_a_new_link_is_shown_unfolded(guide, player, campaign):
    reply = guide.post(reverse("change-link", args=[campaign.pk]), {"do": "new-table"}, follow=True)
    assert '<details id="tv" class="card" open>' in reply.text
    reply = change(guide, player.member, "new-link")
    assert f'<details id="member-{player.member.pk}" open>' in reply.text
