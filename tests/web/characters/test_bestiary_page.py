from sheets.models import Character
from tests.factories import BestiaryFactory, CampaignFactory
from tests.web.visitor import form_with, text, toast


def listed(guide, **query):
    return [
        entry.name for _, cards in guide.see("bestiary", **query).context["shelves"] for entry, *_ in cards
    ]


def test_search_reads_names_notes_and_gear_of_this_campaign_only(guide):
    BestiaryFactory(campaign=CampaignFactory(), name="Raider king")
    assert "Raider" in listed(guide, q="raid") and "Raider king" not in listed(guide)
    assert "Ditch slinger" in listed(guide, q="dagger")
    assert listed(guide, q="behind a hedge") == ["Ditch slinger"]
    assert "Nothing matches" in text(guide.see("bestiary", q="%"))


def test_a_shared_foe_is_copied_before_it_is_changed(guide, raider):
    assert "Copy it" in text(guide.see("edit-character", raider))
    assert "only the site’s admin" in toast(guide.send("keep-character", raider, do="archive"))
    editor = guide.send("keep-character", raider, do="duplicate").url
    guide.post(editor, form_with(guide.get(editor), "initial-name") | {"name": "Sea raider", "ad": 11})
    copy = Character.objects.get(campaign=guide.campaign, kind="bestiary")
    assert (copy.name, copy.ad, copy.notes) == ("Sea raider", 11, raider.notes)
    assert Character.objects.get(pk=raider.pk).to_fighter() == raider.to_fighter()
    assert listed(guide)[0] == "Sea raider"


def test_a_guide_makes_archives_and_restores_a_foe(guide):
    guide.send("new-foe", **form_with(guide.see("new-foe"), "agility") | {"name": "Eel", "first": "fangs"})
    eel = Character.objects.get(name="Eel")
    assert (eel.kind, eel.side, eel.secrecy, eel.survives) == ("bestiary", "foes", "rough", False)
    guide.send("keep-character", eel, do="archive")
    assert "Eel" not in listed(guide) and "Restore Eel" in text(guide.see("bestiary"))
    guide.send("keep-character", eel, do="restore")
    assert "Eel" in listed(guide)


def test_a_boss_is_marked(guide):
    BestiaryFactory(campaign=guide.campaign, name="Wyrm", boss=True)
    BestiaryFactory(campaign=guide.campaign, name="Newt")
    assert [">Boss<" in text(guide.see("bestiary", q=name)) for name in ("Wyrm", "Newt")] == [True, False]
