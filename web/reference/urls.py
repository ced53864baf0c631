from django.urls import path

from web.reference import house, reading

urlpatterns = [
    path("reference/", reading.read_reference, name="reference"),
    path("house-rules/", house.edit_house_rules, name="house-rules"),
]
