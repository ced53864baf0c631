from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from sheets.models import Campaign


def fields(desk):
    return dict(desk.campaign.sheet_fields.values_list("slug", "kind"))


def test_it_asks_which_game_you_play(desk):
    page = desk.client.get(reverse("new-campaign")).content.decode()
    assert "Which game do you play?" in page and "When Sky and Sea Were Not Named" in page


def test_a_new_campaign_has_skills_for_exploring_and_talking(desk):
    assert fields(desk.start(game="exchanges")).items() >= {"stealth": "skill", "persuasion": "skill"}.items()


def test_sky_and_sea_is_braces_with_lore_and_no_entries(desk):
    sky = desk.start(game="sky-and-sea")
    assert (sky.campaign.rule_set, fields(sky)["lore"]) == ("braces", "text")
    assert not (sky.campaign.characters.exists() or sky.campaign.builds.exists())


def test_a_pack_with_a_rule_set_is_the_whole_game(desk):
    marsh = desk.start(text=desk.marsh, game="exchanges")
    assert (marsh.campaign.rule_set, list(fields(marsh))) == ("braces", ["luck", "fen-craft", "home-port"])


def test_a_pack_without_one_is_added_to_the_game_chosen(desk):
    small = desk.start(text='name = "Small"\n[[item]]\nname = "Spoon"', game="exchanges")
    assert (small.campaign.rule_set, small.campaign.items.get().name) == ("exchanges", "Spoon")
    assert "stealth" in fields(small)


def test_a_second_tap_starts_one_campaign(desk):
    assert desk.start(text=desk.marsh).campaign == desk.start(text=desk.marsh).campaign


def test_a_bad_pack_starts_nothing(desk):
    data = {"name": "Another", "rule_set": "braces", "pack": SimpleUploadedFile("a.toml", b"[[foe]]")}
    assert "A pack needs a name" in desk.client.post(reverse("new-campaign"), data).content.decode()
    assert not Campaign.objects.filter(name="Another").exists()
