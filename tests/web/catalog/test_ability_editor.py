"""The editor, driven by the inputs of its own pages."""

from html.parser import HTMLParser

import pytest
from django.urls import reverse

from rules.abilities.reading import read_condition, read_item, read_technique
from rules.abilities.stored import ability_of
from rules.core.effects import EFFECTS
from sheets.catalog.editor.templates import TEMPLATES
from sheets.catalog.editor.workings import READERS
from sheets.models import Campaign, Condition, Item, SheetField, Technique
from tests.factories import FoeFactory, GuideFactory, HeroFactory, MemberFactory, UserFactory

pytestmark = pytest.mark.django_db

BREATH = {"name": "Breath", **TEMPLATES["technique"]["Breath"]}
FLAT = {"cost": 1, "cost_pool": "spirit", "roll": "melee", "edge": 1, "pool": "guard", "amount": -2}
FLAT |= {"condition": "dazed", "rounds": 2, "on_target": True}


class Inputs(HTMLParser):
    """What a browser would post."""

    def __init__(self, html):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("select", "textarea"):
            self.open = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.open not in self.values):
            self.values[self.open] = [attrs["value"]]
        elif tag == "input" and "name" in attrs and attrs.get("type") != "submit":
            tick = attrs.get("type") == "checkbox"
            if not tick or "checked" in attrs:
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on" if tick else ""))

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open:
            self.values[self.open] = [data.lstrip("\n")]

    def handle_endtag(self, tag):
        self.open = self.open if tag == "option" else None


class Editor:
    def __init__(self, client, url):
        self.client, self.url, self.html = client, url, client.get(url).text
        self.values = Inputs(self.html).values

    def type(self, **values):
        """`w__targets__who` is the input "w-targets.who"."""
        self.values |= {name.replace("w__", "w-").replace("__", "."): it for name, it in values.items()}
        return self

    def press(self, order=""):
        self.html = self.client.post(self.url, self.values | {"redraw": order}).text
        own = {name: value for name, value in self.values.items() if not name.startswith("w-")}
        self.values = own | Inputs(self.html).values
        return self

    def save(self):
        reply = self.client.post(self.url, self.values)
        if reply.status_code == 200:
            self.html, self.values = reply.text, Inputs(reply.text).values
        return reply.status_code == 302

    def told(self, element):
        return self.html.split(f'id="{element}"')[1].split(">", 1)[1].split("<")[0]


@pytest.fixture
def campaign(client):
    guide = GuideFactory(user=UserFactory(is_staff=True, is_superuser=True))
    client.force_login(guide.user)
    return guide.campaign


@pytest.fixture
def new(client, campaign):
    return lambda kind="technique": Editor(client, f"/c/{campaign.pk}/catalog/{kind}s/new/").type(name="Mine")


@pytest.fixture
def edit(client, campaign):
    def open_(row):
        own = f"/c/{campaign.pk}/catalog/{row.kind}s/{row.slug}/edit/"
        return Editor(client, own if row.campaign else f"/admin/sheets/{row.kind}/{row.pk}/change/")

    return open_


@pytest.fixture(params=["campaign", "admin"])
def home(request, campaign):
    return campaign if request.param == "campaign" else None


def stored(model, entry, campaign):
    row = model.from_rules(entry, campaign=campaign)
    row.save()
    return row


def now(row):
    return type(row).objects.get(pk=row.pk).to_rules()


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind in TEMPLATES for name in TEMPLATES[kind]])
def test_a_template_is_saved_as_it_is_written(new, campaign, kind, name):
    assert new(kind).press(f"template {name}").save()
    expected = READERS[kind]({"name": name, **TEMPLATES[kind][name]})
    assert getattr(campaign, f"{kind}s").get().to_rules().ability == expected.ability


def test_the_poison_template_uses_the_catalogs_poison(new, campaign):
    stored(Condition, read_condition({"name": "Poisoned"}), None)
    assert "is Poisoned for 2 rounds" in new().press("template Poison").told("w-sentence")


