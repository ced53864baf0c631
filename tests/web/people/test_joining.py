import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from sheets.models import ApiToken, new_token
from tests.factories import MemberFactory


def invite(campaign):
    return reverse("join", args=[campaign.invite_token])


def take(client, member, ticket=None):
    return client.post(reverse("seat", args=[member.seat_token]), {"ticket": ticket or new_token()})


def seat_of(client, campaign):
    reply = client.get(reverse("my-seat", args=[campaign.pk]))
    return reply.context["member"] if reply.status_code == 200 else None


def test_joining_takes_only_a_name(client, campaign, woken):
    form = {"ticket": client.get(invite(campaign)).context["form"]["ticket"].value(), "name": "Ren"}
    assert not User.objects.exists()
    assert woken(lambda: client.post(invite(campaign), form)) == [campaign.pk]
    member = seat_of(client, campaign)
    assert (member.name, member.is_guide, member.user.has_usable_password()) == ("Ren", False, False)


def test_a_double_tap_and_a_reopened_link_act_once(campaign):
    form = {"ticket": new_token(), "name": "Ren"}
    first, second = Client(), Client()  # The second tap leaves before the first one's cookie arrives.
    first.post(invite(campaign), form)
    second.post(invite(campaign), form)
    assert second.get(invite(campaign)).url == reverse("campaign", args=[campaign.pk])
    assert seat_of(second, campaign) == campaign.members.get()


def test_someone_signed_in_joins_as_themselves(outsider, campaign):
    outsider.post(invite(campaign), {"ticket": new_token(), "name": "Otto"})
    member = campaign.members.get()
    assert (member.user, member.is_guide) == (outsider.user, False)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"name": "PIA"}, "ask your Guide for your seat link"),
        ({"name": ""}, "required"),
        ({"name": "a\tb"}, "one line"),
        ({"name": "Ren", "ticket": "short"}, "Open the link again"),
    ],
)
def test_a_refused_join_leaves_nothing_behind(client, campaign, player, form, words):
    assert words in client.post(invite(campaign), {"ticket": new_token()} | form).text
    assert User.objects.count() == campaign.members.count() == 1


@pytest.mark.parametrize("path", ["/join/wrong/", "/seat/wrong/"])
def test_a_dead_link_says_what_to_do(client, db, path):
    reply = client.get(path)
    assert (reply.status_code, "Ask your Guide" in reply.text) == (404, True)


def test_a_seat_link_moves_the_seat_off_the_lost_phone(client, player, campaign):
    ApiToken.issue(player.member, "left behind")
    client.get(reverse("seat", args=[player.member.seat_token]))
    assert seat_of(player, campaign) == player.member
    ticket = new_token()
    take(Client(), player.member, ticket)
    take(client, player.member, ticket)
    assert seat_of(client, campaign) == player.member
    assert seat_of(player, campaign) is None
    assert (User.objects.count(), ApiToken.objects.count()) == (1, 0)


def test_a_seat_link_gives_no_seat_in_another_campaign(client, player):
    elsewhere = MemberFactory(user=player.user)
    take(client, player.member)
    assert seat_of(client, elsewhere.campaign) is None
    assert seat_of(player, elsewhere.campaign) == elsewhere


def test_a_past_holder_gains_none_of_the_guests_later_seats(player):
    past, guest = Client(), Client()
    take(past, player.member)
    player.member.refresh_from_db()
    take(guest, player.member)
    later = MemberFactory().campaign
    guest.post(invite(later), {"ticket": new_token(), "name": "Pia"})
    assert seat_of(guest, later).name == "Pia"
    assert seat_of(past, later) is None


def test_one_new_phone_collects_several_seats(client, player):
    elsewhere = MemberFactory(user=player.user)
    for member in (player.member, elsewhere):
        take(client, member)
    assert len(client.get("/").context["seats"]) == 2


def test_a_seat_link_never_opens_an_account(client, guide, outsider, campaign):
    for visitor in (client, outsider):
        take(visitor, guide.member)
        assert seat_of(visitor, campaign) is None
    assert "password" in client.get(reverse("seat", args=[guide.member.seat_token])).text
    assert guide.member.seat_token not in guide.get(reverse("people", args=[campaign.pk])).text


def test_a_guide_who_opens_a_seat_link_changes_nothing(guide, player, campaign):
    assert "already has a seat here" in take(guide, player.member).text
    assert (seat_of(guide, campaign), seat_of(player, campaign)) == (guide.member, player.member)


def new_link(guide, member):
    guide.post(reverse("change-member", args=[member.campaign_id, member.pk]), {"do": "new-link"})
    member.refresh_from_db()


def test_a_used_seat_link_is_spent(client, player, campaign):
    take(client, player.member)
    assert take(player, player.member).status_code == 404
    assert take(Client(), player.member).status_code == 404
    assert seat_of(client, campaign) == player.member


def test_the_device_that_spent_a_link_can_open_it_again(client, player, campaign):
    take(client, player.member)
    reply = client.get(reverse("seat", args=[player.member.seat_token]))
    assert reply.url == reverse("campaign", args=[campaign.pk])


def test_an_old_form_does_not_take_back_a_seat_that_has_moved_on(client, player, campaign):
    ticket, first_link = new_token(), reverse("seat", args=[player.member.seat_token])
    take(Client(), player.member, ticket)
    player.member.refresh_from_db()
    take(client, player.member)
    assert Client().post(first_link, {"ticket": ticket}).status_code == 404


def test_the_guide_gives_an_accounts_seat_to_a_new_device(client, guide, player, campaign):
    player.post("/account/", {"form": "account", "name": "Finder", "password": "seven green kettles"})
    assert "Give the seat to a new device" in guide.get(reverse("people", args=[campaign.pk])).text
    new_link(guide, player.member)
    assert seat_of(player, campaign) is None
    take(client, player.member)
    assert seat_of(client, campaign) == player.member


def test_a_guide_cannot_give_away_their_own_accounts_seat(guide, campaign):
    new_link(guide, guide.member)
    assert seat_of(guide, campaign) == guide.member


def test_the_home_screen_icon_leads_a_stranger_to_a_box_for_links(client, db):
    assert f'action="{reverse("open-link")}"' in client.get("/?launch", follow=True).text


@pytest.mark.parametrize(
    ("pasted", "path"),
    [
        ("http://192.168.1.5:8000/seat/a-B_c/", "/seat/a-B_c/"),
        ("Join us: https://elsewhere.example/join/abc?from=chat.", "/join/abc/"),
    ],
)
def test_a_pasted_link_opens_on_this_site(client, db, pasted, path):
    assert client.post(reverse("open-link"), {"link": pasted}).url == path


def test_pasting_something_else_says_so(client, db):
    assert "not an invite or a seat link" in client.post(reverse("open-link"), {"link": "hello"}).text
