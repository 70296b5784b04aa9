"""A job's flow: its steps, waits, signals and failures in order, across all its attempts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Left
from django.http import HttpRequest

from runs import models
from runs.models import (
    Checkpoint,
    CheckpointKind,
    Run,
    RunState,
    SentSignal,
    Step,
    StepState,
    WaitingEntry,
    failure_text,
)
from runs.states import JobState
from trax.console.base.requests import actor_of
from trax.console.base.sections import paged
from trax.console.pages.job_relatives import Children, children_of
from trax.core import clock
from trax.core.inputs.stored import Input
from trax.jobs.lookup import Job

_LINES_A_PAGE = 50
_MOST_CHARACTERS = 2_000  # that are read of a result, to show its start
_KINDS = {
    CheckpointKind.STEP.value: "",
    CheckpointKind.DECISION.value: "decision",
    CheckpointKind.SLEEP.value: "sleep",
    CheckpointKind.SIGNAL.value: "wait for a signal",
    CheckpointKind.CHILDREN.value: "children",
}


class _Event(NamedTuple):
    """Enough to put thousands of lines in order, of which one page is then read."""

    at: datetime
    pk: int
    source: str  # the table that has the row


@dataclass(frozen=True)
class Line:
    name: str
    kind: str
    at: datetime
    state: str  # which gives it a colour
    label: str
    attempt: int | None = None
    run_id: int | None = None
    seconds: float | None = None
    is_kept: bool = False  # a later attempt was given it, and did not do it again
    note: str = ""
    until: datetime | None = None
    value: str = ""  # masked JSON, which may be cut short
    key: str = ""  # names the value in the link that shows the whole of it
    children: Children | None = None


def flow_context(request: HttpRequest, job: Job) -> dict[str, Any]:
    """The context of `jobs/flow.html`. It is empty for a job with no step, wait or signal."""
    flow = _Flow(job, request)
    if not (events := flow.events()):
        return {}
    # The page opens on where the job is now.
    section = paged(request, "flow", events, _LINES_A_PAGE, around=len(events) - 1)
    lines = flow.lines(list(section.page))
    return {
        "flow": lines,
        "flow_pages": section,
        "has_children": any(line.children for line in lines),
        "opened": flow.opened(lines),
    }


class _Flow:
    def __init__(self, job: Job, request: HttpRequest) -> None:
        self._job, self._request = job, request
        # These leave out the attempts from when its manifest had a train that is restricted.
        self._runs = {run.pk: run for run in job.runs}
        self._numbers = {entry.run_id: n for n, entry in enumerate(job.entries, 1)}
        self._started_entries = {run.entry_id for run in job.runs}
        self._checkpoints = Checkpoint.objects.filter(job=job.entries[0].job_id, replayed=False)
        self._signals = SentSignal.objects.filter(job=job.entries[0].job_id)

    def events(self) -> list[_Event]:
        reached = self._checkpoints.values_list("started_at", "pk", "run")
        events = [_Event(at, pk, "checkpoint") for at, pk, run in reached if run in self._runs]
        events += [_Event(*row, "signal") for row in self._signals.values_list("sent_at", "pk")]
        if not events:
            return []
        failed = [run for run in self._job.runs if run.state == RunState.FAILED]
        events += [_Event(run.ended_at or run.started_at, run.pk, "run") for run in failed]
        if self._job.state == JobState.RUNNING:
            steps = self._job.runs[-1].steps.filter(state=StepState.IN_PROGRESS)
            events += [_Event(*row, "step") for row in steps.values_list("started_at", "pk")]
        return sorted(events)

    def lines(self, events: Sequence[_Event]) -> list[Line]:
        def shown(rows: QuerySet[Any], source: str) -> QuerySet[Any]:
            return rows.filter(pk__in=[it.pk for it in events if it.source == source])

        checkpoints = list(_with_start(shown(self._checkpoints, "checkpoint"), "result"))
        signals = list(_with_start(shown(self._signals, "signal"), "payload"))
        takers = self._checkpoints.kept().filter(signal_id__in=[it.pk for it in signals])
        taken = set(takers.values_list("signal_id", flat=True))
        failed = [self._runs[it.pk] for it in events if it.source == "run"]
        found = {
            "checkpoint": {it.pk: self._checkpoint(it) for it in checkpoints},
            "signal": {it.pk: _signal(it, is_taken=it.pk in taken) for it in signals},
            "run": {it.pk: self._failure(it) for it in failed},
            "step": {it.pk: self._in_progress(it) for it in shown(Step.objects.all(), "step")},
        }
        lines = (found[it.source].get(it.pk) for it in events)  # it may have been pruned since
        return [self._masked(line) for line in lines if line]

    def opened(self, lines: Sequence[Line]) -> Line | None:
        """The line whose whole value the query string asks for."""
        key = self._request.GET.get("value")
        if not (line := next((it for it in lines if it.key and it.key == key), None)):
            return None
        column, _, pk = line.key.partition("-")
        rows = self._checkpoints if column == "result" else self._signals
        value = rows.filter(pk=int(pk)).values_list(column, flat=True).first()
        return replace(line, value=self._secrets.scrub_json(value or "null"))

    @cached_property
    def _secrets(self) -> Input:
        """Those of every input that the job has had. It is only good for masking."""
        job_id = self._job.entries[0].job_id
        now = models.Job.objects.filter(pk=job_id).values_list("secrets", flat=True)
        earlier = Run.objects.filter(job=job_id).values_list("secrets", flat=True).distinct()
        pairs = [pair for text in {*now, *earlier} if text for pair in json.loads(text)]
        return Input(secrets=json.dumps(pairs) if pairs else "")

    def _masked(self, line: Line) -> Line:
        mask, value = self._secrets, line.value
        if len(value) <= _MOST_CHARACTERS:
            value = value and mask.scrub_json(value)
        elif mask.secrets:  # a secret that the cut went through could not be found
            value = "…"
        return replace(line, name=mask.scrub(line.name), note=mask.scrub(line.note), value=value)

    def _of_run(self, run_id: int) -> dict[str, Any]:
        return {"run_id": run_id, "attempt": self._numbers.get(run_id)}

    def _checkpoint(self, it: Any) -> Line:
        now = clock.now()
        is_over = it.ended_at is not None and it.ended_at <= now
        line = Line(
            it.name if not it.occurrence else f"{it.name} ({it.occurrence + 1})",
            _KINDS[it.kind],
            it.started_at,
            "done",
            "Done",
            seconds=(it.ended_at - it.started_at).total_seconds() if is_over else None,
            value="" if it.start == "null" and it.kind == CheckpointKind.STEP else it.start,
            key=f"result-{it.pk}",
            children=children_of(it, actor_of(self._request)) if it.children else None,
            **self._of_run(it.run_id),
        )
        if it.has_raised:
            return replace(line, state="failed", label="Raised" if it.forgotten_by else "Caught")
        if it.forgotten_by:
            is_redone = it.forgotten_by in self._started_entries
            return replace(line, state="redone", label="Redone" if is_redone else "To be redone")
        if not is_over:
            # A deploy may have dropped the wait, or the job may have been cancelled at it.
            if it.pk != self._wait_id:
                return replace(line, state="left", label="Not finished")
            note = "It times out" if it.times_out_at else "It ends" if it.ended_at else ""
            until = it.times_out_at or it.ended_at
            return replace(line, state="waiting", label="Waiting", note=note, until=until)
        if it.kind == CheckpointKind.SIGNAL and not it.signal_id:
            return replace(line, state="expired", label="Timed out")
        if line.children and line.children.completed < line.children.total:
            return replace(line, state="partly", label="Not all completed")
        is_kept = it.kind == CheckpointKind.STEP and it.run_id != self._job.runs[-1].pk
        return replace(line, is_kept=is_kept)

    @cached_property
    def _wait_id(self) -> int | None:
        entries = WaitingEntry.objects.queued().filter(job=self._job.entries[0].job_id)
        return entries.values_list("wait", flat=True).first()

    def _failure(self, run: Run) -> Line:
        return Line(
            run.failure_junction or "Outside a step",
            "",
            run.ended_at or run.started_at,
            "failed",
            "Failed",
            note=failure_text(run.failure_exception, run.failure_reason),
            **self._of_run(run.pk),
        )

    def _in_progress(self, step: Step) -> Line:
        seconds = (clock.now() - step.started_at).total_seconds()
        of_run = self._of_run(step.run_id)
        return Line(step.name, "", step.started_at, "running", "Running", seconds=seconds, **of_run)


def _with_start(rows: QuerySet[Any], column: str) -> QuerySet[Any]:
    """One character more than is needed tells that the value was cut."""
    cut: QuerySet[Any] = rows.annotate(start=Left(column, _MOST_CHARACTERS + 1))
    return cut.defer(column, "secrets")


def _signal(signal: Any, *, is_taken: bool) -> Line:
    return Line(
        signal.name,
        f"signal from {signal.sent_by}",
        signal.sent_at,
        "sent" if is_taken else "pending",
        "Taken" if is_taken else "Sent",
        value=signal.start,
        key=f"payload-{signal.pk}",
    )
