import pytest

from encounters import lifecycle, write
from encounters.models import Encounter
from rules.commands.rulings import Adjust, Change, Harm
from rules.commands.sheet import EditSheet
from sheets.models import Character
from tests.web.visitor import text
from web.prepare.logs import escape


@pytest.mark.parametrize("page", ["encounter-log", "download-log"])
def test_a_players_log_has_no_secrets(guide, player, hero, ambush, page):
    member, bestiary = guide.member, {row.name: row.pk for row in Character.objects.filter(campaign=None)}
    lifecycle.add_foes(member, ambush.pk, bestiary["Moor hound"], 1, secrecy="hidden")
    lifecycle.add_foes(member, ambush.pk, bestiary["Ditch slinger"], 1, secrecy="disguised", alias="Monk")
    lifecycle.add_foes(member, ambush.pk, bestiary["Bilge rat"], 1)
    write.undo(member, ambush.pk, None)
    lifecycle.begin(member, ambush.pk)
    write.submit(member, ambush.pk, Adjust(str(ambush.foe.pk), (Change("spirit", 0),)))
    write.submit(member, ambush.pk, Harm((str(hero.pk),), 1))
    write.undo(member, ambush.pk, None)
    lifecycle.end(member, ambush.pk)

    whole, theirs = text(guide.see(page, ambush)), text(player.see(page, ambush))
    for secret in ("Moor hound", "Ditch slinger", "→ 0"):
        assert secret in whole and secret not in theirs
    assert "Monk" in theirs and "Round 1" in theirs and "undone" in theirs.lower()
    assert "Bilge rat" not in theirs and "bridge is cut" not in theirs
    assert player.url("recap", ambush) in text(player.see("party"))
    assert player.url("encounter-log", ambush) in text(player.see("recap", ambush))


def test_names_stay_text_in_markdown_and_in_the_file_name(guide, hero, ambush):
    write.submit_for(guide.member, hero.pk, EditSheet(str(hero.pk), name="[x](y) <b>*K*"))
    Encounter.objects.filter(pk=ambush.pk).update(name='../"Fjörd"; #1')
    lifecycle.begin(guide.member, ambush.pk)
    reply = guide.see("download-log", ambush)
    assert reply["Content-Disposition"] == "attachment; filename*=utf-8''fj%C3%B6rd-1.md"
    assert r"- \[x\](y) \<b\>\*K\*" in reply.content.decode()
    assert b"<b>*K*" not in guide.see("encounter-log", ambush).content


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("1. First", r"1\. First"),
        ("- dash\n# head", r"\- dash \# head"),
        ("http://www.example.org", r"http\://www\.example.org"),
        ("a &amp; `b` | ~c~", r"a \&amp; \`b\` \| \~c\~"),
        ("Brace d8: 6 − 2 = 4.", "Brace d8: 6 − 2 = 4."),
    ],
)
def test_escape(typed, written):
    assert escape(typed) == written
