"""Queues jobs from Python."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from http import HTTPStatus
from itertools import chain, repeat
from typing import Any, Self

from django.db import transaction
from pydantic import BaseModel

from manifests.trains.registry import Definition, definition_of
from manifests.trains.sync import record_modules
from operations.batches.items import Effect, Result
from operations.bulk.plans import chunked
from runs import middleware, queueing
from runs.debounce import queue_or_merge
from runs.items import JobOptions
from runs.models import Job, NewJob, Run, of_attempt
from runs.models.job import new_keys
from runs.refs import queue_once
from trax.core.db.async_db import outside_event_loop
from trax.core.db.sql import is_postgresql
from trax.core.errors import Invalid, Refused
from trax.core.inputs.stored import Input
from trax.core.values import Name
from trax.jobs.other_databases import other_transactions, queue_after_commit

_JOBS_PER_STATEMENT = 2_000


class _Arguments(JobOptions):
    ref: Name | None = None


@dataclass(frozen=True)
class Parent:
    """The run that queues a job."""

    run_id: int
    started_at: datetime
    job_id: int
    input: str

    @classmethod
    def of(cls, run: Any) -> Self:
        """`run` is a `StartedRun`."""
        return cls(run.id, run.started_at, run.job_id, run.input.text)


def enqueue(
    definition: Definition,
    given: object,
    ref: str | None,
    options: Mapping[str, object],
    *,
    parent: Parent | None = None,
    generated_ref: str | None = None,
    own: Mapping[str, object] | None = None,
) -> int:
    """`options` are the fields of `JobOptions`, and `own` is kept with what middleware captures."""
    arguments = _Arguments.parse({"ref": ref, **options})
    keys = iter([generated_ref]) if generated_ref else new_keys()
    job = _checked(definition, given, ref, keys, arguments, middleware.capture(own), parent)

    def store() -> int:
        record_modules([definition.name])
        queue = _queue_later if other_transactions() else _queue
        [result] = queue(definition, [job], arguments, lambda _: given)
        if parent and not result.succeeded and (earlier := _queued_by_earlier_attempt(job, parent)):
            return earlier
        return result.raise_if_failed().id or 0

    return outside_event_loop(store)


def enqueue_many(
    definition: Definition,
    inputs: Iterable[object],
    refs: Iterable[str] | None,
    options: Mapping[str, object],
) -> list[int]:
    """Every input is checked before the first is stored, so that no transaction waits on that."""
    arguments, middleware_context = _Arguments.parse(options), middleware.capture()
    _require_list("inputs", inputs, in_order=refs is not None)
    own_refs: Iterable[str | None] = repeat(None)
    if refs is not None:
        _require_list("refs", refs, in_order=True)
        own_refs = chain(refs := list(refs), own_refs)
    jobs, keys = [], new_keys()
    for index, (given, ref) in enumerate(zip(inputs, own_refs, strict=False)):
        try:
            if ref is not None:
                _Arguments.parse({"ref": ref})
            jobs.append(_checked(definition, given, ref, keys, arguments, middleware_context))
        except Invalid as error:
            raise _at_index(index, error) from None
    if refs is not None and len(refs) != len(jobs):
        raise Invalid({"refs": f"Give one for each input: {len(jobs):,}, not {len(refs):,}."})

    def store() -> list[int]:
        if not other_transactions():
            return _queue_all(definition, jobs, arguments)
        results = _queue_later(definition, jobs, arguments, partial(_read_back, definition))
        return [_id_in_list(index, jobs[index], result) for index, result in enumerate(results)]

    return outside_event_loop(store)


def checked_children(calls: Sequence[Any], parent: Parent) -> list[NewJob]:
    """Each call is a train or a task with its input, as a pair, or alone if it takes none."""
    jobs, keys, arguments, context = [], new_keys(), _Arguments(), middleware.capture()
    for index, call in enumerate(calls):
        train, given, *rest = call if isinstance(call, tuple | list) and call[1:] else (call, None)
        try:
            if rest:
                raise Invalid({"input": "Give a train and one input, as a pair."})
            job = _checked(definition_of(train), given, None, keys, arguments, context, parent)
        except Invalid as error:
            raise _at_index(index, error) from None
        # Debouncing merges no job that has a fingerprint, and each child needs its own result.
        jobs.append(job._replace(fingerprint=job.ref))
    return jobs


def queue_children(jobs: Sequence[NewJob]) -> list[int]:
    """Returns their ids, which rise in the order of the jobs."""
    record_modules({job.train_name for job in jobs})
    ids = []
    for chunk in chunked(jobs, _JOBS_PER_STATEMENT):
        added = queueing.add_jobs(chunk)
        ids += [added[job.ref] for job in chunk]
    return ids


def _at_index(index: int, error: Invalid) -> Invalid:
    return Invalid({f"{index}.{name}": text for name, text in error.fields.items()})


def _queue_later(
    definition: Definition,
    jobs: Sequence[NewJob],
    options: JobOptions,
    input_of: Callable[[NewJob], object],
) -> list[Result]:
    """Answer as `_queue` does, but insert the jobs once the other databases have committed."""
    if definition.options.debounce and not all(job.fingerprint for job in jobs):
        alias = other_transactions()[0].alias
        raise Refused(
            f"{definition.name} has debounce, so the job's id cannot be known while a transaction "
            f"is open on the database {alias!r}. Queue it from "
            f"transaction.on_commit(..., using={alias!r})."
        )
    previews = [Result.success(Effect.CREATED, None)] * len(jobs)
    if any(job.fingerprint for job in jobs):
        previews = _queue(definition, jobs, options, input_of, dry_run=True)
    return queue_after_commit(jobs, previews, lambda new: _queue_all(definition, new, options))


def _read_back(definition: Definition, job: NewJob) -> object:
    """Return the job's input. Keeping the caller's inputs would double the memory."""
    return definition.input_type.arguments(Input(job.input, job.secrets, job.fields_set))[0]


def _id_in_list(index: int, job: NewJob, result: Result) -> int:
    if not result.succeeded:
        raise Refused(f"Nothing was queued. Job {index}, {job.ref!r}: {result.title}")
    return result.id or 0


def _queue_all(definition: Definition, jobs: list[NewJob], options: JobOptions) -> list[int]:
    """All or none. Returns the id of each job's entry.

    Adding a ref waits for any transaction that has added the same one. Two callers who add the same
    refs in different orders would deadlock, so on PostgreSQL all add them in sorted order.
    """
    read_back = partial(_read_back, definition)
    order: Sequence[int] = range(len(jobs))
    if len(jobs) > 1 and any(job.fingerprint for job in jobs) and is_postgresql():
        order = sorted(order, key=lambda index: jobs[index].ref)
        if jobs[0].place is None:
            for index, place in enumerate(Job.objects.reserve_places(len(jobs))):
                jobs[index] = jobs[index]._replace(place=place)
    ids = [0] * len(jobs)
    with transaction.atomic() if len(jobs) > 1 else nullcontext():
        for indexes in chunked(order, _JOBS_PER_STATEMENT):
            results = _queue(definition, [jobs[index] for index in indexes], options, read_back)
            for index, result in zip(indexes, results, strict=True):
                ids[index] = _id_in_list(index, jobs[index], result)
    return ids


def _require_list(name: str, values: object, *, in_order: bool) -> None:
    # These can be iterated too, but into letters, keys or fields, which is never what was meant.
    if isinstance(values, str | bytes | Mapping | BaseModel) or not isinstance(values, Iterable):
        raise Invalid({name: "Give a list, with an item for each job."})
    if in_order and isinstance(values, set | frozenset):
        raise Invalid({name: "Give a list. A set has no order in which to pair inputs with refs."})


def _checked(
    definition: Definition,
    given: object,
    ref: str | None,
    keys: Iterator[str],
    options: JobOptions,
    middleware_context: str,
    parent: Parent | None = None,
) -> NewJob:
    stored: Input = definition.input_type.accept(given)
    fingerprint = ""
    if ref is not None:
        fingerprint = options.fingerprint(
            definition.name, None if given is None else stored.as_sent()
        )
    job = options.new_job(definition, stored, ref or next(keys), fingerprint, middleware_context)
    return job._replace(parent_id=parent.run_id, parent_start=parent.started_at) if parent else job


def _queue(
    definition: Definition,
    jobs: Sequence[NewJob],
    options: JobOptions,
    input_of: Callable[[NewJob], object],
    *,
    dry_run: bool = False,
) -> list[Result]:
    if definition.options.debounce and not any(job.fingerprint for job in jobs):
        return queue_or_merge(jobs, definition.options.debounce)
    results = queue_once(jobs, dry_run=dry_run)
    for index, (job, result) in enumerate(zip(jobs, results, strict=True)):
        is_taken = result.status == HTTPStatus.CONFLICT
        if is_taken and job.input and (given := input_of(job)) is not None:
            # The ref may be that of a row from version 0.1.0, which took fingerprints differently.
            older = options.fingerprint(job.train_name, definition.input_type.as_sent_by_0_1(given))
            if older != job.fingerprint:
                [again] = queue_once([job._replace(fingerprint=older)], dry_run=dry_run)
                results[index] = again if again.succeeded else result
    return results


def _queued_by_earlier_attempt(job: NewJob, parent: Parent) -> int | None:
    """A retry may work out other values for its child, such as a later time. The first stands.

    That does not hold once the input has been corrected: the child would keep the wrong values.
    """
    attempts = Run.objects.filter(job=parent.job_id).alias(own_input=of_attempt("input"))
    attempts = attempts.filter(own_input=parent.input).exclude(pk=parent.run_id)
    children = Job.objects.filter(external_id=job.ref, parent_id__in=attempts.values("pk"))
    return children.values_list("pk", flat=True).first()
