"""Queue entries, runs and dead letters as the rows of a spreadsheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from deadletters.filters import DEAD_LETTERS
from operations.actors import Actor
from operations.db.paging import walk
from operations.listings import Listing
from operations.spreadsheets import Sheet
from runs.filters import QUEUE, RUNS
from runs.models import QueueEntry


@dataclass(frozen=True)
class JobExport:
    """It reads an input's masked text, and never the column that holds its secrets."""

    name: str
    listing: Listing
    entry: str  # leads from the list's rows to their entries, as `run__entry__` does
    columns: Mapping[str, str]  # lookups by heading, besides those that every list has

    def sheet(self, matching: QuerySet[Any], actor: Actor) -> Sheet:
        """Oldest first, with one query for each page."""
        # A job's id and ref are those of its first entry.
        attempts = QueueEntry.objects.filter(job_key=OuterRef(f"{self.entry}job_key"))
        first = attempts.order_by("pk")[:1]
        rows = matching.annotate(
            job_id=Subquery(first.values("pk")), job_ref=Subquery(first.values("external_id"))
        )
        job = {"job_id": "job_id", "ref": "job_ref", "train": "train_name"}
        lookups = {"id": "id", **job, "input": f"{self.entry}input", **self.columns}
        if not self.listing.shows_inputs_to(actor):
            del lookups["input"]
        return Sheet(list(lookups), walk(rows.values_list(*lookups.values(), named=True), "id"))


def _named(*columns: str) -> dict[str, str]:
    return {name: name for name in columns}


QUEUE_EXPORT = JobExport(
    "queue",
    QUEUE,
    "",
    _named("status", "queue", "priority", "retries_used", "created_at", "run_at", "manifest_id"),
)
RUNS_EXPORT = JobExport(
    "runs",
    RUNS,
    "entry__",
    _named("state", "started_at", "ended_at", "host_name", "manifest_id")
    | _named("failure_class", "failure_exception", "failure_junction", "failure_reason"),
)
DEAD_LETTERS_EXPORT = JobExport(
    "dead-letters",
    DEAD_LETTERS,
    "run__entry__",
    _named("status", "cause", "reason", "retries_used", "created_at", "resolved_at", "note")
    | _named("run_id", "manifest_id"),
)
JOB_EXPORTS = (QUEUE_EXPORT, RUNS_EXPORT, DEAD_LETTERS_EXPORT)
