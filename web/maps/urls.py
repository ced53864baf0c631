"""The routes under /c/<campaign_id>/ for maps."""

from django.urls import path

from web.maps import panel, views

urlpatterns = [
    path("table/<int:encounter_id>/cell/", panel.show_cell, name="map-cell"),
    path("table/<int:encounter_id>/scene/", views.edit_scene, name="map-editor"),
    path("table/<int:encounter_id>/scene/<slug:change>/", views.change_scene, name="change-scene"),
    path("maps/<slug:key>.webp", views.show_picture, name="map-picture"),
]
