import json

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from encounters import write as play
from encounters.transfer import exporting
from encounters.transfer.campaigns import import_campaign
from encounters.transfer.reading import Unreadable
from encounters.visibility import look
from encounters.visibility.posts import readable_by
from rules.commands.sheet import Learn
from sheets.models import Post
from tests.factories import TechniqueFactory
from tests.web.api.conftest import Bot
from tests.web.site.world import picture
from tests.web.visitor import form_with, text, toast

DAY = "2026-03-01"


def test_a_shared_entry_is_read_as_markdown(player, teammate):
    player.send("write-entry", text="**Rain** <b>", date=DAY)
    assert "<strong>Rain</strong> &lt;b&gt;" in teammate.see("journal").text


def test_a_private_entry_is_kept_even_from_the_guide(guide, player, write):
    post = write(player, "Zzyzx")
    assert "Zzyzx" in player.see("journal").text
    seen = guide.see("journal").text, guide.see("export-campaign").text, str(Bot(guide.member).get("journal"))
    assert not any("Zzyzx" in each for each in seen)
    assert guide.see("edit-post", post).status_code == 404


def test_search_ignores_accents(player, write):
    write(player, "The Épée"), write(player, "A barrel")
    found = text(player.see("journal", q="epee"))
    assert "The Épée" in found and "barrel" not in found


def test_a_form_sent_twice_writes_once(player):
    form = form_with(player.see("write-entry"), "text") | {"text": "Rain"}
    player.send("write-entry", **form), player.send("write-entry", **form)
    assert Post.objects.count() == 1


def test_edits_to_different_fields_both_land(guide, player, write):
    post = write(player, "Rain", shared=True)
    mine, theirs = (form_with(each.see("edit-post", post), "text") for each in (player, guide))
    guide.send("edit-post", post, **theirs | {"title": "Dusk"})
    player.send("edit-post", post, **mine | {"text": "Snow"})
    assert Post.objects.values_list("title", "text", "shared").get() == ("Dusk", "Snow", True)


def test_a_clash_keeps_both_texts(guide, player, write):
    post = write(player, "Rain", shared=True)
    mine, theirs = (form_with(each.see("edit-post", post), "text") for each in (player, guide))
    guide.send("edit-post", post, **theirs | {"text": "Hail"})
    reply = player.send("edit-post", post, **mine | {"text": "Snow"})
    assert (form_with(reply, "text")["text"], Post.objects.get().text) == ("Snow", "Hail")


def test_typing_outlives_a_deleted_entry(guide, player, write):
    post = write(player, "Rain", shared=True)
    guide.send("delete-post", post)
    assert form_with(player.send("edit-post", post, text="Snow", date=DAY), "text")["text"] == "Snow"


def test_a_full_journal_says_so(player, write, monkeypatch):
    monkeypatch.setattr("encounters.posts.MAX_POSTS", 1)
    write(player, "Rain")
    assert "at most 1 entries" in player.send("write-entry", text="Snow", date=DAY).text


def test_a_handout_reaches_only_its_readers(guide, player, teammate, hero, archer):
    upload = SimpleUploadedFile("a.png", picture())
    guide.send("write-handout", text="Zzyzx", date=DAY, picture=upload, to=[player.member.pk])
    post = Post.objects.get()
    assert "Zzyzx" in player.see("sheet", hero).text
    assert player.see("post-picture", post)["Content-Type"] == "image/webp"
    assert "Zzyzx" not in teammate.see("sheet", hero).text + teammate.see("journal").text
    assert teammate.see("post-picture", post).status_code == 404


def test_a_bad_picture_keeps_the_note(guide):
    reply = guide.send("write-handout", text="Wanted", date=DAY, picture=SimpleUploadedFile("a.png", b"no"))
    assert "or it is damaged" in reply.text and form_with(reply, "text")["text"] == "Wanted"


def test_a_handout_that_is_put_away_stays_in_the_journal(guide, player, hero, write):
    player.send("put-away", write(guide, "Wanted", "handout", shared=True))
    assert "Wanted" not in player.see("sheet", hero).text
    assert "Wanted" in player.see("journal").text


def test_unticking_a_player_takes_a_handout_back(guide, player, hero, write):
    post = write(guide, "Wanted", "handout", readers=[player.member.pk])
    guide.send("edit-post", post, **form_with(guide.see("edit-post", post), "text") | {"to": []})
    assert "Wanted" not in player.see("sheet", hero).text + player.see("journal").text


