"""The routes under /c/<campaign_id>/ for maps."""

from django.urls import path

from web.maps import changes, masonry, panel, pointers, uploads, views
from web.verbs import ByField, ByVerb

change_scene = ByVerb(
    {
        "mode": changes.set_mode,
        "size": changes.resize,
        "paint": changes.paint,
        "name": changes.name_zone,
        "put": changes.put,
        "mark": ByField("clear", changes.clear_line, otherwise=changes.mark_line),
        "picture": ByField("clear", uploads.clear_picture, otherwise=uploads.set_picture),
        "grid": uploads.line_up,
        "reuse": uploads.reuse,
        "wall": masonry.draw_wall,
        "door": masonry.draw_door,
        "unwall": masonry.erase_lines,
        "set-door": masonry.set_door,
        "fog": masonry.set_fog,
        "sizes": masonry.set_sizes,
        "paint-fog": masonry.paint_fog,
    }
)

urlpatterns = [
    path("table/<int:encounter_id>/cell/", panel.show_cell, name="map-cell"),
    path("table/<int:encounter_id>/point/", pointers.point, name="map-point"),
    path("table/<int:encounter_id>/scene/", views.edit_scene, name="map-editor"),
    path("table/<int:encounter_id>/scene/<slug:verb>/", change_scene, name="change-scene"),
    path(
        "table/<int:encounter_id>/tiles/<slug:key>/<int:column>-<int:row>-<int:shown>.webp",
        views.show_tile,
        name="map-tile",
    ),
    path("maps/<slug:key>.webp", views.show_picture, name="map-picture"),
]
