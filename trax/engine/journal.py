"""A run's steps, progress and decisions.

They are kept in memory, so that no transaction of the train's own can lose them, and the worker
writes them in groups.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from operations import clock
from runs.models import Decision, Progress, Run, Step, StepState
from trax.engine.started import StartedRun

MAX_STEPS = 1_000
REPLAY_WINDOW = timedelta(hours=24)

Question = tuple[str, int]  # and how often the run had asked it before


class StepRecord(NamedTuple):
    """It is replaced and never changed, so another thread cannot read it half written."""

    position: int
    name: str
    state: str
    started_at: datetime
    ended_at: datetime | None = None


class Journal:
    __slots__ = ("_asked", "_progress", "_saved", "_saved_progress", "_steps", "decisions")

    def __init__(self) -> None:
        self._steps: list[StepRecord] = []
        self._saved: dict[int, StepRecord] = {}
        self._asked: dict[str, int] = {}
        self._progress: Progress | None = None
        self._saved_progress: Progress | None = None
        self.decisions: list[Decision] = []

    def open_step(self, name: str) -> StepRecord:
        step = StepRecord(len(self._steps), name, StepState.IN_PROGRESS, clock.now())
        if step.position < MAX_STEPS:
            self.record(step)
        return step

    def close_step(self, step: StepRecord, state: StepState) -> None:
        if step.position < MAX_STEPS:
            self.record(StepRecord(step.position, step.name, state, step.started_at, clock.now()))

    def record(self, step: StepRecord) -> None:
        """Add the next step, or replace the one at its position."""
        self._steps[step.position : step.position + 1] = [step]

    def current_junction(self) -> str:
        for step in reversed(self._steps):
            if step.ended_at is None:
                return step.name
        return ""

    def unsaved_steps(self) -> list[StepRecord]:
        return [step for step in self._steps if self._saved.get(step.position) is not step]

    def report(self, progress: Progress) -> None:
        self._progress = progress

    def unsaved_progress(self) -> Progress | None:
        return None if self._progress == self._saved_progress else self._progress

    def mark_saved(self, steps: Sequence[StepRecord], progress: Progress | None) -> None:
        self._saved_progress = progress or self._saved_progress
        self._saved.update((step.position, step) for step in steps)

    def next_occurrence(self, question: str) -> int:
        return self._asked.get(question, 0)

    def add_decision(self, decision: Decision) -> None:
        self._asked[decision.question] = self.next_occurrence(decision.question) + 1
        self.decisions.append(decision)


def save_steps(by_run: Mapping[int, Sequence[StepRecord]]) -> None:
    Step.objects.bulk_create(
        [Step(run_id=pk, **step._asdict()) for pk, steps in by_run.items() for step in steps],
        update_conflicts=True,
        unique_fields=["run", "position"],
        update_fields=["state", "ended_at"],
    )


def save_progress(by_run: Mapping[int, Progress | None]) -> None:
    runs = [
        Run(pk=pk, progress_done=progress.done, progress_total=progress.total)
        for pk, progress in by_run.items()
        if progress
    ]
    Run.objects.bulk_update(runs, ["progress_done", "progress_total"])


def save_decisions(decisions: Sequence[Decision]) -> None:
    Decision.objects.bulk_create(decisions, ignore_conflicts=True)


def replayable(run: StartedRun) -> dict[Question, Decision]:
    """The answers of all the attempts that this one continues, since one may have failed early."""
    attempts = Run.objects.filter(entry__job_key=run.job_key)
    replays = dict(attempts.values_list("pk", "entry__replay_of"))
    chain, earlier = [], run.replay_of
    while earlier:
        chain.append(earlier)
        earlier = replays.get(earlier)
    fresh = Decision.objects.filter(run__in=chain, decided_at__gt=clock.now() - REPLAY_WINDOW)
    return {
        (decision.question, decision.occurrence): decision for decision in fresh.order_by("run")
    }
