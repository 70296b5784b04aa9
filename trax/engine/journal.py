"""A run's steps and decisions. They are kept in memory, so no transaction of the train's own can
lose them, and the worker writes them in groups."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from datetime import timedelta

from django.utils import timezone

from runs.models import Decision, Run, Step, StepState

MAX_STEPS = 1_000
REPLAY_WINDOW = timedelta(hours=24)

Question = tuple[str, int]  # and how often the run had asked it before


class Journal:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._steps: list[Step] = []
        self._saved_states: dict[int, str] = {}
        self._asked: Counter[str] = Counter()
        self.decisions: list[Decision] = []

    def open_step(self, name: str) -> Step:
        step = Step(
            run_id=self._run.pk, position=len(self._steps), name=name, started_at=timezone.now()
        )
        if len(self._steps) < MAX_STEPS:
            self._steps.append(step)
        return step

    def close_step(self, step: Step, state: StepState) -> None:
        step.ended_at = timezone.now()
        step.state = state  # last, since the worker reads from another thread

    def current_junction(self) -> str:
        open_steps = (step for step in reversed(self._steps) if step.state == StepState.IN_PROGRESS)
        return next((step.name for step in open_steps), "")

    def unsaved_steps(self) -> list[Step]:
        return [
            copy(step)
            for step in self._steps
            if self._saved_states.get(step.position) != step.state
        ]

    def mark_saved(self, steps: Sequence[Step]) -> None:
        self._saved_states.update((step.position, step.state) for step in steps)

    def next_occurrence(self, question: str) -> int:
        return self._asked[question]

    def add_decision(self, decision: Decision) -> None:
        self._asked[decision.question] += 1
        self.decisions.append(decision)


def save_steps(steps: Sequence[Step]) -> None:
    if steps:
        Step.objects.bulk_create(
            map(copy, steps),
            update_conflicts=True,
            unique_fields=["run", "position"],
            update_fields=["state", "ended_at"],
        )


def save_decisions(decisions: Sequence[Decision]) -> None:
    if decisions:
        Decision.objects.bulk_create(decisions, ignore_conflicts=True)


def replayable(run: Run) -> dict[Question, Decision]:
    """The answers of the attempts that this one continues: one may have failed before it asked."""
    attempts = Run.objects.filter(entry__job_key=run.entry.job_key)
    replays = dict(attempts.values_list("pk", "entry__replay_of"))
    chain, earlier = [], run.entry.replay_of
    while earlier:
        chain.append(earlier)
        earlier = replays.get(earlier)
    fresh = Decision.objects.filter(run__in=chain, decided_at__gt=timezone.now() - REPLAY_WINDOW)
    return {
        (decision.question, decision.occurrence): decision for decision in fresh.order_by("run")
    }
