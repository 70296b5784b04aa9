"""Keeps a page's links on the admin site that serves it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.contrib import admin
from django.contrib.admin.sites import all_sites
from django.db.models import Model
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse

from operations.models import BulkOperation

# Table cells and template filters make links too, and they are given no request.
_serving: ContextVar[admin.AdminSite] = ContextVar("admin_site")


def current_site() -> admin.AdminSite:
    return _serving.get(admin.site)


def site_of(request: HttpRequest) -> admin.AdminSite:
    """Return the site that serves one of the admin's own pages."""
    name = getattr(request, "current_app", None)
    return next((site for site in all_sites if site.name == name), admin.site)


def model_admin_of(model: type[Model]) -> object | None:
    site = current_site()
    return site.get_model_admin(model) if site.is_registered(model) else None


def site_with_console() -> admin.AdminSite | None:
    """Return a site that has the console's pages and is in the URLconf, if there is one."""
    for site in sorted(all_sites, key=lambda each: (each.name != "admin", each.name)):
        with suppress(NoReverseMatch):
            reverse(f"{site.name}:operations_bulkoperation_changelist")
            if site.is_registered(BulkOperation):
                return site
    return None


@contextmanager
def serving(site: admin.AdminSite) -> Iterator[None]:
    """Make links lead to this site. If it lacks the console, they lead to one that has it."""
    if not site.is_registered(BulkOperation):
        site = site_with_console() or site
    token = _serving.set(site)
    try:
        yield
    finally:
        _serving.reset(token)
