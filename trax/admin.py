"""Registers the console's pages with the admin."""

from django.contrib import admin

from trax.console.pages import (
    audit,
    causes,
    dead_letters,
    groups,
    hosts,
    imports,
    job_list,
    job_page,
    jobs,
    keys,
    manifests,
    operations,
    overview,
    queue,
    quota,
    runs,
    trains,
)


def add_console_to(site: admin.AdminSite) -> None:
    """Register the console's pages on another admin site.

    The pages are on Django's default site already. Call this once, before you read `site.urls`, if
    your project mounts a site of its own, instead or as well:

        site = MyAdminSite()
        add_console_to(site)
        urlpatterns = [path("admin/", site.urls)]

    Raises:
        AlreadyRegistered: One of Trax's models is already registered on `site`.
    """
    site.register(overview.Overview, overview.OverviewPages)
    site.register(causes.Causes, causes.CausePages)
    site.register(job_page.Jobs, jobs.FindPages)
    site.register(imports.Import, imports.ImportPages)
    for list_pages in (
        audit.AuditPages,
        dead_letters.DeadLetterPages,
        groups.GroupPages,
        hosts.HostPages,
        job_list.JobListPages,
        keys.KeyPages,
        manifests.ManifestPages,
        operations.OperationPages,
        queue.QueuePages,
        quota.QuotaPages,
        runs.RunPages,
        trains.TrainPages,
    ):
        site.register(list_pages.listing.model, list_pages)


add_console_to(admin.site)
