from django.urls import reverse

from web.access import member_by_token


def test_a_player_chooses_name_and_dice_but_not_role(player, guide, campaign, woken):
    url = reverse("my-seat", args=[campaign.pk])
    assert "already has that name" in player.post(url, {"name": "gale"}).text
    form = {"name": "Pip", "typed_dice": "on", "role": "guide"}
    assert woken(lambda: player.post(url, form)) == [campaign.pk]
    player.member.refresh_from_db()
    assert (player.member.name, player.member.typed_dice, player.member.is_guide) == ("Pip", True, False)


def test_a_player_sees_only_their_own_link(player, campaign):
    page = player.get(reverse("my-seat", args=[campaign.pk])).text
    assert player.member.seat_token in page
    assert campaign.invite_token not in page


def test_a_token_is_shown_once_and_revoked_by_its_holder(player, guide, campaign):
    url = reverse("issue-token", args=[campaign.pk])
    reply = player.post(url, {"label": "bot"})
    secret = reply.context["secret"]
    assert secret in reply.text
    assert "no-store" in reply["Cache-Control"]
    assert "already have a token" in player.post(url, {"label": "bot"}).text
    assert secret not in player.get(url, follow=True).text

    revoke = reverse("revoke-token", args=[campaign.pk, player.member.api_tokens.get().pk])
    guide.post(revoke)
    assert member_by_token(secret) == player.member
    player.post(revoke)
    assert member_by_token(secret) is None
