"""Drives the job engine, a step at a time or on real threads."""

from datetime import timedelta

from django.db.models.functions import Now
from django.utils import timezone

from manifests.models import Manifest
from manifests.trains.registry import definitions
from manifests.trains.sync import store_trains
from operations.actors import Actor
from operations.batches.writes import write_one
from runs.claims import sending_ahead, starting_now
from runs.models import Host, QueueEntry, Run, WaitingEntry
from tests.support.processes import until
from trax.engine.attempt import Attempt
from trax.engine.checkpoints import open_transactions
from trax.engine.execution import execute
from trax.engine.finish import finish_runs
from trax.engine.node import JobNode
from trax.engine.rounds import Rounds
from trax.engine.started import StartedRun
from trax.jobs.manifest_writes import UPSERT_MANIFESTS
from trax.trains import train

LONG_AFTER = timedelta(days=1)


class Nodes:
    def __init__(self):
        self._running = []

    def start(self, threads=1, queues=()):
        self._running.append(node := JobNode(threads, queues=queues))
        node.start()
        return node

    def shut_down(self, node, timeout):
        self._running.remove(node)
        node.shut_down(timeout)

    def close(self):
        for node in list(self._running):
            self.shut_down(node, 0)


def host(name="here", *, silent_for=timedelta(), trains=(), queues=()):
    return Host.objects.create(
        name=name,
        version="1",
        slots=8,
        trains=list(trains),
        queues=list(queues),
        started_at=timezone.now(),
        heartbeat_at=Now() - silent_for,
    )


def manifest(ref="job", train="test.succeeds", **fields):
    """Created or edited as the API would, so that its next slot is worked out."""
    item = {"ref": ref, "train": train, **fields}
    return Manifest.objects.get(pk=write_one(UPSERT_MANIFESTS, item, Actor.command_line()).id)


def start_runs(slots=100, *, on=None, skip_delays=False):
    """One round of a dispatcher. The runs stay in progress until `finish`."""
    due_by = timezone.now() + LONG_AFTER if skip_delays else None
    on = on or Host(name="test")
    return claim(definitions, slots, on, on.queues, due_by=due_by)


def claim(trains, slots, host, queues=(), *, due_by=None):
    """With no host, the runs are left pending, as for a Celery fleet."""
    rounds = Rounds(trains, host, queues, rates=starting_now if host else sending_ahead)
    started = rounds.run([], slots, due_by).started
    while len(started) < slots and not rounds.seconds_to_wait:
        started += rounds.run([], slots - len(started), due_by).started
    runs = Run.objects.filter(pk__in=[run.id for run in started])
    return list(runs.select_related("job").order_by("pk"))


def change_waiting(entries=None, **values):
    """Write columns of waiting entries directly: all that are queued, or the given listed ones."""
    rows = WaitingEntry.objects.queued()
    if entries is not None:
        rows = WaitingEntry.objects.filter(pk__in=[entry.pk for entry in entries])
    return rows.update(**values)


def run_trains(runs):
    """Call the trains of runs that have started, and return their results without storing them."""
    attempts = [Attempt(StartedRun.of(run)) for run in runs]
    for attempt in attempts:
        attempt.outer_transactions = open_transactions()
    return list(map(execute, attempts))


def finish(*runs):
    assert finish_runs(run_trains(runs)) == []


def ended(count):
    """Waits until that many runs have ended, and returns them, oldest first."""
    runs = Run.objects.exclude(ended_at=None).order_by("pk")
    until(lambda: runs.count() >= count, every=0.02)
    return list(runs)


def states(runs=None):
    return [run.state for run in (Run.objects.order_by("pk") if runs is None else runs)]


def steps(run):
    return list(run.steps.values_list("name", "state"))


def waiting():
    return list(QueueEntry.objects.queued().order_by("pk"))


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def stored_train(function=lambda run, job: None, name="it", **options):
    """Declares a train, and stores it as a node does when it starts."""
    declared = train(name=name, **options)(function)
    store_trains()
    return declared


def inputs(rows):
    """Of runs or of entries."""
    return [row.stored_input.masked() for row in rows]


def act_on_dead_letters(api, kind, options=""):
    where = "filter: {deadLetters: {status: AWAITING_INTERVENTION}}"
    plan = api.mutate(
        f"planBulkOperation(kind: {kind}, {where}, {options}) {{ operation {{ id }} }}"
    )
    api.mutate(f'confirmBulkOperation(id: "{plan["operation"]["id"]}") {{ success }}')
