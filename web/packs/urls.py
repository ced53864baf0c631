from django.urls import path

from web.packs import views

urlpatterns = [
    path("", views.list_packs, name="packs"),
    path("add/", views.add_pack, name="add-pack"),
    path("export/", views.export_pack, name="export-pack"),
    path("builds/remove/", views.remove_build, name="remove-build"),
]
