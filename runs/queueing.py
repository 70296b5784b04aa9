"""Puts jobs in the queue: new ones, and those that get another attempt."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from manifests.models import JobSpec, Manifest
from manifests.trains.sync import job_defaults
from operations.bulk.selection import Selection
from runs.models import Checkpoint, Job, JobSettings, Lane, NewJob, NextAttempt, Run, WaitingEntry
from runs.models.job import new_key, new_keys, statements
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.db.notifications import Channel
from trax.core.db.paging import walk_large
from trax.core.db.sizes import StoredBytes, groups_by_size
from trax.core.db.statements import as_json, db_time
from trax.core.inputs.stored import Input
from trax.core.threads import Wakeup

dispatcher_wakeup = Wakeup()  # for this process
jobs_channel = Channel("trax_jobs")  # and for the others

_OF_RUN = ("train_name", *JobSpec.INPUT, "priority", "queue", "key")
_WHAT_IT_DOES = attrgetter("train_name", "input", "secrets")


class OperatorRequest(NamedTuple):
    """What an entry keeps of the operator's request that queued it."""

    operation_id: UUID | None = None
    is_canary: bool = False
    ask_afresh: bool = False

    @classmethod
    def of(cls, selection: Selection[Any], *, ask_afresh: bool = False) -> Self:
        operation_id = selection.operation.pk if selection.operation else None
        return cls(operation_id, selection.is_canary, ask_afresh)

    def for_job(self, job: NewJob) -> NewJob:
        return job._replace(by_operator=True, **self._asdict())


def add_jobs(jobs: Sequence[NewJob]) -> dict[str, int]:
    """Queue those whose refs are new, and return their ids by ref."""
    if added := Job.objects.add(jobs) if jobs else {}:
        wake_dispatcher()
    return added


def queue_manifests(
    manifests: Sequence[Manifest],
    request: OperatorRequest | None = None,
    run_at: datetime | None = None,
) -> dict[int, int]:
    """Queue a new job of each locked manifest, and return the jobs' ids by their manifests'."""
    refs, ids = new_keys(), dict[int, int]()
    defaults = job_defaults({manifest.train_name for manifest in manifests})
    for group in _with_settings(manifests, defaults):
        jobs = {}
        for manifest, settings in group:
            own: dict[str, Any] = {"manifest_id": manifest.pk, "group_id": manifest.group_id}
            job = NewJob(next(refs), "", run_at=run_at, **settings._asdict(), **own)
            expiring = job._replace(expires_after=defaults[manifest.train_name].expires)
            jobs[manifest.pk] = request.for_job(job) if request else expiring
        added = add_jobs(list(jobs.values()))
        ids |= {pk: added[job.ref] for pk, job in jobs.items()}
    return ids


def queue_again(attempts: Sequence[NextAttempt], manifests: Mapping[int, Manifest]) -> None:
    """Give each job another entry. `manifests` are the jobs' own, locked.

    A retry and a postponement come to this. A requeue is the same, but starts from stored runs.
    """
    if attempts:
        WaitingEntry.objects.add_for_jobs(attempts)
        queued = lock_queued([it.manifest_id for it in attempts if it.manifest_id])
        update_from_manifests(queued.values(), manifests)
        wake_dispatcher()


def requeue_runs(
    run_ids: Collection[int],
    manifests: Mapping[int, Manifest],
    request: OperatorRequest,
    corrections: Mapping[int, tuple[Input, str | None]] | None = None,
) -> dict[int, int]:
    """Queue the jobs of these ended runs again, and return the entries' ids by their runs'.

    Each job gets back the settings that its run had. `corrections` has another input, with its
    concurrency key, for some of the runs.
    """
    if not run_ids:
        return {}
    # A run has settings of its own only if its job has been changed since.
    outdated = Run.objects.filter(sql.AnyOf("pk", run_ids), input__isnull=False)
    settings = walk_large(outdated.values_list("job", *_OF_RUN), StoredBytes(*Job.INPUT))
    Job.objects.rewrite(_OF_RUN, settings)
    corrections = corrections or {}
    jobs = dict(Run.objects.filter(sql.AnyOf("pk", corrections)).values_list("pk", "job"))
    Job.objects.rewrite(
        (*Job.INPUT, "key"),
        (
            (jobs[pk], it.text, it.secrets, it.fields_set, key)
            for pk, (it, key) in corrections.items()
        ),
    )
    places = Job.objects.reserve_places(len(run_ids))
    entry_ids = {run_id: pk for run_id, (pk, _) in zip(sorted(run_ids), places, strict=True)}
    statements.run(
        "requeue_runs",
        entries=as_json(entry_ids),
        ref_prefix=new_key()[:20],
        now=db_time(clock.now()),
        operation_id=request.operation_id and request.operation_id.hex,
        is_canary=request.is_canary,
        ask_afresh=request.ask_afresh,
    )
    # Decisions that were made for the old input may be wrong for the new.
    with_new_input = sql.AnyOf("pk", [entry_ids[pk] for pk in corrections])
    WaitingEntry.objects.filter(with_new_input).update(replay_of=None)
    update_from_manifests(lock_queued(manifests).values(), manifests)
    wake_dispatcher()
    return entry_ids


