"""The base of every console page: its routes, its guards and its place in the menu."""

import logging
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

from django.apps.registry import Apps
from django.contrib import admin, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import Error
from django.db.models import Model
from django.db.transaction import non_atomic_requests
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.encoding import escape_uri_path

from operations.actors import permission
from trax.console.base.cells import list_url
from trax.console.base.closed_links import without_closed_links
from trax.console.base.menu import Place, menu
from trax.console.base.requests import actor_of, in_words
from trax.console.base.returning import BACK, button_page, local_url, with_back
from trax.console.base.sites import current_site, serving
from trax.core.db.savepoints import is_transient
from trax.core.errors import Refusal, Refused
from trax.core.logs import log_server_error
from trax.jobs.lookup import READ_JOB_PERMISSIONS

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin

logger = logging.getLogger("trax.console")

View = Callable[..., Any]

_SESSION_ENDED = "Your session had ended, so nothing was changed. Sign in, and try again."


class _Page(TemplateResponse):
    """Django renders a response after its view has returned, so it has to remember its site."""

    site: admin.AdminSite
    closed_lists: dict[str, str]  # see `without_closed_links`

    @property
    def rendered_content(self) -> str:
        with serving(self.site):
            return without_closed_links(super().rendered_content, self.closed_lists)

    def render(self) -> Any:
        """A template may query the database too. Django sends whatever this returns."""
        return _unless_unavailable(super().render)()


def render(
    request: HttpRequest, owner: ModelAdmin, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    site = current_site()
    request.current_app = site.name
    shared = {
        "opts": owner.opts,
        "menu": menu(request, site, owner.model),
        "is_nav_sidebar_enabled": False,  # the menu takes its place, and works on a phone
        "subtitle": None,
        "may_find_jobs": actor_of(request).can(*READ_JOB_PERMISSIONS),
    }
    context = site.each_context(request) | shared | context
    page = _Page(request, f"trax/{template}.html", context, status=status)
    page.site = site
    page.closed_lists = {
        list_url(each.model): each.why_closed
        for each in site._registry.values()
        if isinstance(each, Pages) and not each.has_view_permission(request)
    }
    return page


def explained(owner: ModelAdmin, view: View) -> View:
    """Answer a denial or a refusal with a page that says so."""

    @wraps(view)
    def explaining(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)  # type: ignore[no-any-return]
        except PermissionDenied as denied:
            status, why = HTTPStatus.FORBIDDEN, str(denied)
        except Refused as refused:
            # This comes from a read. Actions handle their own refusals in `console_action`.
            is_missing = refused.refusal == Refusal.NOT_FOUND
            status = HTTPStatus.NOT_FOUND if is_missing else HTTPStatus.BAD_REQUEST
            why = in_words(refused)
        return render(request, owner, "error", status, title=status.phrase.capitalize(), why=why)

    return explaining


def _returning(site: admin.AdminSite, view: View) -> View:
    """After a sign-in, lead to the page that had the button, since its POST cannot be repeated."""

    @wraps(view)
    def returning(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.method == "POST" and not site.has_permission(request):
            messages.warning(request, _SESSION_ENDED)
            login_url = reverse("admin:login", current_app=site.name)
            return redirect_to_login(button_page(request), login_url)
        response: HttpResponseBase = view(request, **arguments)
        if request.method == "GET" and response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            # Every URL that takes only a POST is beside the page of its row.
            row_page = urljoin(escape_uri_path(request.path), "../change/")
            return HttpResponseRedirect(
                local_url(request, "next") or with_back(row_page, local_url(request, BACK))
            )
        return response

    return returning


def placeholder(app_label: str, name: str) -> type[Model]:
    """The admin routes only models, so a page with no table of its own needs a stand-in."""
    # In a registry of its own it gets no table, migration or permission.
    options = {"apps": Apps(), "app_label": app_label, "verbose_name_plural": name.lower()}
    return type(name, (Model,), {"__module__": __name__, "Meta": type("Meta", (), options)})


def _unless_unavailable(view: View) -> View:
    """Answer an outage of the database in plain text, since a page needs it for the menu."""

    @wraps(view)
    def answering(*request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(*request, **arguments)  # type: ignore[no-any-return]
        except Error as error:
            if not is_transient(error):
                raise
            why = log_server_error(logger, error)
            return HttpResponse(why, "text/plain", HTTPStatus.SERVICE_UNAVAILABLE)

    return answering


class Pages(ModelAdmin):
    """A ModelAdmin with only the views in `routes`: no stock form, history or `delete_selected`."""

    place: Place
    view_permissions: tuple[str, ...] = ()  # to open it, in place of its own model's
    actions = None

    def routes(self) -> dict[str, tuple[str, View]]:
        """Each URL's name, with its pattern and view."""
        return {"changelist": ("", self.changelist_view)}

    def get_urls(self) -> list[URLPattern]:
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path(pattern, self.guarded(view), name=f"{prefix}_{name}")
            for name, (pattern, view) in self.routes().items()
        ]

    def guarded(self, view: View) -> View:
        # A transaction around the request would roll back the audit entry of a refusal, and on
        # SQLite would hold the write lock for a mere read.
        signed_in = self.admin_site.admin_view(explained(self, view))
        on_site = serving(self.admin_site)(_returning(self.admin_site, signed_in))
        return non_atomic_requests(login_not_required(_unless_unavailable(on_site)))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).can(*self.view_permissions or [permission("view", self.model)])

    def require_view(self, request: HttpRequest) -> None:
        if not self.has_view_permission(request):
            raise PermissionDenied(self.why_closed)

    @property
    def why_closed(self) -> str:
        return f"You may not view the {self.opts.verbose_name_plural}."

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": self.has_view_permission(request)}

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Only the admin's page for deleting a user asks this, and it must not be blocked.
        return True
