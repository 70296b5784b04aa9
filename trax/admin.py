"""The console's pages that span several apps."""

from django.contrib import admin

from manifests.models import Manifest
from operations.admin.pages import Pages
from runs.models import Run
from trax.console.imports import Import, ImportPages
from trax.console.keys import KeyPages
from trax.console.manifests import ManifestPages
from trax.console.overview import Overview, OverviewPages
from trax.console.runs import RunPages
from trax.models import ApiKey

admin.site.register(Overview, OverviewPages)
admin.site.register(Run, RunPages)
admin.site.register(Manifest, ManifestPages)
admin.site.register(Import, ImportPages)
admin.site.register(ApiKey, KeyPages)


def add_console_to(site: admin.AdminSite) -> None:
    """For a host project that mounts an admin site of its own in place of the default one."""
    for model, pages in admin.site._registry.items():
        if isinstance(pages, Pages):
            site.register(model, type(pages))
