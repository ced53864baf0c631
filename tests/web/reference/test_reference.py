import re
from importlib.resources import files
from pathlib import Path

import pytest
from django.urls import reverse

from rules.core.catalog import TRAITS
from rules.core.fighter import CONDITIONS
from rules.core.house import SETTINGS, House
from rules.reference.links import CONDITION_RULES, TECHNIQUE_RULES, TRAIT_RULES
from rules.reference.text import setting_text, with_techniques
from sheets.models.catalog import BUILT_IN
from tests.factories import ArmamentFactory, MemberFactory, UserFactory
from web.reference.reading import all_rules

TEXT = (files("rules.reference") / "rules.md").read_text()
IDS = [rule.id for rule in all_rules()]


def test_every_rule_is_there_once_and_in_order():
    counts = {
        "T": 13,
        "K": 12,
        "B": 15,
        "X": 15,
        "Q": len(TECHNIQUE_RULES),
        "G": 12,
        "C": 6,
        "R": 3,
        "A": 8,
        "I": 3,
        "F": 4,
        "M": 4,
    }
    numbered = [f"{letter}{n}" for letter, count in counts.items() for n in range(1, count + 1)]
    assert numbered == IDS


def test_every_id_in_the_text_or_the_engine_has_a_rule():
    code = "".join(path.read_text() for path in Path(str(files("rules"))).rglob("*.py"))
    named = re.findall(r'"([TKBXQGCRAIFM]\d+)"', code) + re.findall(r"\b[TKBXQGCRAIFM]\d+\b", TEXT)
    assert set(named) <= set(IDS)


def test_each_setting_is_in_its_rule_at_its_default():
    texts = {rule.id: " ".join(part.text for part in rule.parts) for rule in all_rules()}
    for name, setting in SETTINGS.items():
        assert f"{{{name}: {setting_text(House(), name)}}}" in texts[setting.rule]


def test_every_trait_condition_and_technique_has_a_rule():
    assert set(TRAIT_RULES) == set(TRAITS)
    assert set(CONDITION_RULES) >= set(CONDITIONS)
    assert set(TECHNIQUE_RULES) == set(BUILT_IN)


def test_a_technique_without_a_paragraph_describes_itself():
    rules = with_techniques([rule for rule in all_rules() if rule.id != "Q1"])
    assert "Boosted Full Guard" in next(rule for rule in rules if rule.id == "Q1").parts[0].text


@pytest.fixture
def read(client, db):
    def read(query="", **campaign):
        member = MemberFactory(**{f"campaign__{name}": value for name, value in campaign.items()})
        client.force_login(member.user)
        return client.get(reverse("reference", args=[member.campaign_id]), {"q": query}).text

    return read


def shown(page, tag="(?:section|details)"):
    return re.findall(rf'<{tag} class="card rule[^"]*" id="(\w+)"', page)


def test_the_page_has_an_anchor_for_each_rule_and_gives_credit(read):
    page = read()
    assert sorted(shown(page)) == sorted(IDS)
    assert '/reference/#B7">B7</a>' in page
    assert "Daniel Kenis" in page and "unofficial" in page
    assert "{band" not in page


def test_it_shows_the_campaigns_own_numbers(read):
    page = read(house={"band": 7, "wound_table": [0, 1, 3]})
    assert '<b class="setting">7</b> <small>(default 5)</small> m' in page
    assert '<b class="setting">0, 1, 3</b>' in page


@pytest.mark.parametrize(
    ("rule_set", "control", "used", "folded"),
    [
        ("combined", False, {"K1", "K4", "B7", "X4", "G2", "C1", "C6"}, {"K2", "K3", "K5"}),
        ("braces", False, {"K2", "B7", "T10"}, {"X4", "Q1", "G2", "C1", "C6"}),
        ("braces", True, {"G2", "C6"}, {"C1"}),
        ("exchanges", True, {"X4", "Q1", "G2"}, {"K1", "B7", "C6"}),
    ],
)
def test_it_folds_the_rules_that_are_not_in_play(read, rule_set, control, used, folded):
    page = read(rule_set=rule_set, control=control)
    assert used <= set(shown(page, "section"))
    assert folded <= set(shown(page, "details"))


def test_each_part_of_a_mixed_rule_says_where_it_is_from(read):
    rule = read().split('id="G11"')[1].split("</section>")[0]
    tags = re.findall(r'class="tag[^"]*">([^<]+)', rule)
    assert tags == ["Source game", "House rule", "Not in play: needs Braces off", "House rule"]


def test_search_puts_the_best_match_first(read):
    assert shown(read("b7"))[0] == "B7"
    assert shown(read("STAND fast"))[0] == "B8"
    page = read("<b>zzz")
    assert not shown(page) and "No rule has “&lt;b&gt;zzz”" in page


def test_an_outsider_cannot_read_a_campaigns_reference(client, db):
    client.force_login(UserFactory())
    assert client.get(reverse("reference", args=[MemberFactory().campaign_id])).status_code == 404


def test_the_catalog_links_each_trait_to_its_rule(client, db):
    member = MemberFactory()
    ArmamentFactory(traits=["hook"])
    client.force_login(member.user)
    assert '/reference/#B14"><span' in client.get(reverse("catalog", args=[member.campaign_id])).text


def test_the_rules_that_are_not_in_play_come_last_in_one_chapter(read):
    page = read(rule_set="braces", control=False)
    assert 'id="control"' not in page and 'id="exchanges"' not in page
    assert page.index('id="M1"') < page.index('id="not-in-play"') < page.index('id="X4"')