def update_from_manifests(
    entries: Iterable[WaitingEntry], manifests: Mapping[int, Manifest]
) -> None:
    """Give the jobs of locked, waiting entries their manifests' current input and settings.

    A flow that is under way keeps those that it began with, until an operator requeues it.
    """
    if not (waiting := {it.manifest_id: it for it in entries if it.manifest_id}):
        return
    going_on = [it.job_id for it in waiting.values() if _goes_on_by_itself(it)]
    begun = Checkpoint.objects.of_flows().filter(sql.AnyOf("job", going_on))
    flows = set(begun.values_list("job", flat=True).distinct())
    for group in _with_settings([manifests[pk] for pk in waiting]):
        wanted, rewritten = {waiting[it.pk].job_id: (it, new) for it, new in group}, []
        for job_id, old in Job.objects.settings_of(wanted):
            manifest, new = wanted[job_id]
            entry = waiting[manifest.pk]
            if job_id in flows:
                new = old._replace(key=None)
            if new != old._replace(key=None):
                rewritten.append((job_id, *new))
            may_replay = manifest.replay_decisions_on_retry or entry.wait_id
            if _WHAT_IT_DOES(new) != _WHAT_IT_DOES(old) or not may_replay:
                entry.replay_of = None
            entry.train_name, entry.queue, entry.priority = new.train_name, new.queue, new.priority
            entry.group_id, entry.key, entry.is_parked = manifest.group_id, None, False
        Job.objects.rewrite(JobSettings._fields, rewritten)
    many_rows.save_locked(list(waiting.values()), [*Lane._fields, "key", "replay_of"])


def _goes_on_by_itself(entry: WaitingEntry) -> bool:
    return bool(entry.wait_id or entry.retries_used or entry.postponements)


def _with_settings(
    manifests: Sequence[Manifest], defaults: Mapping[str, Any] | None = None
) -> Iterator[list[tuple[Manifest, JobSettings]]]:
    """Yield locked manifests with the settings for their jobs, a few large inputs at a time.

    A manifest's job goes to its train's queue. Its concurrency key is left for the node that claims
    it, which is sure to have the train's code.
    """
    if not manifests:
        return
    defaults = defaults or job_defaults({manifest.train_name for manifest in manifests})
    sizes = dict(_rows_of(manifests).values_list("pk", StoredBytes(*JobSpec.INPUT)))
    for group in groups_by_size(manifests, lambda it: sizes[it.pk]):
        specs = {row.pop("pk"): row for row in _rows_of(group).values("pk", *JobSpec.SPEC_FIELDS)}
        yield [
            (it, JobSettings(**specs[it.pk], queue=defaults[it.train_name].queue, key=None))
            for it in group
        ]


def _rows_of(manifests: Sequence[Manifest]) -> QuerySet[Any]:
    return Manifest.objects.filter(sql.AnyOf("pk", [manifest.pk for manifest in manifests]))


def wake_dispatcher() -> None:
    transaction.on_commit(_announce_jobs)


def _announce_jobs() -> None:
    dispatcher_wakeup.wake()
    jobs_channel.notify()


def lock_manifests(ids: Iterable[int | None]) -> dict[int, Manifest]:
    """Whoever adds, changes or removes a manifest's entry holds the manifest's lock."""
    if not (wanted := set(ids) - {None}):
        return {}
    rows = Manifest.objects.filter(sql.AnyOf("pk", wanted)).defer(*JobSpec.INPUT)
    return {row.pk: row for row in sql.lock(rows)}


def lock_manifest_ids(ids: Iterable[int | None]) -> set[int]:
    """Lock manifests without reading them, and return the ids of those that exist."""
    if not (wanted := set(ids) - {None}):
        return set()
    return set(
        sql.lock(Manifest.objects.filter(sql.AnyOf("pk", wanted))).values_list("pk", flat=True)
    )


def lock_queued(manifest_ids: Collection[int]) -> dict[int | None, WaitingEntry]:
    """Each manifest's one queued entry, where it has one."""
    rows = sql.lock(WaitingEntry.objects.queued_for(manifest_ids)) if manifest_ids else ()
    return {entry.manifest_id: entry for entry in rows}


def lock_entries(ids: Collection[int]) -> dict[int, WaitingEntry]:
    """Lock those of these entries that are queued or withdrawn. A dispatched one has no row."""
    entries = WaitingEntry.objects.filter(sql.AnyOf("pk", ids)).defer("input")
    return {row.pk: row for row in sql.lock(entries)}
