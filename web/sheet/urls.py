"""The routes under /c/<campaign_id>/ for the sheet."""

from django.urls import path

from web.sheet import counters, views

urlpatterns = [
    path("sheet/<int:character_id>/", views.show_sheet, name="sheet"),
    path("sheet/<int:character_id>/counter/", counters.set_counter, name="set-counter"),
]
