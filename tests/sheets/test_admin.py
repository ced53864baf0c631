import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from sheets.models import Armament, Character
from tests.factories import ArmamentFactory, FoeFactory, GuideFactory, HeroFactory, UserFactory
from tests.starter import install_starter

pytestmark = pytest.mark.django_db

ARMAMENTS, BESTIARY = "/admin/sheets/armament/", "/admin/sheets/bestiaryentry/"


@pytest.fixture(autouse=True)
def owner(client):
    install_starter()
    client.force_login(UserFactory(is_staff=True, is_superuser=True))


def armament(slug):
    return Armament.objects.get(slug=slug)


def filled_in(*forms):
    """What a browser would post for these forms, untouched."""
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def change_form(client, url):
    context = client.get(url).context
    formsets = [inline.formset for inline in context["inline_admin_formsets"]]
    forms = [form for formset in formsets for form in (formset.management_form, *formset)]
    return filled_in(context["adminform"].form, *forms)


def edit_in_list(client, url, **changes):
    formset = client.get(url).context["cl"].formset
    changes = {f"form-0-{name}": value for name, value in changes.items()}
    return client.post(url, {**filled_in(formset.management_form, *formset), **changes, "_save": "Save"})


def listed(client, url):
    return [entry.name for entry in client.get(url).context["cl"].result_list]


def act(client, url, action, *entries):
    return client.post(url, {"action": action, "_selected_action": [entry.pk for entry in entries]})


def upload(client, text):
    return client.post(f"{ARMAMENTS}import/", {"file": SimpleUploadedFile("arms.csv", text.encode())})


def test_search_and_filters_also_narrow_the_export(client):
    ArmamentFactory(campaign=GuideFactory().campaign, traits=["snare"])
    assert listed(client, f"{ARMAMENTS}?trait=snare") == ["Mancatcher", "Tendril", "Whip"]
    assert listed(client, f"{ARMAMENTS}?q=mace") == ["Heavy mace"]
    assert listed(client, f"{BESTIARY}?trait=breaking") == [
        "Cairn colossus",
        "Oathless knight",
        "The Kiln Saint",
        "Wrecker",
    ]
    assert [row["slug"] for row in client.get(f"{ARMAMENTS}export/json/?q=mace").json()] == ["heavy-mace"]
    assert client.get(f"{ARMAMENTS}export/pdf/").status_code == 404
    assert client.get(f"{ARMAMENTS}export/csv/?hands=x").status_code == 404


def test_numbers_are_edited_in_the_list_and_the_history_keeps_the_old_one(client):
    assert edit_in_list(client, f"{ARMAMENTS}?q=dagger", damage=4).status_code == 302
    assert armament("dagger").damage == 4
    assert "Changed damage 1 → 4." in client.get(f"{ARMAMENTS}{armament('dagger').pk}/history/").text
    assert edit_in_list(client, f"{BESTIARY}?q=raider", life=9).status_code == 302
    assert Character.objects.get(name="Raider").life == 9


def test_the_list_refuses_nonsense_even_about_a_column_that_it_lacks(client):
    assert "Use a number from 0 to 99." in edit_in_list(client, f"{ARMAMENTS}?q=dagger", durability=-1).text
    client.post("/admin/sheets/technique/add/", {"name": "Rally", "advantage_die": 0})
    page = edit_in_list(client, "/admin/sheets/technique/?q=rally", cost=2)
    assert "Cost pool: Choose the pool that pays the cost." in page.text


def test_the_form_edits_traits_and_steps_but_never_the_slug(client):
    url = f"{ARMAMENTS}{armament('crossbow').pk}/change/"
    form = change_form(client, url)
    assert form["loading"] == "Major 2, Minor 1"
    assert list(client.post(url, form | {"loading": ""}).context["adminform"].form.errors) == ["loading"]
    client.post(url, form | {"loading": "", "traits": [], "slug": "other", "durability": ""})
    edited = armament("crossbow")
    assert (edited.traits, edited.loading, edited.durability) == ([], [], None)
    client.post(url, form | {"name": "Arbalest", "_saveasnew": "1"})
    assert armament("arbalest").traits == ["loading"]


def test_duplicating_copies_numbers_and_gear(client):
    raider = Character.objects.get(name="Raider")
    act(client, ARMAMENTS, "duplicate", armament("bow"))
    act(client, BESTIARY, "duplicate", raider)
    assert armament("bow-copy").loading == armament("bow").loading
    assert Character.objects.get(name="Raider (copy)").to_fighter().armaments == raider.to_fighter().armaments


