"""The routes under /c/<campaign_id>/ for the sheet."""

from django.urls import path

from web.sheet import views

urlpatterns = [
    path("sheet/<int:character_id>/", views.show_sheet, name="sheet"),
]
