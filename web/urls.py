from django.urls import include, path

from web.table_view.views import show_table

_in_campaign = [
    path("", include("web.play.urls")),
    path("", include("web.sheet.urls")),
    path("", include("web.dashboard.urls")),
    path("", include("web.maps.urls")),
    path("", include("web.characters.urls")),
    path("", include("web.prepare.urls")),
    path("", include("web.reference.urls")),
    path("catalog/", include("web.catalog.urls")),
]
urlpatterns = [
    path("c/<int:campaign_id>/", include(_in_campaign)),
    path("tv/<slug:token>/", show_table, name="table-view"),
    path("", include("web.people.urls")),
    path("", include("web.transfer.urls")),
    path("api/", include("web.api.urls")),
]
