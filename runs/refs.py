"""Queues jobs at most once for each ref."""

from collections.abc import Collection, Sequence
from http import HTTPStatus
from typing import Any, NamedTuple

from operations.batches.items import Effect, Result, ref_taken
from runs import queueing
from runs.models import Job, NewJob, Run, WaitingEntry
from runs.states import is_withdrawn
from trax.core.db.sql import AnyOf

REF_WITHDRAWN = "The job with this ref was withdrawn, or expired. Use a new ref to queue it again."


class _Holder(NamedTuple):
    """The job that has a ref."""

    id: int | None
    fingerprint: str
    is_withdrawn: bool = False


def queue_once(jobs: Sequence[NewJob], *, dry_run: bool = False) -> list[Result]:
    """Queue each job whose ref is new. Repeating a job succeeds, unless it was withdrawn."""
    holders: dict[str, _Holder] = {}
    created: dict[str, int | None] = {}
    # More than one pass only if an entry is pruned between the insert and the look-up.
    while waiting := [job for job in jobs if job.ref not in created and job.ref not in holders]:
        if not dry_run:
            created |= queueing.add_jobs(waiting)
        if len(created) == len(jobs):  # the usual case: every ref was new
            return [Result.success(Effect.CREATED, created[job.ref]) for job in jobs]
        holders |= _holders([job.ref for job in waiting if job.ref not in created])
        if dry_run:
            break
    results = []
    for job in jobs:
        if (holder := holders.get(job.ref)) is None:
            holders[job.ref] = _Holder(created.get(job.ref), job.fingerprint)
            results.append(Result.success(Effect.CREATED, created.get(job.ref)))
        elif holder.fingerprint != job.fingerprint:
            results.append(ref_taken(has_secrets=bool(job.secrets)))
        elif holder.is_withdrawn:  # a plain success would say that a job is on its way
            results.append(Result.failure(HTTPStatus.CONFLICT, REF_WITHDRAWN))
        else:
            results.append(Result.success(Effect.EXISTING, holder.id))
    return results


def _holders(refs: Sequence[str]) -> dict[str, _Holder]:
    if not refs:
        return {}
    jobs = Job.objects.filter(AnyOf("external_id", refs))
    rows = jobs.values_list("external_id", "pk", "fingerprint", is_withdrawn())
    return {ref: _Holder(*rest) for ref, *rest in rows}


def job_ids_by_ref(refs: Collection[str]) -> dict[str, int]:
    """The ref that Trax gave to a job's later entry finds the job too."""
    named = AnyOf("external_id", refs)
    later: list[Any] = [
        it.objects.filter(named).values_list("external_id", "job") for it in (WaitingEntry, Run)
    ]
    return dict(
        later[0].union(later[1], Job.objects.filter(named).values_list("external_id", "pk"))
    )
