"""Queue entries: those that wait, and those that have left."""

from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet

from operations.actors import Actor
from runs.filters import QUEUE, RUNS
from runs.models import QueueEntry, Run
from trax.console.base import cells
from trax.console.base.job_pages import JobPages
from trax.console.base.menu import Place, Section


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
