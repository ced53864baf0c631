import json

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import reverse

from sheets.models import Campaign
from tests.factories import BestiaryFactory, FoeFactory, HeroFactory, MemberFactory


def test_home_lists_only_my_campaigns(player, guide, outsider, owner):
    page = player.get("/").text
    assert "The Salt Road" in page
    assert "2 people" in page
    assert "New campaign" not in page
    assert "The Salt Road" not in outsider.get("/").text
    assert "Start a campaign" in owner.get("/").text


def test_home_tells_campaigns_with_one_name_apart(player):
    MemberFactory(user=player.member.user, campaign__name="The Salt Road")
    assert "The Salt Road (2)" in player.get("/").text


def test_a_new_campaign_is_combined_by_default_and_made_once(owner):
    assert owner.get("/new/").context["form"]["rule_set"].value() == "combined"
    for _ in range(2):
        reply = owner.post("/new/", {"name": "Ashfall", "rule_set": "braces", "control": "on"})
    campaign = Campaign.objects.get()
    assert (campaign.rule_set, campaign.control, campaign.members.get().is_guide) == ("braces", True, True)
    assert reply.url == reverse("people", args=[campaign.pk])


def test_a_refused_campaign_keeps_what_was_typed(owner):
    reply = owner.post("/new/", {"name": "Ashfall", "rule_set": "chess"})
    assert list(reply.context["form"].errors) == ["rule_set"]
    assert 'value="Ashfall"' in reply.text


def test_settings_leave_the_rule_set_alone(guide, campaign, woken):
    url = reverse("campaign-settings", args=[campaign.pk])
    form = {"name": "Ashfall", "builds_locked": "on", "rule_set": "braces"}
    assert woken(lambda: guide.post(url, form)) == [campaign.pk]
    campaign.refresh_from_db()
    assert (campaign.name, campaign.builds_locked, campaign.show_odds) == ("Ashfall", True, False)
    assert campaign.rule_set == "combined"


def test_deleting_takes_the_name_and_clears_up(guide, player, campaign, woken):
    own, shared = (default_storage.save("portraits/face.png", ContentFile(b"x")) for _ in range(2))
    HeroFactory(campaign=campaign, portrait=own)
    FoeFactory(campaign=campaign, portrait=shared, source=BestiaryFactory(portrait=shared))
    url = reverse("delete-campaign", args=[campaign.pk])
    assert "Type “The Salt Road”" in guide.post(url, {"confirm": "yes"}).text
    assert woken(lambda: guide.post(url, {"confirm": "the salt road"})) == [campaign.pk]
    assert not Campaign.objects.exists()
    assert User.objects.get() == guide.user
    assert (default_storage.exists(own), default_storage.exists(shared)) == (False, True)


def test_the_home_screen_icon_opens_a_players_only_campaign(player, campaign):
    start = json.loads((settings.BASE_DIR / "static/manifest.json").read_text())["start_url"]
    assert player.get(start)["Location"] == reverse("campaign", args=[campaign.pk])
    assert player.get(reverse("home")).status_code == 200
    MemberFactory(user=player.user)
    assert player.get(start).status_code == 200
