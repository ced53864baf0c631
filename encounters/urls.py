from django.urls import include, path

urlpatterns = [
    path("c/<int:campaign_id>/", include("encounters.prep.urls")),
]
