"""What a run's page shows of its journal: the steps as a timeline, the log and the decisions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from runs.models import Checkpoint, CheckpointKind, LogLine, Run, Step, StepState
from trax import conf
from trax.console.base.bars import percent
from trax.console.base.sections import paged
from trax.core import clock
from trax.engine.journal import FIRST_LINES, LAST_LINES
from trax.logs import is_handler_listed

_STEPS_A_PAGE, _DECISIONS_A_PAGE = 100, 50
_ENDED_TO = {
    CheckpointKind.SLEEP.value: "It ended to sleep at “{}”.",
    CheckpointKind.SIGNAL.value: "It ended to wait for the signal “{}”.",
    CheckpointKind.CHILDREN.value: "It ended to wait for its children at “{}”.",
}


@dataclass(frozen=True)
class StepBar:
    """A step's place on its run's timeline."""

    step: Step
    seconds: float
    start: str
    size: str


def journal_context(request: HttpRequest, run: Run) -> dict[str, Any]:
    # The page opens on the step that failed, or that the run is in.
    notable = run.steps.exclude(state=StepState.COMPLETED).last()
    if not notable and run.is_active:
        notable = run.steps.last()
    around = notable.position if notable else 0
    steps = paged(request, "steps", run.steps.all(), _STEPS_A_PAGE, around=around)
    return {
        "steps": steps,
        "timeline": _timeline(run, steps.page),
        "log": _with_gaps(run.log_lines.all()),
        "stores_logs": is_handler_listed(),
        "is_standalone": conf.is_standalone(),
        "first_lines": FIRST_LINES,
        "last_lines": LAST_LINES,
        "decisions": paged(request, "decisions", run.decisions.order_by("pk"), _DECISIONS_A_PAGE),
    }


def why_postponed(run: Run) -> str:
    """A run leaves a wait through a junction of the wait's name."""
    left_at = run.steps.filter(state=StepState.POSTPONED).values("name")
    waits = Checkpoint.objects.filter(
        job=run.job_id, run__lte=run.pk, kind__in=_ENDED_TO, name__in=left_at
    )
    if wait := waits.defer("result", "secrets").order_by("pk").last():
        return _ENDED_TO[wait.kind].format(wait.masked_name)
    return "Its train asked to run again later."


def seconds_of(run: Run) -> float:
    return ((run.ended_at or clock.now()) - run.started_at).total_seconds()


def _timeline(run: Run, steps: Iterable[Step]) -> list[StepBar]:
    whole, end, bars = seconds_of(run), run.ended_at or clock.now(), []
    for step in steps:
        seconds = ((step.ended_at or end) - step.started_at).total_seconds()
        size = max(seconds, whole / 100)  # so that even the shortest step is visible
        start = min((step.started_at - run.started_at).total_seconds(), whole - size)
        bars.append(StepBar(step, seconds, percent(start, whole), percent(size, whole)))
    return bars


def _with_gaps(lines: Iterable[LogLine]) -> list[tuple[int, LogLine]]:
    """Each line, after the number of lines that were left out just before it."""
    shown, previous = [], 0
    for line in lines:
        shown.append((line.number - previous - 1, line))
        previous = line.number
    return shown
