"""API keys. A key acts as its user, so only a superuser makes or revokes one."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.actors import Actor
from operations.filters import NameFilter
from operations.listings import Listing
from trax.api_keys import create_api_key, revoke_api_key
from trax.console.base import cells
from trax.console.base.list_pages import ListPages
from trax.console.base.menu import Place, Section
from trax.console.base.pages import View, render
from trax.console.base.requests import Form, actor_of, console_action
from trax.models import ApiKey


class KeyForm(Form):
    name = forms.CharField(help_text="The audit log shows it, so no later key can share it.")
    user = forms.CharField(label="Username", help_text="The key has this user's permissions.")

    def clean_user(self) -> Any:
        """Look the user up by name, since a host project may have too many users for a menu."""
        model = get_user_model()
        named = {model.USERNAME_FIELD: self.cleaned_data["user"]}
        if user := model._default_manager.filter(**named).first():
            return user
        raise forms.ValidationError("There is no such user.")


class KeyPages(ListPages):
    place = Place(Section.SYSTEM, 4, "API keys")
    listing = Listing("keys", ApiKey, NameFilter)
    search_by = "name_contains"
    list_display = ("name", "status", "user", "created_at", "last_used_at")
    row_buttons = ("revoke",)
    list_template = "keys/list"
    row_template = "keys/key"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return super().fetch(rows.select_related("user"), actor)

    @admin.display(description="state")
    def status(self, api_key: ApiKey) -> str:
        return cells.badge(api_key.state)

    def row_context(self, row: ApiKey, actor: Actor) -> dict[str, Any]:
        return {"state": self.status(row)}

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {"add": ("add/", self.create_view)}

    def create_view(self, request: HttpRequest) -> HttpResponse:
        form = KeyForm(request.POST or None, initial={"user": request.user.get_username()})
        if not form.is_bound:
            actor_of(request).require_superuser()
        else:
            with console_action(request, "apikey create", form) as record:
                actor_of(request).require_superuser()
                values = form.read()
                api_key = create_api_key(values["name"], values["user"])
                record.details = {"key": values["name"], "user": values["user"].get_username()}
                # No redirect: a message would put the key in a cookie or the session.
                return render(request, self, "keys/created", title=values["name"], key=api_key)
        return render(request, self, "keys/form", title="Create an API key", form=form)

    def revoke_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        with console_action(request, "apikey revoke") as record:
            actor_of(request).require_superuser()
            api_key = self.find(request, object_id)
            record.details = {"key": api_key.name}
            revoke_api_key(api_key.name)
            messages.success(request, f"Revoked {api_key}.")
        return redirect(cells.page_url(ApiKey, "change", object_id))
