"""The processes that run trains."""

from typing import Annotated, Any

from django.contrib import admin
from django.db.models import QuerySet

from manifests.access import hidden_trains
from operations.actors import Actor
from operations.filters import NameFilter, Where
from operations.listings import Listing
from runs.hosts import with_load
from runs.models import Host, Run, RunState
from trax.console.base import cells
from trax.console.base.list_pages import ListPages
from trax.console.base.menu import Place, Section


class HostFilter(NameFilter):
    is_online: Annotated[bool | None, Where("is_online", "online is {}")] = None


class HostPages(ListPages):
    place = Place(Section.SYSTEM, 1, "Hosts")
    listing = Listing("hosts", Host, HostFilter)
    sort_by = "started_at"
    search_by = "name_contains"
    list_display = ("name", "state", "load", "slots", "version", "started_at", "heartbeat_at")
    figures = ("load", "slots")
    row_template = "runs/host"

    def visible(self, actor: Actor) -> QuerySet[Host]:
        return Host.objects.with_presence()

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return with_load(super().fetch(rows, actor), actor)

    def state(self, host: Any) -> str:
        return cells.badge("online" if host.is_online else "offline")

    @admin.display(description="running")
    def load(self, host: Any) -> str:
        url = cells.list_url(Run, train_state=RunState.IN_PROGRESS, host_id=host.pk)
        return cells.anchor(url, cells.number(host.running))

    def row_context(self, row: Host, actor: Actor) -> dict[str, Any]:
        with_load([row], actor)
        hidden = hidden_trains(actor)
        return {
            "state": self.state(row),
            "load": self.load(row),
            "trains": sorted(set(row.trains) - hidden),
            "problems": [text for text, train_name in row.problems if train_name not in hidden],
        }
