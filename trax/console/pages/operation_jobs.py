"""The jobs behind each of an operation's counts."""

from typing import Any

from django.db.models import BigIntegerField, OuterRef, Subquery
from django.db.models.functions import Coalesce, Left
from django.http import HttpRequest

from operations.bulk import progress
from operations.models import BulkOperation
from runs.filters import QUEUE
from runs.job_counts import entries_of, in_state
from runs.models import Job, Run
from trax.console.base import cells
from trax.console.base.filter_forms import CURSOR, CursorForm
from trax.console.base.requests import actor_of
from trax.core.db.paging import in_order, total_of
from trax.core.errors import Refusal, Refused
from trax.jobs.lookup import READ_JOB_PERMISSIONS

_JOBS_A_PAGE = 50


def page_context(operation: BulkOperation, state: str, request: HttpRequest) -> dict[str, Any]:
    actor, labels = actor_of(request), progress.job_labels(operation)
    actor.require(*READ_JOB_PERMISSIONS)
    if state not in labels:
        raise Refused("A job has no such state.", Refusal.NOT_FOUND)
    entries = QUEUE.visible(actor).filter(in_state(state), entries_of(operation))
    job = Job.objects.with_given_ref().filter(pk=OuterRef("job"))
    runs = Run.objects.alias(
        entry_pk=Coalesce("later_entry_id", "job", output_field=BigIntegerField())
    )
    runs = runs.filter(job=OuterRef("job"), entry_pk__lte=OuterRef("pk"))
    failures = runs.order_by("-pk").values(start=Left("failure_reason", cells.EXCERPT_LENGTH))
    shown = entries.annotate(
        ref=Subquery(job.values("external_id")),
        failure=Subquery(failures[:1]),
    ).values("pk", "job_id", "ref", "train_name", "run", "failure")
    after = CursorForm(request.GET).read()[CURSOR]
    found = list(in_order(shown, "pk", after=after)[: _JOBS_A_PAGE + 1])
    jobs = found[:_JOBS_A_PAGE]
    return {
        "title": f"Jobs: {labels[state]}",
        "total": total_of(entries, cap=True),
        "jobs": jobs,
        "first_url": after is not None and request.path,
        "next_url": found[_JOBS_A_PAGE:] and f"?{CURSOR}={jobs[-1]['pk']}",
    }
