"""The routes under /c/<campaign_id>/ for maps."""

from django.urls import path

from web.maps import changes, panel, views
from web.verbs import ByField, ByVerb

change_scene = ByVerb(
    {
        "mode": changes.set_mode,
        "size": changes.resize,
        "paint": changes.paint,
        "name": changes.name_zone,
        "put": changes.put,
        "mark": ByField("clear", changes.clear_line, otherwise=changes.mark_line),
        "picture": ByField("clear", changes.clear_picture, otherwise=changes.set_picture),
    }
)

urlpatterns = [
    path("table/<int:encounter_id>/cell/", panel.show_cell, name="map-cell"),
    path("table/<int:encounter_id>/scene/", views.edit_scene, name="map-editor"),
    path("table/<int:encounter_id>/scene/<slug:verb>/", change_scene, name="change-scene"),
    path("maps/<slug:key>.webp", views.show_picture, name="map-picture"),
]
