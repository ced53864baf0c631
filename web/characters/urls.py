from django.urls import include, path

from web.access import member_of
from web.characters import (
    advancement,
    advances,
    archive,
    bestiary,
    campaign_fields,
    editor,
    gear,
    heroes,
    notes,
    party,
)
from web.verbs import ByField, ByVerb, unknown_verb

change_gear = ByVerb(
    {
        "acquire": gear.acquire,
        "ammo": gear.set_ammo,
        "wield": gear.wield,
        "stow": gear.stow,
        "discard": gear.discard,
        "learn": gear.learn,
        "rank": gear.set_rank,
        "forget": gear.forget,
    },
    otherwise=gear.search,
)
edit_notes = ByVerb(
    {"upload": notes.upload_portrait, "remove": notes.remove_portrait}, otherwise=notes.edit_notes
)
keep_character = ByVerb(
    {"duplicate": archive.duplicate, "archive": archive.archive, "restore": archive.restore},
    otherwise=unknown_verb(member_of),
)
call_party = ByVerb(
    {
        "rest-all": party.rest_all,
        "rest": party.rest,
        "downtime": party.give_downtime,
        "award": party.award,
        "undo": party.undo,
        "redo": party.redo,
    }
)
answer_request = ByVerb(
    {"approve": advancement.approve, "decline": advancement.decline, "withdraw": advancement.withdraw},
    otherwise=unknown_verb(member_of),
)
change_sheet_field = ByVerb(
    {
        "add": campaign_fields.add,
        "save": campaign_fields.save,
        "move": campaign_fields.move,
        "retire": campaign_fields.retire,
        "restore": campaign_fields.restore,
    }
)
edit_character = ByField("preview", editor.preview_character, otherwise=editor.edit_character)
build_hero = ByField("preview", heroes.preview_hero, otherwise=heroes.build_hero)
build_foe = ByField("preview", heroes.preview_foe, otherwise=heroes.build_foe)

of_character = [
    path("edit/", edit_character, name="edit-character"),
    path("gear/", change_gear, name="change-gear"),
    path("print/", editor.print_character, name="print-character"),
    path("notes/", edit_notes, name="character-notes"),
    path("portrait/", notes.show_portrait, name="portrait"),
    path("changes/", advances.list_advances, name="character-changes"),
    path("request/", answer_request, name="answer-request"),
    path("claim/", heroes.claim_hero, name="claim-hero"),
    path("keep/", keep_character, name="keep-character"),
]

urlpatterns = [
    path("", heroes.enter_campaign, name="campaign"),
    path("heroes/", heroes.choose_hero, name="choose-hero"),
    path("heroes/new/", build_hero, name="new-hero"),
    path("party/", party.show_party, name="party"),
    path("party/call/", call_party, name="call-party"),
    path("settings/sheet/", campaign_fields.list_fields, name="sheet-fields"),
    path("settings/sheet/change/", change_sheet_field, name="change-sheet-field"),
    path("settings/prices/", advancement.edit_prices, name="prices"),
    path("bestiary/", bestiary.list_bestiary, name="bestiary"),
    path("bestiary/new/", build_foe, name="new-foe"),
    path("characters/<int:character_id>/", include(of_character)),
]