@pytest.mark.parametrize("key", EFFECTS)
def test_every_effect_has_a_form(new, campaign, key):
    editor = new().type(w__targets__who="enemy").press(f"add effects {key}")
    editor.type(w__effects__0__tag="7", w__effects__0__remind="12", w__effects__0__next__die="-6")
    assert editor.save(), editor.told("w-sentence")
    assert [effect.key for effect in campaign.techniques.get().to_rules().ability.effects] == [key]


def test_effects_are_reordered_with_what_was_typed_in_them(new):
    editor = new().press("add effects harm").press("add effects drain").press("add effects heal")
    editor.type(w__effects__2__heal="2d6").press("up effects 2").press("down effects 0").press(
        "remove effects 2"
    )
    assert "the user heals 2d6 and takes 1 harm." in editor.told("w-sentence")


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("w-effects.0.harm", "lots", "Write dice like"),
        ("w-effects.0.harm", "5000", "or dice such as"),
        ("w-effects.0.harm", "", "Fill this in"),
        ("w-targets.cone", "0", "Give its size"),
        ("w-targets.cone", "far", "from 0 to 1000"),
        ("w-resist.check", "luck", "There is no score"),
        ("w-cost.0.amount", "-1", "from 0 to 99"),
        ("w-passive.armor", "1.5", "from -20 to 20"),
    ],
)
def test_nonsense_is_refused_beside_its_field(new, name, typed, cause):
    editor = new().press("template Breath").press("add cost").type(**{name: typed})
    assert not editor.save()
    assert cause in editor.told(f"{name}-fault")
    assert editor.values[name] == [typed]


def test_a_hidden_input_is_not_read(new, campaign):
    assert new().press("template Breath").type(w__targets__shape="picked", w__targets__cone="junk").save()
    assert not campaign.techniques.get().to_rules().ability.targets.area


def test_a_ninth_effect_is_not_added(new):
    editor = new()
    for _ in range(9):
        editor.press("add effects heal")
    assert editor.html.count('class="w-effect"') == 8


def test_an_ability_costs_a_counter_of_the_campaign(new, campaign):
    SheetField.objects.create(campaign=campaign, kind="counter", name="Luck")
    assert "at a cost of 1 Luck" in new().press("add cost").type(w__cost__0__pool="luck").press().html


def test_a_flat_technique_saved_untouched_is_the_same(edit, home):
    row = Technique.objects.create(name="Old", campaign=home, **FLAT)
    assert edit(row).save()
    assert now(row) == row.to_rules()


def test_a_flat_technique_keeps_the_rest_when_one_thing_changes(edit, home):
    row = Technique.objects.create(name="Old", campaign=home, **FLAT)
    assert edit(row).type(w__uses="unlimited").save()
    assert now(row).ability == ability_of(Technique(slug="x", name="x", unlimited=True, **FLAT).to_rules())


def test_flat_fields_are_refused_beside_an_ability(client, campaign):
    row = stored(Technique, read_technique(BREATH), campaign)
    page = client.post(
        f"/c/{campaign.pk}/catalog/techniques/{row.slug}/edit/", {"name": "Breath", "bonus": 2}
    )
    assert "has an ability" in page.context["form"].errors["bonus"][0]


def test_two_edits_of_different_things_both_land(edit, home):
    row = stored(Technique, read_technique(BREATH), home)
    first, second = edit(row), edit(row)
    assert first.type(w__targets__cone="12", text="Hot.").save()
    assert second.press("add effects push").save()
    entry = now(row)
    assert (entry.text, entry.ability.targets.cone, len(entry.ability.effects)) == ("Hot.", 12, 2)


def test_two_edits_of_one_thing_are_refused_once(edit, home):
    row = stored(Technique, read_technique(BREATH), home)
    first, second = edit(row), edit(row)
    first.type(w__targets__cone="12").save()
    assert not second.type(w__targets__cone="4").save()
    assert "a cone of 12 m" in second.told("w-targets.cone-fault")
    assert second.save() and now(row).ability.targets.cone == 4


