import pytest

from encounters import lifecycle
from sheets.models import ApiToken, Character, SheetField
from tests.web.visitor import form_with, text, toast
from web.markdown import markdown


def row(hero):
    return Character.objects.get(pk=hero.pk)


@pytest.fixture
def add(guide):
    def added(kind, name, **more):
        guide.send("change-sheet-field", do="add", kind=kind, name=name, **more)
        return SheetField.objects.get(name=name)

    return added


@pytest.fixture
def luck(add):
    return add("counter", "Luck", maximum=3, refill="rest")


@pytest.mark.parametrize(
    "source",
    ["<script>x</script>", "<img src=x>", "![a](http://example.com/a.png)", "[a](javascript:alert(1))"],
)
def test_markdown_runs_nothing_nor_fetches(source):
    assert not any(part in markdown(source) for part in ("<script", "<img", 'href="javascript'))


def test_markdown_keeps_line_breaks():
    assert "<strong>one</strong><br>\ntwo" in markdown("**one**\ntwo")


def test_the_party_reads_identity_but_not_notes(player, teammate, hero):
    player.send("character-notes", hero, calling="Ferryman", bonds="Owes *Tam*", notes="A **spy**")
    seen = text(teammate.see("sheet", hero))
    assert "Ferryman" in seen and "Owes <em>Tam</em>" in seen and "spy" not in seen
    assert "A <strong>spy</strong>" in text(player.see("sheet", hero))


def test_the_api_keeps_notes_private(player, teammate, hero):
    player.send("character-notes", hero, origin="The fens", notes="A spy")
    headers = {"Authorization": f"Bearer {ApiToken.issue(teammate.member, 'bot')[1]}"}
    seen = teammate.get(f"/api/v1/characters/{hero.pk}", headers=headers).json()
    assert (seen["origin"], seen["notes"]) == ("The fens", None)


def test_a_foes_identity_is_the_guides(guide, player, hero, ambush):
    guide.send("character-notes", ambush.foe, background="The lost heir")
    lifecycle.begin(guide.member, ambush.pk)
    assert "lost heir" in text(guide.see("sheet", ambush.foe))
    assert player.see("sheet", ambush.foe).status_code == 404
    assert "lost heir" not in text(player.see("sheet", hero))


def test_the_builder_takes_identity_with_the_campaigns_fields(player, add, luck):
    add("text", "Oath"), add("skill", "Sailing")
    typed = {"name": "Wren", "look": "Tall", "text-oath": "Never", "skill-sailing": 2, "counter-luck": 5}
    url = player.url("new-hero") + "?from=warden"
    player.post(url, form_with(player.get(url), "name") | typed | {"techniques": []})
    made = player.member.heroes.get()
    assert (made.calling, made.look, made.texts) == ("Gate warden", "Tall", {"oath": "Never"})
    assert (made.skills["sailing"], made.counters["luck"]["maximum"]) == (2, 5)


def test_the_editor_saves_skills_with_the_build(player, hero, add):
    add("skill", "Sailing")
    form = form_with(player.see("edit-character", hero), "name")
    player.send("edit-character", hero, **form | {"skill-sailing": 3, "will": 5})
    assert (row(hero).skills["sailing"], row(hero).will) == (3, 5)
    assert "Sailing 0 → 3" in text(player.see("character-changes", hero))


def test_a_duplicate_keeps_its_identity(player, hero):
    player.send("character-notes", hero, ideals="Mercy")
    player.send("keep-character", hero, do="duplicate")
    assert [each.ideals for each in player.member.heroes.all()] == ["Mercy", "Mercy"]


def test_a_retired_text_comes_back_with_its_value(guide, player, hero, add):
    oath = add("text", "Oath")
    player.send("character-notes", hero, **{"text-oath": "Never kneel"})
    guide.send("change-sheet-field", do="retire", field=oath.pk)
    player.send("character-notes", hero, look="Tall")
    assert "Never kneel" not in text(player.see("sheet", hero))
    guide.send("change-sheet-field", do="restore", field=oath.pk)
    assert "Never kneel" in text(player.see("sheet", hero))


def test_a_renamed_counter_keeps_its_value(guide, player, hero, luck):
    player.send("set-counter", hero, counter="luck", was=3, value=2)
    guide.send("change-sheet-field", do="save", field=luck.pk, name="Fate", maximum=3, refill="never")
    seen = text(player.see("sheet", hero))
    assert "Spend 1 Fate" in seen and "2<small>/3" in seen


def test_a_stale_tap_on_a_counter_is_refused(player, hero, luck):
    replies = [player.send("set-counter", hero, counter="luck", was=3, value=2) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [204, 409]


def test_a_repeated_move_moves_once(guide, add):
    _, second, third = (add("text", name) for name in "ABC")
    for _ in range(2):
        reply = guide.send("change-sheet-field", do="move", field=third.pk, before=second.pk)
    assert [field.name for field in SheetField.objects.all()] == ["A", "C", "B"]
    assert toast(reply) == "C comes before B."


@pytest.mark.parametrize(("name", "said"), [("luck", "already a field"), ("Athletics", "already use")])
def test_a_name_in_use_is_refused(guide, luck, name, said):
    assert said in text(guide.send("change-sheet-field", do="add", kind="skill", name=name))
    assert SheetField.objects.count() == 1
