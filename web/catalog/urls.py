from django.urls import path, re_path

from web.catalog import views

KIND = "(?P<kind>armament|technique)s"

urlpatterns = [
    path("", views.browse, name="catalog"),
    path("techniques/", views.browse, {"kind": "technique"}, name="catalog-techniques"),
    re_path(rf"^{KIND}/new/$", views.add_entry, name="add-entry"),
    re_path(rf"^{KIND}/(?P<slug>[a-z0-9-]+)/edit/$", views.edit_entry, name="edit-entry"),
    re_path(rf"^{KIND}/(?P<slug>[a-z0-9-]+)/retire/$", views.retire_entry, name="retire-entry"),
]
