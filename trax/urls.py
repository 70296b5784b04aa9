"""Trax on its own. A host project keeps its own admin site, name and landing page."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from trax.accounts.admin import change_own_password
from trax.api.v1.endpoints import no_such_route
from trax.console.pages.overview import Overview, OverviewPages

admin.site.site_header = admin.site.site_title = "Trax"
admin.site.site_url = None
overview = OverviewPages(Overview, admin.site)


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("trax/icon.svg"))


urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("favicon.ico", favicon),
    path("admin/", overview.guarded(overview.landing_view)),
    path("admin/password_change/", admin.site.admin_view(change_own_password)),
    path("admin/", admin.site.urls),
    path("", include("trax.api.urls")),
    re_path("^v1/", no_such_route),
]
