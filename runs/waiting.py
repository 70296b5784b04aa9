"""Why a queued job has not started, and why a train's next job has not."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import Max, Model

from manifests.models import Manifest, Train
from runs.claims import SWITCHED_OFF, Room, TrainGate, WaitReason, starting_now
from runs.hosts import OnlineHosts
from runs.lanes import due_lanes, read_gates
from runs.models import Checkpoint, CheckpointKind, Host, Job, Run, RunState, WaitingEntry
from trax.core import clock
from trax.core.db.sql import AnyOf
from trax.core.text import in_utc

_DISABLED = {WaitReason.GROUP_DISABLED, WaitReason.MANIFEST_DISABLED}
_NEED_AN_OPERATOR = {
    *_DISABLED,
    WaitReason.PAUSED,
    WaitReason.NO_HOST_FOR_TRAIN,
    WaitReason.NO_HOST_FOR_QUEUE,
    WaitReason.DEAD_LETTERED,
    WaitReason.NOT_DECLARED,
    WaitReason.PARENT_HELD,
}


@dataclass(frozen=True)
class Wait:
    """Why a job waits: a `reason` for programs, and a `message` for people."""

    reason: WaitReason
    message: str
    until: datetime | None = None  # if it waits for a time
    # The row that holds it, or the model whose rows do, as all the hosts may.
    holder: Model | type[Model] | None = field(default=None, repr=False, compare=False)

    @property
    def needs_operator(self) -> bool:
        return self.reason in _NEED_AN_OPERATOR

    def __str__(self) -> str:
        return self.message


_TURN_LASTS = timedelta(seconds=1)
FOR_A_SLOT = Wait(WaitReason.SLOT, "It is due, and waits for a free worker.", holder=Host)


def why_waiting(entries: Sequence[WaitingEntry]) -> dict[int, Wait]:
    """For each of these queued entries, the first thing that holds it. It takes a few queries."""
    if not entries:
        return {}
    facts = _Facts(entries)
    return {
        entry.pk: facts.suspended(entry)
        or facts.switched_off(entry)
        or facts.not_due(entry)
        or facts.no_host(entry)
        or facts.held_by_runs(entry)
        or FOR_A_SLOT
        for entry in entries
    }


def why_ids_wait(entry_ids: Collection[int]) -> dict[int, Wait]:
    """The same by id. It leaves out the entries that are not queued."""
    return why_waiting(_queued(entry_ids))


def why_trains_wait(names: Collection[str]) -> dict[str, Wait]:
    """For each of these trains that has a job queued, what holds its next one."""
    lanes = due_lanes(clock.END_OF_TIME).items()
    heads = [pk for lane, (_, pk, _) in lanes if lane.train_name in names]
    entries = list(WaitingEntry.objects.backlog().filter(AnyOf("pk", heads)).defer("input"))
    waits = why_waiting(entries)
    # A claim passes over the job of a disabled manifest, so what is behind it comes next.
    passed = [it.lane for it in entries if waits[it.pk].reason is WaitReason.MANIFEST_DISABLED]
    enabled = WaitingEntry.objects.of_enabled_manifests().order_by("run_at", "pk")
    behind = [entry for lane in passed for entry in enabled.in_lane(lane)[:1]]
    waits |= why_waiting(behind)

    found: dict[str, Wait] = {}
    for entry in sorted(entries + behind, key=lambda entry: _precedence(waits[entry.pk])):
        found.setdefault(entry.train_name, waits[entry.pk])
    return found


def has_ready(trains: Collection[str], queues: Collection[str]) -> bool:
    """Whether any of these trains' jobs is due, and is not held by a pause or by being disabled."""
    now = clock.now()
    lanes = [lane for lane in due_lanes(now) if lane.is_served(trains, queues)]
    room = Room(read_gates(lanes), now)
    enabled = WaitingEntry.objects.of_enabled_manifests().filter(run_at__lte=now)
    return any(
        not lane.group_id or enabled.in_lane(lane).exists()
        for lane in lanes
        if room.why_held(lane, None) not in SWITCHED_OFF
    )


def _queued(ids: Collection[int]) -> list[WaitingEntry]:
    return list(WaitingEntry.objects.queued().filter(AnyOf("pk", ids)).defer("input"))


def _precedence(wait: Wait) -> tuple[float, bool, int]:
    """Work that is due comes before any that is not, and of that, what is disabled comes last."""
    until = wait.until.timestamp() if wait.until else 0
    return until, wait.reason in _DISABLED, list(WaitReason).index(wait.reason)


def for_pause(train: Train) -> Wait:
    return Wait(WaitReason.PAUSED, f"The train {train} is paused.", holder=train)


def why_disabled(manifest: Manifest, *, by_operator: bool = False) -> Wait | None:
    """A job that an operator asked for runs even though its manifest is disabled."""
    if not (group := manifest.group).is_enabled:
        return Wait(WaitReason.GROUP_DISABLED, f"The group {group} is disabled.", holder=group)
    if not (manifest.is_enabled or by_operator):
        message = f"The manifest {manifest} is disabled."
        return Wait(WaitReason.MANIFEST_DISABLED, message, holder=manifest)
    return None


def for_own_runs(manifest_ids: Collection[int]) -> dict[int, Wait]:
    """For each of these manifests that has an active run."""
    runs = Run.objects.active_for(manifest_ids)
    waits = {}
    for pk, run_id, ran, runs_now in runs.values_list(
        "manifest", "pk", "train_name", "manifest__train_name"
    ):
        # A run of the train that it had before may be restricted, and so is not named.
        run = Run(pk=run_id) if ran == runs_now else None
        message = f"{run or 'A run'} of the manifest is still active."
        waits[pk] = Wait(WaitReason.MANIFEST_RUNNING, message, holder=run)
    return waits


