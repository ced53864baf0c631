from django.urls import path, re_path

from web.catalog import views
from web.verbs import ByField

KIND = "(?P<kind>armament|technique)s"

retire_entry = ByField("restore", views.restore_entry, otherwise=views.retire_entry)

urlpatterns = [
    path("", views.browse, name="catalog"),
    path("techniques/", views.browse, {"kind": "technique"}, name="catalog-techniques"),
    re_path(rf"^{KIND}/new/$", views.add_entry, name="add-entry"),
    re_path(rf"^{KIND}/(?P<slug>[a-z0-9-]+)/edit/$", views.edit_entry, name="edit-entry"),
    re_path(rf"^{KIND}/(?P<slug>[a-z0-9-]+)/retire/$", retire_entry, name="retire-entry"),
]
