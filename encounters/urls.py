from django.urls import include, path

from encounters.views.screens import show_table

urlpatterns = [
    path("c/<int:campaign_id>/", include("encounters.views.urls")),
    path("c/<int:campaign_id>/", include("encounters.maps.urls")),
    path("tv/<slug:token>/", show_table, name="table-view"),
    path("c/<int:campaign_id>/", include("encounters.prep.urls")),
    path("c/<int:campaign_id>/", include("encounters.reference.urls")),
    path("c/<int:campaign_id>/encounters/<int:encounter_id>/forecast/", include("encounters.forecast.urls")),
    path("", include("encounters.transfer.urls")),
    path("api/", include("encounters.api.urls")),
]