class _Facts:
    def __init__(self, entries: Sequence[WaitingEntry]) -> None:
        names = {entry.train_name for entry in entries}
        trains = Train.objects.filter(AnyOf("name", names)).defer("input_schema")
        self._trains = {train.name: train for train in trains}
        ids = {entry.manifest_id for entry in entries if entry.manifest_id}
        self._manifests = (
            Manifest.objects.select_related("group").defer(*Manifest.INPUT).in_bulk(ids)
        )
        self._hosts = OnlineHosts()

        self._room = Room(
            read_gates({it.lane for it in entries}), clock.now(), rates=_of_late_turns
        )
        self._running = for_own_runs(ids)

        now = clock.now()
        waits = {it.pk: it.wait_id for it in entries if it.wait_id and it.run_at > now}
        found = Checkpoint.objects.defer("result", "secrets").in_bulk(waits.values())
        self._waits = {pk: found.get(wait_id) for pk, wait_id in waits.items()}

        repeated = {it.job_id for it in entries if it.retries_used or it.postponements}
        jobs = Job.objects.filter(AnyOf("pk", repeated))
        self._max_retries = dict(jobs.values_list("pk", "max_retries"))
        attempts = Run.objects.filter(AnyOf("job", repeated)).values("job")
        latest = Run.objects.filter(pk__in=attempts.annotate(last=Max("pk")).values("last"))
        rows = latest.values_list("job", "pk", "state")
        self._last_run = {job_id: Run(pk=pk, state=state) for job_id, pk, state in rows}

    def suspended(self, entry: WaitingEntry) -> Wait | None:
        if not (wait := self._waits.get(entry.pk)):
            return None
        until = entry.run_at if entry.run_at < clock.END_OF_TIME else None
        message = f"It waits for the signal “{wait.name}”"
        if wait.kind == CheckpointKind.SLEEP:
            message = f"It sleeps at “{wait.name}”"
        elif wait.kind == CheckpointKind.CHILDREN:
            left = f"{wait.children_left:,} of its {wait.children:,}"
            message = f"It waits for {left} children at “{wait.name}”"
        message += f" until {in_utc(until)}." if until else "."
        return Wait(WaitReason(wait.kind), message, until)

    def switched_off(self, entry: WaitingEntry) -> Wait | None:
        train, manifest = self._train_and_manifest(entry)
        if self._room.why_held(entry.lane, None) is WaitReason.PAUSED:
            return for_pause(train)
        return why_disabled(manifest, by_operator=entry.by_operator) if manifest else None

    def not_due(self, entry: WaitingEntry) -> Wait | None:
        if entry.run_at <= clock.now():
            return None
        at, last = in_utc(entry.run_at), self._last_run.get(entry.job_id)
        if last and last.state == RunState.POSTPONED:
            reason, message = WaitReason.POSTPONED, f"Its train asked to run again at {at}."
        elif retry := entry.retries_used:
            reason = WaitReason.RETRY_TIME
            most = self._max_retries.get(entry.job_id, 0)  # a Celery task counts its own
            message = f"Retry {retry}{f' of {most}' if retry <= most else ''} is due at {at}."
        else:
            reason, message = WaitReason.NOT_DUE, f"It is not due until {at}."
        return Wait(reason, message, entry.run_at, last)

    def no_host(self, entry: WaitingEntry) -> Wait | None:
        if not self._hosts.know(entry.train_name):
            message = f"No online host knows the train {entry.train_name}."
            return Wait(WaitReason.NO_HOST_FOR_TRAIN, message, holder=Host)
        if not self._hosts.serve(entry.train_name, entry.queue):
            message = f"No online host runs its train from the queue {entry.queue}."
            return Wait(WaitReason.NO_HOST_FOR_QUEUE, message, holder=Host)
        return None

    def held_by_runs(self, entry: WaitingEntry) -> Wait | None:
        train, manifest = self._train_and_manifest(entry)
        if manifest and manifest.pk in self._running:
            return self._running[manifest.pk]
        gate, group_gate = self._room.gates.of(entry.lane)
        match reason := self._room.why_held(entry.lane, entry.key):
            case WaitReason.KEY:
                run = Run(pk=gate.held_keys[entry.key or ""])
                return Wait(reason, f"{run} holds its key, {entry.key}.", holder=run)
            case WaitReason.LIMIT:
                return Wait(reason, f"Its train is {_at_limit(gate.limit)}.", holder=train)
            case WaitReason.GROUP_LIMIT if manifest:
                message = f"Its group {manifest.group} is {_at_limit(group_gate.limit)}."
                return Wait(reason, message, holder=manifest.group)
            case WaitReason.RATE:
                return Wait(
                    reason, f"It waits its turn under the rate of {gate.rate}.", holder=train
                )
        return None

    def _train_and_manifest(self, entry: WaitingEntry) -> tuple[Train, Manifest | None]:
        train = self._trains.get(entry.train_name) or Train(name=entry.train_name)
        return train, self._manifests.get(entry.manifest_id or 0)


def _of_late_turns(train: TrainGate, now: datetime) -> int:
    """A turn that has only just come will be taken. If none is, it is a worker that is missing."""
    return starting_now(train, now - _TURN_LASTS)


def _at_limit(limit: int | None) -> str:
    """The count stops at the limit, since a group's includes the runs of restricted trains."""
    return f"at its limit, {limit:,} of {limit:,}"
