from django.urls import path

from encounters.forecast import views

urlpatterns = [
    path("", views.show, name="forecast"),
    path("start/", views.start, name="start-forecast"),
    path("cancel/", views.cancel, name="cancel-forecast"),
]
