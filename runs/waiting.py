"""Why a queued job has not started, and why a train's next job has not."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import Count, Max, Model, OuterRef, Subquery

from manifests.models import Manifest, Train
from operations import clock
from operations.db.sql import AnyOf
from operations.text import in_utc
from runs.hosts import OnlineHosts
from runs.lanes import due_lanes
from runs.models import Host, QueueEntry, Run, RunState


class WaitReason(StrEnum):
    """In the order in which they are looked for."""

    PAUSED = "PAUSED"
    GROUP_DISABLED = "GROUP_DISABLED"
    MANIFEST_DISABLED = "MANIFEST_DISABLED"
    RETRY_TIME = "RETRY_TIME"
    POSTPONED = "POSTPONED"
    NOT_DUE = "NOT_DUE"
    NO_HOST_FOR_TRAIN = "NO_HOST_FOR_TRAIN"
    NO_HOST_FOR_QUEUE = "NO_HOST_FOR_QUEUE"
    MANIFEST_RUNNING = "MANIFEST_RUNNING"
    KEY = "KEY"
    LIMIT = "LIMIT"
    GROUP_LIMIT = "GROUP_LIMIT"
    RATE = "RATE"
    SLOT = "SLOT"
    # These are a manifest's, which has no job in the queue.
    DEAD_LETTERED = "DEAD_LETTERED"
    NOT_DECLARED = "NOT_DECLARED"
    PARENT_HELD = "PARENT_HELD"
    PARENT = "PARENT"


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


def why_waiting(entries: Sequence[QueueEntry]) -> dict[int, Wait]:
    """For each of these queued entries, the first thing that holds it. It takes a few queries."""
    if not entries:
        return {}
    facts = _Facts(entries)
    return {
        entry.pk: facts.switched_off(entry)
        or facts.not_due(entry)
        or facts.no_host(entry)
        or facts.held_by_runs(entry)
        or FOR_A_SLOT
        for entry in entries
    }


def why_trains_wait(names: Collection[str]) -> dict[str, Wait]:
    """For each of these trains that has a job queued, what holds its next one."""
    heads = [
        head.entry_id
        for lane, head in due_lanes(clock.END_OF_TIME).items()
        if lane.train_name in names
    ]
    waits = _waits_by_entry(heads)
    # The dispatcher passes over the job of a disabled manifest, so what is behind it comes next.
    passed = [it.pk for it, wait in waits.items() if wait.reason is WaitReason.MANIFEST_DISABLED]
    if passed:
        enabled = QueueEntry.objects.queued().of_enabled_manifests().order_by("run_at", "pk")
        behind = Subquery(enabled.filter(lane=OuterRef("lane")).values("pk")[:1])
        ids = QueueEntry.objects.filter(AnyOf("pk", passed)).values_list(behind, flat=True)
        waits |= _waits_by_entry([pk for pk in ids if pk])

    found: dict[str, Wait] = {}
    for entry in sorted(waits, key=lambda entry: _precedence(waits[entry])):
        found.setdefault(entry.train_name, waits[entry])
    return found


def _waits_by_entry(ids: Collection[int]) -> dict[QueueEntry, Wait]:
    entries = list(QueueEntry.objects.queued().filter(AnyOf("pk", ids)).defer(*QueueEntry.INPUT))
    waits = why_waiting(entries)
    return {entry: waits[entry.pk] for entry in entries}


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
    def __init__(self, entries: Sequence[QueueEntry]) -> None:
        names = {entry.train_name for entry in entries}
        trains = Train.objects.filter(AnyOf("name", names)).defer("input_schema")
        self._trains = {train.name: train for train in trains}
        ids = {entry.manifest_id for entry in entries if entry.manifest_id}
        self._manifests = Manifest.objects.select_related("group").in_bulk(ids)
        self._hosts = OnlineHosts()

        active = Run.objects.active()
        limited = [name for name, train in self._trains.items() if train.max_active_jobs]
        in_train = active.filter(AnyOf("train_name", limited)).values_list("train_name")
        self._in_train = dict(in_train.annotate(Count("pk")))
        capped = {it.group_id for it in self._manifests.values() if it.group.max_active_jobs}
        in_group = active.filter(manifest__group__in=capped).values_list("manifest__group")
        self._in_group = dict(in_group.annotate(Count("pk")))
        self._running = for_own_runs(ids)
        keys = AnyOf("key", {entry.key for entry in entries if entry.key})
        keyed = Run.objects.filter(keys, AnyOf("train_name", names), ended_at=None)
        self._of_key = {(run.train_name, run.key): run for run in keyed.only("train_name", "key")}

        repeated = {it.job_key for it in entries if it.retries_used or it.postponements}
        attempts = Run.objects.filter(entry__job_key__in=repeated).values("entry__job_key")
        latest = Run.objects.filter(pk__in=attempts.annotate(last=Max("pk")).values("last"))
        rows = latest.values_list("entry__job_key", "pk", "state")
        self._last_run = {job_key: Run(pk=pk, state=state) for job_key, pk, state in rows}

    def switched_off(self, entry: QueueEntry) -> Wait | None:
        train, manifest = self._train_and_manifest(entry)
        if train.is_paused:
            return for_pause(train)
        return why_disabled(manifest, by_operator=entry.by_operator) if manifest else None

    def not_due(self, entry: QueueEntry) -> Wait | None:
        if entry.run_at <= clock.now():
            return None
        at, last = in_utc(entry.run_at), self._last_run.get(entry.job_key)
        if last and last.state == RunState.POSTPONED:
            reason, message = WaitReason.POSTPONED, f"Its train asked to run again at {at}."
        elif retry := entry.retries_used:
            reason = WaitReason.RETRY_TIME
            message = f"Retry {retry} of {entry.max_retries} is due at {at}."
        else:
            reason, message = WaitReason.NOT_DUE, f"It is not due until {at}."
        return Wait(reason, message, entry.run_at, last)

    def no_host(self, entry: QueueEntry) -> Wait | None:
        if not self._hosts.know(entry.train_name):
            message = f"No online host knows the train {entry.train_name}."
            return Wait(WaitReason.NO_HOST_FOR_TRAIN, message, holder=Host)
        if not self._hosts.serve(entry.train_name, entry.queue):
            message = f"No online host runs its train from the queue {entry.queue}."
            return Wait(WaitReason.NO_HOST_FOR_QUEUE, message, holder=Host)
        return None

    def held_by_runs(self, entry: QueueEntry) -> Wait | None:
        train, manifest = self._train_and_manifest(entry)
        if manifest and manifest.pk in self._running:
            return self._running[manifest.pk]
        if run := self._of_key.get((entry.train_name, entry.key)):
            return Wait(WaitReason.KEY, f"{run} holds its key, {entry.key}.", holder=run)
        if full := _at_limit(self._in_train.get(train.name, 0), train.max_active_jobs):
            return Wait(WaitReason.LIMIT, f"Its train is {full}.", holder=train)
        group = manifest.group if manifest else None
        if group and (full := _at_limit(self._in_group.get(group.pk, 0), group.max_active_jobs)):
            return Wait(WaitReason.GROUP_LIMIT, f"Its group {group} is {full}.", holder=group)
        # A turn that nobody has taken means that it is a worker that is missing.
        if train.rate and train.next_start_at and clock.now() < train.next_start_at + _TURN_LASTS:
            message = f"It waits its turn under the rate of {train.rate}."
            return Wait(WaitReason.RATE, message, holder=train)
        return None

    def _train_and_manifest(self, entry: QueueEntry) -> tuple[Train, Manifest | None]:
        train = self._trains.get(entry.train_name) or Train(name=entry.train_name)
        return train, self._manifests.get(entry.manifest_id or 0)


def _at_limit(active: int, limit: int | None) -> str:
    """The count stops at the limit, since a group's includes the runs of restricted trains."""
    return f"at its limit, {limit:,} of {limit:,}" if limit and active >= limit else ""
