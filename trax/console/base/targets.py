"""What a request to the admin is about, for the audit entry of one that fails."""

from typing import Any

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.sites import all_sites
from django.http import HttpRequest

from operations.audit import target_in
from operations.bulk.kinds import kinds
from trax.core.text import is_storable

_NAMES = ("name", "external_id", "username")


def model_admin_serving(request: HttpRequest) -> Any:
    """The admin starts the name of each URL with its model's app and name."""
    match: Any = request.resolver_match
    by_prefix = {
        f"{model._meta.app_label}_{model._meta.model_name}_": model_admin
        for site in all_sites
        if site.name == match.namespaces[-1]
        for model, model_admin in site._registry.items()
    }
    fitting = [prefix for prefix in by_prefix if (match.url_name or "").startswith(prefix)]
    return by_prefix[max(fitting, key=len)] if fitting else None


def kind_of(request: HttpRequest) -> str:
    """The name of the kind whose button was pressed, or ""."""
    action = _url_arguments(request).get("action") or request.POST.get("action")
    return next((name for name in kinds if name.lower() == action), "")


def target_of(request: HttpRequest) -> str:
    """The row in the URL, or else the list, with the rows that were ticked or the one to add."""
    if (owner := model_admin_serving(request)) is None:
        return ""
    in_url = _url_arguments(request)
    if row_id := str(in_url.get("object_id") or in_url.get("pk") or in_url.get("id") or ""):
        return f"{owner.opts.verbose_name} {row_id}{_name(owner, request, row_id)}"
    posted = request.POST
    chosen: dict[str, Any] = {
        "ids": posted.get("select_across") != "1" and posted.getlist(ACTION_CHECKBOX_NAME),
        "external_id": posted.get("ref"),
        "train": posted.get("train"),
        "name": posted.get("name") or posted.get("username"),
    }
    return ": ".join(filter(None, (str(owner.opts.verbose_name_plural), target_in(chosen))))


def _url_arguments(request: HttpRequest) -> dict[str, Any]:
    return request.resolver_match.kwargs if request.resolver_match else {}


def _name(owner: Any, request: HttpRequest, row_id: str) -> str:
    """Users read their own entries, so only a row that this user may view is named."""
    field = next((name for name in _NAMES if hasattr(owner.model, name)), None)
    if not (field and is_storable(row_id) and owner.has_view_permission(request)):
        return ""
    name = getattr(owner.get_object(request, row_id), field, None)
    return f" “{name}”" if name else ""
