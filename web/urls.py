from django.urls import include, path

from web.posts.views import show_tv_picture
from web.table_view.views import show_earlier, show_portrait, show_table

_in_campaign = [
    path("", include("web.play.urls")),
    path("", include("web.sheet.urls")),
    path("", include("web.dashboard.urls")),
    path("", include("web.maps.urls")),
    path("", include("web.characters.urls")),
    path("", include("web.belongings.urls")),
    path("", include("web.prepare.urls")),
    path("", include("web.recap.urls")),
    path("", include("web.posts.urls")),
    path("", include("web.reference.urls")),
    path("settings/packs/", include("web.packs.urls")),
    path("catalog/", include("web.catalog.urls")),
]
urlpatterns = [
    path("c/<int:campaign_id>/", include(_in_campaign)),
    path("tv/<slug:token>/", show_table, name="table-view"),
    path("tv/<slug:token>/log/", show_earlier, name="table-log"),
    path("tv/<slug:token>/portrait/<int:character_id>/", show_portrait, name="table-portrait"),
    path("tv/<slug:token>/handout/", show_tv_picture, name="table-handout"),
    path("", include("web.people.urls")),
    path("", include("web.transfer.urls")),
    path("api/", include("web.api.urls")),
]
