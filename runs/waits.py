"""Sends signals to jobs, and wakes the jobs that wait.

A signal can arrive, or the last child end, after a train has decided to wait and before its run's
end has given the job an entry. There is then nothing to wake. So both sides hold the job's row
lock. Whoever stores a wait looks, under that lock, for what it waits for, and if that is there
makes the entry due at once. Whoever comes after it finds the entry, and makes it due.
"""

from collections.abc import Collection, Mapping
from datetime import datetime
from enum import Enum, auto

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import Exact, In

from runs import queueing
from runs.models import Checkpoint, CheckpointKind, Job, Run, SentSignal, WaitingEntry
from runs.models.job import statements
from runs.states import UNENDED, state_of
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.db.sizes import groups_by_size
from trax.core.db.statements import as_json, db_time
from trax.core.inputs.stored import Input


class Delivery(Enum):
    SENT = auto()
    REPEATED = auto()  # the job has a signal with this name and ref already
    ENDED = auto()


def next_signal(job_id: int, name: str, deadline: datetime) -> tuple[int, Input] | None:
    """The id and payload of the oldest signal that came in time, and that no wait has taken."""
    rows = statements.run("next_signal", job_id=job_id, name=name, deadline=db_time(deadline))
    return next(((pk, Input(*payload)) for pk, *payload in rows), None)


def satisfied(wait_of_job: Mapping[int, int]) -> set[int]:
    """Those of these locked jobs whose waits for signals or children are over.

    So is a wait whose checkpoint a failover has lost, since nothing would ever end it. The job's
    next attempt stores it again.
    """
    if not wait_of_job:
        return set()
    still_open = statements.run("open_waits", ids=as_json(list(wait_of_job.values())))
    return {job_id for job_id, _ in wait_of_job.items() - set(still_open)}


def wake(job_ids: Collection[int], waits: QuerySet[Checkpoint]) -> None:
    """Make due the entries of these locked jobs that wait at any of `waits`."""
    entries = WaitingEntry.objects.suspended().filter(sql.AnyOf("job", job_ids))
    if entries.filter(Exists(waits.filter(pk=OuterRef("wait")))).update(run_at=clock.now()):
        queueing.wake_dispatcher()


def wake_if_over(wait_of: Mapping[int, int]) -> None:
    """Wake these jobs, whose locked entries are queued again, if their waits have ended since."""
    list(sql.lock(Job.objects.filter(sql.AnyOf("pk", wait_of))).values_list("pk"))
    over = Checkpoint.objects.filter(sql.AnyOf("pk", [wait_of[pk] for pk in satisfied(wait_of)]))
    wake(wait_of, over.exclude(kind=CheckpointKind.SLEEP))


def takes_signals() -> Q:
    """Matches the jobs that have not ended, or whose dead letters await."""
    last_run = Run.objects.filter(job=OuterRef("pk")).order_by("-pk")
    letter = Subquery(last_run.values("dead_letter__status")[:1])
    return Q(In(state_of(), UNENDED)) | Q(Exact(letter, "AWAITING_INTERVENTION"))


def send_signal(
    job_ids: Collection[int], name: str, payload: Input, ref: str | None, sent_by: str
) -> dict[int, Delivery]:
    """Send each job a signal, in the caller's transaction. It leaves out jobs that are gone."""
    with transaction.atomic(savepoint=False):
        # Only for the order of locks: an edit holds a job's entry when it writes the job.
        list(sql.lock(WaitingEntry.objects.queued().filter(sql.AnyOf("job", job_ids))).values("pk"))
        jobs = Job.objects.filter(sql.AnyOf("pk", job_ids))
        found = dict.fromkeys(sql.lock(jobs).values_list("pk", flat=True), Delivery.ENDED)
        unended = jobs.filter(takes_signals()).values_list("pk", flat=True)
        found |= dict.fromkeys(unended, Delivery.SENT)
        if ref is not None:
            earlier = SentSignal.objects.filter(sql.AnyOf("job", found), name=name, ref=ref)
            found |= dict.fromkeys(earlier.values_list("job", flat=True), Delivery.REPEATED)
        sent = [pk for pk, delivery in found.items() if delivery is Delivery.SENT]
        values = (name, payload.text, payload.secrets, ref, clock.now(), sent_by)
        columns = ("job_id", "name", "payload", "secrets", "ref", "sent_at", "sent_by")
        for group in groups_by_size(sent, lambda _: payload.size):
            many_rows.insert_values(SentSignal, columns, [(pk, *values) for pk in group])
        wake(sent, Checkpoint.objects.filter(kind=CheckpointKind.SIGNAL, name=name))
    return found