def test_the_tv_has_a_picture_only_while_it_is_shown(guide, client, campaign, write):
    write(guide, "Wanted", "handout", pictured=True, on_tv=True)
    address = reverse("table-handout", args=[campaign.table_token])
    assert client.get(address).status_code == 200
    guide.send("clear-tv")
    assert client.get(address).status_code == 404


def test_a_deleted_handout_takes_its_picture(guide, write, django_capture_on_commit_callbacks):
    post = write(guide, "", "handout", pictured=True)
    with django_capture_on_commit_callbacks(execute=True):
        guide.send("delete-post", post)
    assert default_storage.listdir("handouts") == ([], [])


def test_a_private_line_rises_for_the_guide_alone(guide, player, teammate):
    player.send("write-line", text="Zzyzx")
    assert "Zzyzx" in guide.see("dashboard").text
    assert "Zzyzx" not in teammate.see("journal").text


@pytest.mark.parametrize("zipped", [False, True])
def test_an_import_gives_each_post_the_same_readers(guide, player, teammate, write, monkeypatch, zipped):
    write(guide, "Plot"), write(player, "Rain", shared=True), write(player, "Psst", "line")
    write(guide, "Letter", "handout", pictured=True, readers=[teammate.member.pk])
    monkeypatch.setattr(exporting, "excess", lambda content: zipped)
    copy, _ = import_campaign(guide.member.user, exporting.campaign_file(guide.member))
    read = {seat.name: {post.text for post in readable_by(seat)} for seat in copy.members.all()}
    assert read == {
        "Gale": {"Plot", "Rain", "Psst", "Letter"},
        "Pia": {"Rain", "Psst"},
        "Tam": {"Rain", "Letter"},
    }
    assert default_storage.open(copy.posts.get(kind="handout").picture).read() == picture("WEBP")


@pytest.mark.parametrize(
    "fault", [{"picture": 3}, {"author": 999}, {"title": "a\nb"}, {"text": "x" * 20_001}]
)
def test_a_bad_post_in_a_file_is_refused(guide, write, fault):
    write(guide, "Plot")
    document = json.loads(exporting.campaign_file(guide.member))
    document["posts"][0] |= fault
    with pytest.raises(Unreadable, match="Journal’s entry"):
        import_campaign(guide.member.user, json.dumps(document).encode())


@pytest.mark.parametrize("who", ["guide", "player"])
def test_a_keepsake_has_no_guide_only_text(request, who, guide, campaign, hero, write):
    curse = TechniqueFactory(campaign=campaign, text="Zzyzx", roll="attack", edge=1, guide_only=True)
    play.submit(guide.member, look(campaign.pk).camp.encounter, Learn(str(hero.pk), curse.to_rules(), 1))
    write(guide, "Zzyzx"), write(guide, "Zzyzx", "handout"), write(guide, "Rain fell", shared=True)
    page = request.getfixturevalue(who).see("keepsake", hero).text
    assert "Rain fell" in page and "Zzyzx" not in page


def call(bot, path, **body):
    body = {"command_id": str(next(bot.ids)), **body}
    return bot.client.post(f"/api/v1/journal/{path}", body, content_type="application/json")


def test_a_bot_shows_a_note_to_one_player(guide, player, teammate):
    call(Bot(guide.member), "write", kind="handout", text="A\nB", date=DAY, readers=[player.member.pk])
    assert [post["text"] for post in Bot(player.member).get("journal")["posts"]] == ["A\nB"]
    assert Bot(teammate.member).get("journal")["total"] == 0


def test_a_bots_stale_edit_is_refused(player, write):
    bot, post = Bot(player.member), write(player, "Rain")
    assert call(bot, f"{post}/edit", text="Snow", was="Rain").json()["text"] == "Snow"
    assert call(bot, f"{post}/edit", text="Hail", was="Rain").status_code == 409


def test_a_bot_fetches_a_handouts_picture(guide, player, write):
    write(guide, "", "handout", pictured=True, shared=True)
    bot = Bot(player.member)
    assert bot.client.get(bot.get("journal")["posts"][0]["picture"]).content == picture("WEBP")


def test_a_handout_for_nobody_says_that_it_is_not_shown(guide):
    assert "No player sees it" in toast(guide.send("write-handout", text="Wanted", date=DAY))
