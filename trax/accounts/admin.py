"""Django's pages for users and groups, with each change in the audit log."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group, User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern

from operations.audit import audited
from trax.accounts.changes import Account, Snapshot, record, record_new_password
from trax.console.base.requests import actor_of
from trax.console.base.targets import target_of

if TYPE_CHECKING:
    from trax.console.base.pages import ModelAdmin as _Base

    _UserAdmin = stock.UserAdmin[User]
else:
    _Base, _UserAdmin = object, stock.UserAdmin

_BEFORE = "trax_account_before"


class _Audited(_Base):
    noun: str

    def get_urls(self) -> list[URLPattern]:
        patterns = super().get_urls()
        for pattern in patterns:
            pattern.callback = self._auditing_denials(pattern.callback)
        return patterns

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = f"{self.noun.capitalize()}s"  # as in the menu
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        account = super().get_object(request, object_id, from_field)
        if account and request.method == "POST":  # a form is about to change it in place
            vars(request).setdefault(_BEFORE, Snapshot.of(account))
        return account

    def log_addition(self, request: HttpRequest, obj: Account, message: Any) -> Any:
        self._record(request, "add", obj, Snapshot())
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Account, message: Any) -> Any:
        self._record(request, "edit", obj, vars(request)[_BEFORE])
        return super().log_change(request, obj, message)

    def delete_model(self, request: HttpRequest, obj: Account) -> None:
        self._record(request, "delete", obj)  # first, since a user may delete themselves
        super().delete_model(request, obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for account in queryset:
            self._record(request, "delete", account)
        super().delete_queryset(request, queryset)

    def _record(
        self, request: HttpRequest, verb: str, account: Account, before: Snapshot | None = None
    ) -> None:
        record(actor_of(request), f"console {self.noun} {verb}", account, before)

    def _auditing_denials(self, view: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(view)
        def auditing(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            try:
                return view(request, *args, **kwargs)
            except PermissionDenied:
                if request.method != "POST":
                    raise
                target = target_of(request)
                with audited(actor_of(request), f"console {self.noun} change", target=target):
                    raise

        return auditing


class UserAdmin(_Audited, _UserAdmin):
    noun = "user"


class GroupAdmin(_Audited, stock.GroupAdmin):
    noun = "user group"  # a plain group is one of manifests


def change_own_password(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    response = admin.site.password_change(request)
    if isinstance(response, HttpResponseRedirect):  # anything else is the form again
        record_new_password(actor_of(request), "console password change", user)
    return response


admin.site.unregister([User, Group])
admin.site.register(User, UserAdmin)
admin.site.register(Group, GroupAdmin)