def test_what_is_in_use_is_retired_instead_of_deleted(client):
    axe, raider = armament("axe"), Character.objects.get(name="Raider")
    FoeFactory(source=raider)
    page = client.post(f"{ARMAMENTS}{axe.pk}/delete/", {"post": "yes"}).text
    assert "Retire instead?" in page and "Raider" in page
    assert "Retire instead?" in act(client, BESTIARY, "delete_selected", raider).text
    act(client, ARMAMENTS, "retire", axe)
    assert armament("axe").retired and "axe" in raider.to_fighter().armaments
    flail, rake = ArmamentFactory(name="Threshing flail"), ArmamentFactory(name="Rake")
    client.post(f"{ARMAMENTS}{flail.pk}/delete/", {"post": "yes"})
    client.post(ARMAMENTS, {"action": "delete_selected", "_selected_action": rake.pk, "post": "yes"})
    assert not Armament.objects.filter(pk__in=[flail.pk, rake.pk]).exists()
    assert client.post(ARMAMENTS, {"action": "retire", "_selected_action": "x"}).status_code == 400


def test_a_bestiary_entry_is_added_with_its_gear(client):
    form = change_form(client, f"{BESTIARY}add/") | {"name": "Outrider", "carried-TOTAL_FORMS": 3}
    for index, slug in enumerate(["dagger", "dagger", "bow"]):
        form |= {f"carried-{index}-armament": armament(slug).pk, f"carried-{index}-carry": "wielded"}
    assert "more than two hands" in client.post(f"{BESTIARY}add/", form).text
    client.post(f"{BESTIARY}add/", form | {"carried-2-carry": "stowed"})
    entry = Character.objects.bestiary_for(None).get(name="Outrider")
    fighter = entry.to_fighter()
    assert (fighter.side, fighter.secrecy, fighter.build.survives) == ("foes", "rough", False)
    assert {key: each.ammo for key, each in fighter.armaments.items()} == {
        "dagger": 0,
        "dagger-2": 0,
        "bow": 10,
    }
    url = f"{BESTIARY}{entry.pk}/change/"
    client.post(url, change_form(client, url) | {"name": "Scout", "_saveasnew": "1"})
    assert Character.objects.get(name="Scout").to_fighter().armaments == fighter.armaments
    client.post(url, change_form(client, url) | {"carried-0-DELETE": "on"})
    assert list(entry.to_fighter().armaments) == ["dagger", "bow"]


def test_play_rows_are_read_only_and_show_no_token(client):
    guide = GuideFactory()
    hero = HeroFactory(campaign=guide.campaign)
    for url in (f"/admin/sheets/character/{hero.pk}/", f"/admin/sheets/campaign/{hero.campaign_id}/"):
        page = client.get(f"{url}change/")
        assert page.status_code == 200
        assert guide.seat_token not in page.text and guide.campaign.invite_token not in page.text
        assert client.post(f"{url}change/", {"name": "Other"}).status_code == 403
        assert client.post(f"{url}delete/", {"post": "yes"}).status_code == 403
    assert client.get(f"{BESTIARY}{hero.pk}/change/").status_code == 302


def test_an_import_is_previewed_then_confirmed_once(client):
    preview = upload(client, "name,DR\nAxe,6\nPike,3")
    assert "durability 4 → 6" in preview.text and armament("axe").durability == 4
    confirm = {"preview": preview.context["token"]}
    assert client.post(f"{ARMAMENTS}import/", confirm).status_code == 302
    assert (armament("axe").durability, armament("pike").durability) == (6, 3)
    assert (
        LogEntry.objects.get(object_repr="Axe").change_message == "Imported from arms.csv: durability 4 → 6."
    )
    assert "already imported" in client.post(f"{ARMAMENTS}import/", confirm).text


def test_a_stale_preview_and_a_bad_file_are_refused(client):
    token = upload(client, "name,DR\nAxe,6").context["token"]
    Armament.objects.filter(slug="axe").update(durability=8)
    assert "changed since the preview" in client.post(f"{ARMAMENTS}import/", {"preview": token}).text
    assert "Row 2, column “DR”: “&lt;b&gt;”" in upload(client, "name,DR\nAxe,<b>").text
    assert "This field is required" in client.post(f"{ARMAMENTS}import/").text
    assert armament("axe").durability == 8


def test_spreadsheets_need_permission(client):
    reader = UserFactory(is_staff=True)
    reader.user_permissions.add(Permission.objects.get(codename="view_armament"))
    client.force_login(reader)
    assert client.get(f"{ARMAMENTS}export/csv/").status_code == 200
    assert upload(client, "name\nPike").status_code == 403
    assert client.get("/admin/sheets/technique/export/csv/").status_code == 403
    client.force_login(GuideFactory().user)
    assert client.get(f"{ARMAMENTS}export/csv/").status_code == 302
