"""The routes under /c/<campaign_id>/ for items, coin and the stash."""

from django.urls import path

from web.access import member_of
from web.belongings import editor, stash
from web.verbs import ByVerb, unknown_verb

change_belongings = ByVerb(
    {
        "add": editor.add,
        "count": editor.count,
        "remove": editor.remove,
        "put-on": editor.put_on,
        "take-off": editor.take_off,
        "gain": editor.gain,
        "spend": editor.spend,
    },
    otherwise=editor.show,
)
change_stash = ByVerb(
    {"take": stash.take, "add": stash.add_item, "coin": stash.add_coin}, otherwise=unknown_verb(member_of)
)

urlpatterns = [
    path("characters/<int:character_id>/belongings/", change_belongings, name="belongings"),
    path("items/search/", editor.search_items, name="search-items"),
    path("party/stash/", change_stash, name="change-stash"),
]
