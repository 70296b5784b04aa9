"""Puts jobs in the queue: new ones, and those that get another attempt."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db import transaction

from manifests.models import JobSpec, Manifest
from manifests.trains.sync import default_queues
from operations.bulk.selection import Selection
from runs.models import Job, JobSettings, Lane, NewJob, NextAttempt, Run, WaitingEntry
from runs.models.job import new_key, new_keys, statements
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.db.notifications import Channel
from trax.core.db.statements import as_json, db_time
from trax.core.inputs.stored import Input
from trax.core.threads import Wakeup

dispatcher_wakeup = Wakeup()  # for this process
jobs_channel = Channel("trax_jobs")  # and for the others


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
    jobs = {}
    for manifest, settings, ref in zip(
        manifests, _settings_of(manifests), new_keys(), strict=False
    ):
        own: dict[str, Any] = {"manifest_id": manifest.pk, "group_id": manifest.group_id}
        job = NewJob(ref, "", run_at=run_at, **settings._asdict(), **own)
        jobs[manifest.pk] = request.for_job(job) if request else job
    ids = add_jobs(list(jobs.values()))
    return {pk: ids[job.ref] for pk, job in jobs.items()}


def queue_again(attempts: Sequence[NextAttempt], manifests: Mapping[int, Manifest]) -> list[int]:
    """Give each job another entry, and return their ids. `manifests` are the jobs' own, locked.

    A retry and a postponement come to this. A requeue is the same, but starts from stored runs.
    """
    if attempts:
        wake_dispatcher()
    return WaitingEntry.objects.add_for_jobs(_following(attempts, manifests))


def requeue_runs(
    run_ids: Collection[int],
    manifests: Mapping[int, Manifest],
    request: OperatorRequest,
    corrections: Mapping[int, tuple[Input, str | None]] | None = None,
) -> dict[int, int]:
    """Queue the jobs of these ended runs again, and return the entries' ids by their runs'.

    Each job gets back the settings that its run had, with any corrected input and concurrency key
    that is given for that run.
    """
    if not run_ids:
        return {}
    # A run has a priority of its own only if its job has been changed since.
    outdated = Run.objects.filter(sql.AnyOf("pk", run_ids), priority__isnull=False)
    changed = set(outdated.values_list("pk", flat=True)).union(corrections or ())
    corrected = _restore_and_correct(changed, corrections or {})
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
    if corrected:
        with_new_input = sql.AnyOf("pk", [entry_ids[pk] for pk in corrected])
        WaitingEntry.objects.filter(with_new_input).update(replay_of=None)
    update_from_manifests(list(lock_queued(manifests).values()), manifests)
    wake_dispatcher()
    return entry_ids


def _restore_and_correct(
    run_ids: Collection[int], corrections: Mapping[int, tuple[Input, str | None]]
) -> set[int]:
    """Returns the runs whose decisions were made for another input, and so may now be wrong."""
    own = ("train_name", *JobSpec.INPUT, "priority", "queue", "key")
    runs = list(Run.objects.filter(sql.AnyOf("pk", run_ids)).values("pk", "job", *own))
    present, rewritten, corrected = Job.objects.settings_of([run["job"] for run in runs]), {}, set()
    for run in runs:
        settings = present[run["job"]]
        if run["input"] is not None:
            settings = settings._replace(**{name: run[name] for name in own})
        if (correction := corrections.get(run["pk"])) and correction[0] != settings.stored_input:
            settings = settings.with_input(*correction)
            corrected.add(run["pk"])
        if settings != present[run["job"]]:
            rewritten[run["job"]] = settings
    Job.objects.rewrite(rewritten)
    return corrected


def update_from_manifests(
    entries: Sequence[WaitingEntry], manifests: Mapping[int, Manifest]
) -> None:
    """Give the jobs of locked, waiting entries their manifests' current input and settings."""
    attempts = [
        NextAttempt(it.job_id, it.lane, it.key, it.run_at, it.manifest_id, it.replay_of)
        for it in entries
    ]
    values = {
        entry.pk: (*attempt.lane, attempt.key, attempt.replay_of)
        for entry, attempt in zip(entries, _following(attempts, manifests), strict=True)
    }
    many_rows.update_values(WaitingEntry, [*Lane._fields, "key", "replay_of"], values)


def _following(
    attempts: Sequence[NextAttempt], manifests: Mapping[int, Manifest]
) -> Sequence[NextAttempt]:
    """Have each job that has a manifest follow it, and return the attempts as that leaves them."""
    if not manifests:
        return attempts
    wanted = dict(zip(manifests, _settings_of(list(manifests.values())), strict=True))
    present = Job.objects.settings_of([it.job_id for it in attempts if it.manifest_id])
    followed, rewritten = list(attempts), {}
    for position, attempt in enumerate(attempts):
        if manifest := manifests.get(attempt.manifest_id or 0):
            old, new = present[attempt.job_id], wanted[manifest.pk]
            if new != old._replace(key=None):
                rewritten[attempt.job_id] = new
            is_same = (new.train_name, new.input, new.secrets) == (
                old.train_name,
                old.input,
                old.secrets,
            )
            lane = Lane(new.train_name, new.queue, manifest.group_id, new.priority)
            followed[position] = attempt._replace(
                lane=lane._replace(is_canary=attempt.lane.is_canary),
                key=None,
                replay_of=attempt.replay_of
                if is_same and (manifest.replay_decisions_on_retry or attempt.wait_id)
                else None,
            )
    Job.objects.rewrite(rewritten)
    return followed


def _settings_of(manifests: Sequence[Manifest]) -> list[JobSettings]:
    """A manifest's job goes to its train's queue. Its concurrency key is left for the node that
    claims it, which is sure to have the train's code."""
    queues = default_queues({manifest.train_name for manifest in manifests})
    return [
        JobSettings(
            **{name: getattr(manifest, name) for name in JobSpec.SPEC_FIELDS},
            queue=queues[manifest.train_name],
            key=None,
        )
        for manifest in manifests
    ]


def wake_dispatcher() -> None:
    transaction.on_commit(_announce_jobs)


def _announce_jobs() -> None:
    dispatcher_wakeup.wake()
    jobs_channel.notify()


def lock_manifests(ids: Iterable[int | None]) -> dict[int, Manifest]:
    """Whoever adds, changes or removes a manifest's entry holds the manifest's lock."""
    if not (wanted := set(ids) - {None}):
        return {}
    return {row.pk: row for row in sql.lock(Manifest.objects.filter(sql.AnyOf("pk", wanted)))}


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
    return {row.pk: row for row in sql.lock(WaitingEntry.objects.filter(sql.AnyOf("pk", ids)))}
