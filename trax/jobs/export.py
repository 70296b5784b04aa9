"""Jobs, queue entries, runs and dead letters as the rows of a spreadsheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import NullIf

from deadletters.filters import DEAD_LETTERS
from operations.actors import Actor
from operations.listings import Listing
from operations.spreadsheets import Sheet
from runs.filters import JOBS, QUEUE, RUNS
from runs.job_search import with_facts
from runs.models import Job, of_attempt
from trax.core.clock import END_OF_TIME
from trax.core.db.paging import walk_large
from trax.core.db.sizes import StoredBytes
from trax.core.db.sql import Column


@dataclass(frozen=True)
class JobExport:
    """It reads an input's masked text, and never the column that holds its secrets."""

    name: str
    listing: Listing
    to_job: str  # the lookup that leads from the list's rows to their jobs
    input_text: Column
    columns: Mapping[str, str]  # lookups by heading, besides those that every list has
    annotated: Callable[[QuerySet[Any]], QuerySet[Any]] = lambda rows: rows

    def sheet(self, matching: QuerySet[Any], actor: Actor) -> Sheet:
        """Oldest first, a page at a time."""
        ref = Job.objects.filter(pk=OuterRef(self.to_job)).values("external_id")
        rows = self.annotated(matching).annotate(job_ref=Subquery(ref), input_text=self.input_text)
        job = {"job_id": self.to_job, "ref": "job_ref", "train": "train_name"}
        lookups = {"id": "id", **job, "input": "input_text", **self.columns}
        if self.to_job == "id":
            del lookups["job_id"]
        if not self.listing.shows_inputs_to(actor):
            del lookups["input"]
        size = StoredBytes(self.input_text)
        return Sheet(list(lookups), walk_large(rows.values_list(*lookups.values()), size))


def _named(*columns: str) -> dict[str, str]:
    return {name: name for name in columns}


JOBS_EXPORT = JobExport(
    "jobs",
    JOBS,
    "id",
    F("input"),
    _named("state", "step", "waiting_reason", "queue", "priority", "created_at", "ended_at")
    | {"parent_id": "parent_job_id", "manifest_id": "manifest_id"},
    with_facts,
)
QUEUE_EXPORT = JobExport(
    "queue",
    QUEUE,
    "job",
    F("input"),
    _named("status", "queue", "priority", "retries_used", "created_at")
    | {"run_at": "due_at", "manifest_id": "manifest_id"},
    lambda rows: rows.annotate(due_at=NullIf("run_at", Value(END_OF_TIME))),
)
RUNS_EXPORT = JobExport(
    "runs",
    RUNS,
    "job",
    of_attempt("input"),
    _named("state", "started_at", "ended_at", "host_name", "manifest_id")
    | _named("failure_class", "failure_exception", "failure_junction", "failure_reason"),
)
DEAD_LETTERS_EXPORT = JobExport(
    "dead-letters",
    DEAD_LETTERS,
    "run__job",
    of_attempt("input", "run__"),
    _named("status", "cause", "reason", "retries_used", "created_at", "resolved_at", "note")
    | _named("run_id", "manifest_id"),
)
JOB_EXPORTS = (JOBS_EXPORT, QUEUE_EXPORT, RUNS_EXPORT, DEAD_LETTERS_EXPORT)
