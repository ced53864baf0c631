from django.contrib import admin
from django.urls import include, path

from config import views

urlpatterns = [
    path("healthz", views.check_health, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("web.urls")),
]

handler400 = views.bad_request
handler500 = views.server_error
