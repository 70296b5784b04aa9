"""The state of the whole system, as far as an actor may see it."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet

from deadletters.filters import DEAD_LETTERS
from deadletters.models import AWAITING
from manifests.access import hidden_trains, train_scope
from manifests.models import Manifest
from operations.actors import Actor
from runs.filters import RUNS
from runs.hosts import OnlineHosts
from runs.lanes import due_lanes
from runs.models import Host, Run, RunState, WaitingEntry
from trax.core import clock
from trax.core.text import counted

FAILURES_TOLERATED = 10  # failed runs per hour
_NAMED = 5


@dataclass(frozen=True)
class Health:
    queue_depth: int
    in_progress: int
    overdue_runs: int  # of those in progress
    failed_last_hour: int
    dead_letters: int
    missing_trains: list[str]
    unserved_queues: list[str]
    unfit_manifests: list[str]  # the refs of the first few
    host_problems: list[str]

    @property
    def problems(self) -> list[str]:
        problems = self.host_problems[:_NAMED]
        if more := len(self.host_problems[_NAMED:]):
            problems.append(f"Hosts report {counted(more, 'more problem')}.")
        if self.dead_letters:
            problems.append(f"{counted(self.dead_letters, 'dead letter')} awaiting intervention.")
        if self.failed_last_hour > FAILURES_TOLERATED:
            problems.append(f"{self.failed_last_hour:,} runs failed in the last hour.")
        if self.overdue_runs:
            runs = counted(self.overdue_runs, "run")
            problems.append(
                f"{runs} did not stop after the timeout, and may hold a key or a limit."
            )
        if self.missing_trains:
            problems.append(
                f"Work is due, but no online host knows: {', '.join(self.missing_trains)}."
            )
        if queues := ", ".join(self.unserved_queues):
            problems.append(f"Work is due, but no online host serves its queue: {queues}.")
        if refs := self.unfit_manifests:
            named = ", ".join(refs[:_NAMED]) + (" and more" if refs[_NAMED:] else "")
            problems.append(f"The input no longer fits the train in these manifests: {named}.")
        return problems

    @property
    def status(self) -> str:
        return "Degraded" if self.problems else "Healthy"

    @property
    def description(self) -> str:
        return " ".join(self.problems) or "Nothing needs attention."


def health(actor: Actor) -> Health:
    runs = RUNS.readable(actor)
    hour_ago = clock.now() - timedelta(hours=1)
    missing_trains, unserved_queues = _without_a_host(actor)
    return Health(
        queue_depth=WaitingEntry.objects.backlog().filter(train_scope(actor)).count(),
        in_progress=runs.filter(state=RunState.IN_PROGRESS).count(),
        overdue_runs=overdue_runs(actor).count(),
        failed_last_hour=runs.filter(state=RunState.FAILED, ended_at__gte=hour_ago).count(),
        dead_letters=DEAD_LETTERS.visible(actor).filter(status=AWAITING).count(),
        missing_trains=missing_trains,
        unserved_queues=unserved_queues,
        unfit_manifests=_unfit_manifests(actor),
        host_problems=_host_problems(actor),
    )


def overdue_runs(actor: Actor) -> QuerySet[Run]:
    return RUNS.visible(actor).filter(state=RunState.IN_PROGRESS, is_overdue=True)


def _host_problems(actor: Actor) -> list[str]:
    hidden = hidden_trains(actor)
    return [
        f"{name}: {text}"
        for name, problems in Host.objects.online().order_by("name").values_list("name", "problems")
        for text, train_name in problems
        if train_name not in hidden
    ]


def _unfit_manifests(actor: Actor) -> list[str]:
    unfit = Manifest.objects.unfit().filter(train_scope(actor), is_enabled=True).order_by("pk")
    return list(unfit.values_list("external_id", flat=True)[: _NAMED + 1])


def _without_a_host(actor: Actor) -> tuple[list[str], list[str]]:
    """The trains with work due that no online host can run, and then the queues."""
    hosts, hidden = OnlineHosts(), hidden_trains(actor)
    lanes = [lane for lane in due_lanes(clock.now()) if lane.train_name not in hidden]
    due = {lane.train_name for lane in lanes}
    due |= set(Run.objects.pending().values_list("train_name", flat=True)) - hidden
    missing = {name for name in due if not hosts.know(name)}
    unserved = {
        lane.queue
        for lane in lanes
        if lane.train_name not in missing and not hosts.serve(lane.train_name, lane.queue)
    }
    return sorted(missing), sorted(unserved)
