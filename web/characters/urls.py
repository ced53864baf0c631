from django.urls import include, path

from web.characters import advances, archive, bestiary, editor, heroes, notes, party

of_character = [
    path("edit/", editor.edit_character, name="edit-character"),
    path("gear/", editor.change_gear, name="change-gear"),
    path("print/", editor.print_character, name="print-character"),
    path("notes/", notes.edit_notes, name="character-notes"),
    path("portrait/", notes.show_portrait, name="portrait"),
    path("changes/", advances.list_advances, name="character-changes"),
    path("claim/", heroes.claim_hero, name="claim-hero"),
    path("keep/", archive.keep_character, name="keep-character"),
]

urlpatterns = [
    path("", heroes.enter_campaign, name="campaign"),
    path("heroes/", heroes.choose_hero, name="choose-hero"),
    path("heroes/new/", heroes.build_hero, name="new-hero"),
    path("party/", party.show_party, name="party"),
    path("party/call/", party.call_party, name="call-party"),
    path("bestiary/", bestiary.list_bestiary, name="bestiary"),
    path("bestiary/new/", heroes.build_foe, name="new-foe"),
    path("characters/<int:character_id>/", include(of_character)),
]
