"""Joins Celery's chords, whichever backend stores their results, so that a requeue can mend one.

Each member's result is stored as a part, with the end of its run, and is counted once. Whoever
counts the last queues a job of `join_chord`, in the same transaction. That job calls the errbacks
if a member has failed. A requeued member that succeeds replaces its part, and the join is tried
again. The body is queued in the transaction that marks the chord as fired, and so only once.
"""

from collections import Counter
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

from celery import maybe_signature, states
from celery.app.task import Context
from celery.exceptions import ChordError
from celery.result import GroupResult
from django.db import Error, transaction
from django.db.models import F
from pydantic_core import from_json

from manifests.trains.registry import CHORD_TRAIN
from trax.contrib.celery.housekeeping import housekeeping, queue_housekeeping
from trax.contrib.celery.project import celery_app, patiently, running_as
from trax.contrib.celery.results import as_text, from_text, statements
from trax.core import clock
from trax.core.db.async_db import outside_event_loop
from trax.core.db.statements import as_json, db_time
from trax.engine.context import RunContext, attempt_of, current_run
from trax.engine.failures import PermanentError
from trax.engine.journal import EndWrite
from trax.models import Chord, ChordPart

is_failing_a_chord = ContextVar("trax_failing_a_chord", default=False)


class Part(NamedTuple):
    group_id: str
    task_id: str
    position: int | None
    status: str
    value: str
    body: str
    queue: str


class Chords:
    """The methods that take the place of a result backend's own."""

    METHODS = ("apply_chord", "set_chord_size", "add_to_chord", "on_chord_part_return")

    def __init__(self, backend: Any) -> None:
        self._backend = backend

    def apply_chord(self, header: tuple[str, Any], body: Any, **_: Any) -> None:
        self._backend.ensure_chords_allowed()
        group_id, results = header
        # A header that is a generator must not be read ahead of its publishing.
        nested = type(results) is list and any(isinstance(it, GroupResult) for it in results)
        nesting = as_json(_nesting(results)) if nested else None
        patiently(lambda: _begin(group_id, nesting))

    def set_chord_size(self, group_id: str, size: int) -> None:
        patiently(lambda: _count([(group_id, 0, 0, size, None)], {}))

    def add_to_chord(self, group_id: str, result: Any) -> None:
        # Not `patiently`, since a repeat would count the new member twice.
        outside_event_loop(lambda: _count([(group_id, 0, 1, None, None)], {}))

    def on_chord_part_return(self, request: Context, state: str, result: Any, **_: Any) -> None:
        if not (request.id and request.group):
            return
        backend, run = self._backend, current_run()
        part = Part(
            request.group,
            request.id,
            request.group_index,
            state,
            as_text(backend, backend.encode_result(result, state)),
            as_text(backend, [request.chord, request.root_id]),
            attempt_of(run).run.lane.queue if run else celery_app().conf.task_default_queue,
        )
        if own := running_as(request.id):
            size = len(part.value) + len(part.body)
            own.attempt.journal.end_writes.append(EndWrite(store_parts, part, size))
        else:
            patiently(lambda: store_parts([part]))


def _nesting(results: Sequence[Any]) -> list[Any]:
    return [_nesting(it.results) if isinstance(it, GroupResult) else it.id for it in results]


def _begin(group_id: str, nesting: str | None) -> None:
    """A chord may be applied again with the same ids. But a later attempt only repeats itself."""
    run = attempt_of(context).run if (context := current_run()) else None
    if not run or run.entry_id == run.job_id:
        Chord.objects.filter(group_id=group_id, returned__gt=0).delete()
    if nesting:
        values = {"nesting": nesting, "changed_at": clock.now()}
        Chord.objects.update_or_create(values, group_id=group_id)


@transaction.atomic(savepoint=False)
def store_parts(parts: Sequence[Part]) -> None:
    latest = {part[:2]: part for part in sorted(parts, key=lambda part: part[:2])}
    added = set(statements.run("add_parts", rows=as_json([it[:5] for it in latest.values()])))
    if again := [part[:5] for key, part in latest.items() if key not in added]:
        statements.run("replace_parts", rows=as_json(again))
    counts, last = Counter(group_id for group_id, _ in added), {it.group_id: it for it in parts}
    _count([(pk, counts[pk], 0, None, last[pk].body) for pk in sorted(last)], last)


@transaction.atomic(savepoint=False)
def _count(rows: Sequence[Any], last: dict[str, Part]) -> None:
    counted = statements.run("count_parts", rows=as_json(rows), now=db_time(clock.now()))
    default = celery_app().conf.task_default_queue
    queue_housekeeping(
        CHORD_TRAIN,
        [(pk, last[pk].queue if pk in last else default) for pk, is_whole in counted if is_whole],
    )


@housekeeping(CHORD_TRAIN, key=str)
def join_chord(run: RunContext, group_id: str) -> None:
    """Queue the body of a Celery chord whose members have returned, or call its errbacks."""
    app = celery_app()
    unfired = Chord.objects.filter(group_id=group_id, has_fired=False)
    if not (chord := unfired.first()):
        return
    parts = ChordPart.objects.filter(chord=chord).order_by(F("position").asc(nulls_last=True), "pk")
    signature, root_id = from_text(app.backend, chord.body or "")
    body = maybe_signature(signature, app=app)
    failure = parts.exclude(status=states.SUCCESS).first()
    try:
        if failure:
            cause = app.backend.exception_to_python(from_text(app.backend, failure.value))
            raise ChordError(f"Dependency {failure.task_id} raised {cause!r}") from cause
        values = {it.task_id: from_text(app.backend, it.value) for it in parts.iterator()}
        results = (
            _in_place(from_json(chord.nesting), values) if chord.nesting else [*values.values()]
        )
        with transaction.atomic():
            if unfired.update(has_fired=True, body=None, nesting=None, changed_at=clock.now()):
                _queue_body(body, results, root_id=root_id, parent_id=[*values][-1])
                parts.delete()
    except ChordError as error:
        if not chord.has_failed:
            is_failing_a_chord.set(True)
            app.backend.chord_error_from_stack(body, error)
            unfired.update(has_failed=True)
        if not failure:  # the body was refused, and no member has a dead letter that leads here
            raise PermanentError(str(error)) from error.__cause__


def _in_place(nesting: list[Any], values: dict[str, Any]) -> list[Any]:
    return [_in_place(it, values) if isinstance(it, list) else values[it] for it in nesting]


def _queue_body(body: Any, results: list[Any], **lineage: str) -> None:
    try:
        body.apply_async(
            (results,), **{k: v for k, v in lineage.items() if not body.options.get(k)}
        )
    except Error:
        raise  # this job is retried
    except Exception as error:
        raise ChordError(f"Callback error: {error!r}") from error
