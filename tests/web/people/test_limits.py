from django.contrib.auth.models import Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from sheets import limits
from sheets.models import ApiToken, Campaign, new_token
from tests.factories import GuideFactory, MemberFactory


def join(client, campaign):
    return client.post(reverse("join", args=[campaign.invite_token]), {"ticket": new_token(), "name": "Ren"})


def test_the_201st_member_cannot_join(client, campaign):
    MemberFactory.create_batch(200, campaign=campaign)
    assert "at most 200 people" in join(client, campaign).text
    assert User.objects.count() == 200


def test_a_seat_still_moves_in_a_campaign_that_is_past_the_limit(client, guide, player, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMBERS", 1)
    client.post(reverse("seat", args=[player.member.seat_token]), {"ticket": new_token()})
    assert client.get(reverse("my-seat", args=[player.member.campaign_id])).status_code == 200


def test_an_account_starts_a_limited_number_of_campaigns(owner, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CAMPAIGNS", 2)
    GuideFactory.create_batch(2, user=owner.user)
    assert "limit of 2 campaigns" in owner.post("/new/", {"name": "Third", "rule_set": "braces"}).text
    assert Campaign.objects.count() == 2


def test_a_seat_has_a_limited_number_of_tokens(player, campaign):
    for number in range(21):
        reply = player.post(reverse("issue-token", args=[campaign.pk]), {"label": f"bot {number}"})
    assert "at most 20 API tokens" in reply.text
    assert ApiToken.objects.count() == 20


def move_house(guide, campaign):
    export = guide.get(reverse("export-campaign", args=[campaign.pk]))
    file = SimpleUploadedFile(export.headers["Content-Disposition"].split('"')[1], export.getvalue())
    guide.user.user_permissions.add(Permission.objects.get(codename="add_campaign"))
    return guide.post(reverse("import-campaign"), {"file": file})


def test_an_install_past_the_limits_still_exports_and_imports(guide, campaign, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CAMPAIGNS", 1)
    MemberFactory.create_batch(200, campaign=campaign)
    move_house(guide, campaign)
    assert [each.members.count() for each in Campaign.objects.all()] == [201, 201]


def test_importing_campaigns_has_a_limit_too(guide, campaign, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CAMPAIGNS_BY_IMPORT", 1)
    assert "limit of 1 campaigns" in move_house(guide, campaign).text
