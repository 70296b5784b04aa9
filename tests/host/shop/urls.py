from django.contrib import admin
from django.urls import include, path

admin.site.site_header = "The shop"

urlpatterns = [
    path("back-office/", admin.site.urls),
    path("internal/jobs/", include("trax.api.urls")),
]