@pytest.mark.parametrize("model", [Technique, Condition, Item])
def test_the_admin_adds_from_a_template(client, campaign, model):
    name, data = next(iter(TEMPLATES[model.kind].items()))
    editor = Editor(client, f"/admin/sheets/{model.kind}/add/").type(name="Mine", guide_only="on")
    assert editor.press(f"template {name}").save()
    entry = model.objects.get().to_rules()
    assert entry == READERS[model.kind]({"name": "Mine", "guide_only": True, **data})


def test_the_admin_will_not_delete_a_condition_that_is_named(client, campaign):
    row = stored(Condition, read_condition({"name": "Cursed"}), None)
    stored(Item, read_item({"name": "Idol", "effects": [{"condition": "cursed"}]}), campaign)
    assert "Cursed" in client.get("/admin/sheets/condition/").text
    assert "Named by: Idol" in client.post(f"/admin/sheets/condition/{row.pk}/delete/", {"post": "yes"}).text


def test_a_copy_does_what_its_original_does(client, campaign):
    row = stored(Item, read_item({"name": "Bomb", "price": 9, **TEMPLATES["item"]["Bomb"]}), None)
    assert Editor(client, f"/c/{campaign.pk}/catalog/items/new/?copy=bomb").save()
    assert (campaign.items.get().price, campaign.items.get().ability) == (9, row.ability)


def test_a_guide_makes_an_ability_for_a_foe(client, campaign):
    foe = FoeFactory(campaign=campaign, kind="bestiary")
    editor = Editor(client, f"/c/{campaign.pk}/catalog/techniques/new/?for={foe.pk}")
    assert editor.type(name="Reek").press("template Aura").save()
    assert foe.known.get().technique.guide_only
    assert "Used by " + foe.name in client.get(f"/c/{campaign.pk}/catalog/techniques/").text


@pytest.mark.parametrize("model", [Technique, Condition, Item])
def test_a8_a_players_catalog_lacks_what_is_for_the_guide(client, campaign, model):
    model.objects.create(name="Doom", guide_only=True, campaign=campaign)
    url = f"/c/{campaign.pk}/catalog/{model.kind}s/"
    assert "Doom" in client.get(url, {"q": "doo"}).text
    client.force_login(MemberFactory(campaign=campaign).user)
    assert "Doom" not in client.get(url).text + client.get(url, {"q": "doo"}).text


def test_a8_a_players_pickers_lack_what_is_for_the_guide(client, campaign):
    Technique.objects.create(name="Doom", guide_only=True)
    stored(Condition, read_condition({"name": "Doomed", "guide_only": True}), None)
    stored(Technique, read_technique({"name": "Hex", "effects": [{"condition": "doomed"}]}), None)
    player = MemberFactory(campaign=campaign)
    ids = [campaign.pk, HeroFactory(campaign=campaign, player=player).pk]
    client.force_login(player.user)
    urls = [reverse(name, args=ids[:1]) for name in ("new-hero", "catalog-techniques")]
    urls += [reverse("edit-character", args=ids), reverse("change-gear", args=ids) + "?kind=technique"]
    for page in (client.get(url).text for url in urls):
        assert "Hex" in page and "doom" not in page.lower()


def test_difficulties_go_from_easy_to_heroic(new):
    page = new().html
    assert (
        sorted(order := ["easy", "standard", "hard", "heroic"], key=lambda it: page.index(f'value="{it}"'))
        == order
    )


@pytest.mark.parametrize(("rule_set", "offered"), [("combined", True), ("braces", False)])
def test_it_offers_only_what_the_rule_set_has(campaign, new, rule_set, offered):
    Campaign.objects.filter(pk=campaign.pk).update(rule_set=rule_set)
    page = new().press("add cost").html
    assert ('value="ad"' in page) is offered
    assert ('id="w-passive.protection-box" data-shown>' in page) is offered


def test_a_number_that_the_rule_set_lacks_shows_once_it_is_set(campaign, new):
    Campaign.objects.filter(pk=campaign.pk).update(rule_set="braces")
    assert 'id="w-passive.protection-box" data-shown>' in new().type(w__passive__protection="1").press().html
