from django.urls import path, re_path

from sheets.catalog.editor.forms import REDRAW
from web.catalog import views
from web.verbs import ByField

KIND = "(?P<kind>armament|technique|condition|item)s"

add_entry = ByField(REDRAW, views.redraw_entry, otherwise=views.add_entry)
edit_entry = ByField(REDRAW, views.redraw_entry, otherwise=views.edit_entry)
retire_entry = ByField("restore", views.restore_entry, otherwise=views.retire_entry)

urlpatterns = [
    path("", views.browse, name="catalog"),
    path("techniques/", views.browse, {"kind": "technique"}, name="catalog-techniques"),
    path("conditions/", views.browse, {"kind": "condition"}, name="catalog-conditions"),
    path("items/", views.browse, {"kind": "item"}, name="catalog-items"),
    re_path(rf"^{KIND}/new/$", add_entry, name="add-entry"),
    re_path(rf"^{KIND}/(?P<slug>[a-z0-9-]+)/edit/$", edit_entry, name="edit-entry"),
    re_path(rf"^{KIND}/(?P<slug>[a-z0-9-]+)/retire/$", retire_entry, name="retire-entry"),
]
