from django.urls import path

from web.transfer import views

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import-campaign"),
    path("c/<int:campaign_id>/export/", views.export_campaign, name="export-campaign"),
    path("c/<int:campaign_id>/characters/import/", views.import_character, name="import-character"),
    path(
        "c/<int:campaign_id>/characters/<int:character_id>/export/",
        views.export_character,
        name="export-character",
    ),
]
