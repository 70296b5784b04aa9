"""The queue and the hosts. A run's page spans more apps, and is in `trax.console`."""

from typing import Annotated, Any

from django.contrib import admin
from django.db.models import F, QuerySet

from manifests.access import hidden_trains
from manifests.job_pages import JobPages
from operations.actors import Actor
from operations.admin import cells
from operations.admin.lists import ListPages
from operations.admin.menu import Place, Section
from operations.filters import NameFilter, Where
from operations.registry import Listing
from runs.filters import QUEUE, RUNS
from runs.hosts import with_load
from runs.models import Host, QueueEntry, Run, RunState


@admin.register(QueueEntry)
class QueuePages(JobPages):
    place = Place(Section.JOBS, 3, "Queue")
    listing = QUEUE
    tabs_by, search_by = "status", "train_name"
    list_display = ("id", "status", "train_name", "manifest_link", "priority", "due", "run_link")
    list_template = "runs/queue"
    row_template = "runs/entry"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return super().fetch(rows.annotate(run_id=F("run")), actor)

    def due(self, entry: QueueEntry) -> Any:
        return entry.run_at

    @admin.display(description="run")
    def run_link(self, entry: Any) -> str:
        return cells.link(Run, entry.run_id)

    def row_context(self, row: QueueEntry, actor: Actor) -> dict[str, Any]:
        run = RUNS.visible(actor).filter(entry=row).only("state").first()
        return super().row_context(row, actor) | {"run": run}


class HostFilter(NameFilter):
    is_online: Annotated[bool | None, Where("is_online", "online is {}")] = None


@admin.register(Host)
class HostPages(ListPages):
    place = Place(Section.SYSTEM, 1, "Hosts")
    listing = Listing("hosts", Host, HostFilter)
    order = "-started_at"
    search_by = "name_contains"
    list_display = ("name", "state", "load", "slots", "version", "started_at", "heartbeat_at")
    row_template = "runs/host"

    def visible(self, actor: Actor) -> QuerySet[Host]:
        return Host.objects.with_presence()

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return with_load(super().fetch(rows, actor), actor)

    def state(self, host: Any) -> str:
        return cells.badge("online" if host.is_online else "offline")

    @admin.display(description="running")
    def load(self, host: Any) -> str:
        url = cells.list_url(Run, train_state=RunState.IN_PROGRESS, host_name=host.name)
        return cells.anchor(url, cells.number(host.running))

    def row_context(self, row: Host, actor: Actor) -> dict[str, Any]:
        with_load([row], actor)
        trains = sorted(set(row.trains) - hidden_trains(actor))
        return {"state": self.state(row), "load": self.load(row), "trains": trains}
