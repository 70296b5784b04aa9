"""How many of a train's jobs stand at each step."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, Model, OuterRef, QuerySet, Subquery

from deadletters.models import AWAITING, DeadLetter
from operations.actors import Actor, permission
from runs.models import Job, Run, Step, StepState, WaitingEntry
from runs.states import JobState
from trax.console.base import cells
from trax.core.db import sql

_MOST_STEPS = 20


@dataclass(frozen=True)
class AtStep:
    """Each count is a link to its rows, or empty."""

    name: str
    waiting: str
    running: str
    failed: str


def steps_context(train_name: str, actor: Actor) -> dict[str, Any]:
    """The busiest steps. A job that is between steps, or queued, is at none."""
    waiting = _by(WaitingEntry.objects.suspended().filter(train_name=train_name), "wait__name")
    unended = Step.objects.filter(state=StepState.IN_PROGRESS)
    inner = unended.filter(run=OuterRef("run"), position__gt=OuterRef("position"))
    in_progress = Run.objects.in_progress().filter(train_name=train_name)
    running = _by(unended.filter(~Exists(inner), run__in=in_progress), "name")
    failed = Counter[str]()
    if actor.can(permission("view", DeadLetter)):
        letters = DeadLetter.objects.awaiting().filter(train_name=train_name)
        # For a join, PostgreSQL would read every train's runs.
        junction = Subquery(Run.objects.filter(pk=OuterRef("run")).values("failure_junction"))
        failed = _by(letters.annotate(junction=junction), "junction")

    def link(count: int, model: type[Model], **conditions: Any) -> str:
        url = cells.list_url(model, train_name=train_name, **conditions)
        return cells.anchor(url, cells.number(count)) if count else ""

    totals = waiting + running + failed
    at_steps = [
        AtStep(
            name,
            link(waiting[name], Job, state=JobState.WAITING, step=name),
            link(running[name], Job, state=JobState.RUNNING, step=name),
            link(failed[name], DeadLetter, status=AWAITING, failure_junction=name),
        )
        # By name, so that the rows keep their places while the page updates.
        for name, _ in sorted(totals.most_common(_MOST_STEPS))
    ]
    return {"at_steps": at_steps, "other_steps": len(totals) - len(at_steps)}


def _by(rows: QuerySet[Any], column: str) -> Counter[str]:
    counts = rows.order_by().values_list(column).annotate(Count("pk"))
    with sql.without_jit():
        return Counter({name: count for name, count in counts if name})
