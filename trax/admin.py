"""Registers the console's pages with the admin."""

from django.contrib import admin

from trax.console.base.pages import Pages
from trax.console.pages import (
    audit,
    causes,
    dead_letters,
    groups,
    hosts,
    imports,
    keys,
    manifests,
    operations,
    overview,
    queue,
    quota,
    runs,
    trains,
)

admin.site.register(overview.Overview, overview.OverviewPages)
admin.site.register(causes.Causes, causes.CausePages)
admin.site.register(imports.Import, imports.ImportPages)
for list_pages in (
    audit.AuditPages,
    dead_letters.DeadLetterPages,
    groups.GroupPages,
    hosts.HostPages,
    keys.KeyPages,
    manifests.ManifestPages,
    operations.OperationPages,
    queue.QueuePages,
    quota.QuotaPages,
    runs.RunPages,
    trains.TrainPages,
):
    admin.site.register(list_pages.listing.model, list_pages)


def add_console_to(site: admin.AdminSite) -> None:
    """For a host project that mounts an admin site of its own in place of the default one."""
    for model, pages in admin.site._registry.items():
        if isinstance(pages, Pages):
            site.register(model, type(pages))
