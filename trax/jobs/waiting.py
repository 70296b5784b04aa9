"""Why a queued job has not started."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.db.models import Count

from manifests.models import Manifest, Train
from operations import clock
from operations.db.sql import AnyOf
from operations.text import in_utc
from runs.hosts import OnlineHosts
from runs.models import QueueEntry, Run


class WaitReason(StrEnum):
    """What needs an operator comes before what passes by itself."""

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


@dataclass(frozen=True)
class Wait:
    """Why a job waits: a `reason` for programs, and a `message` for people."""

    reason: WaitReason
    message: str
    until: datetime | None = None  # if it waits for a time

    def __str__(self) -> str:
        return self.message


FOR_A_SLOT = Wait(WaitReason.SLOT, "It is due, and waits for a free worker.")


def why_waiting(entries: Sequence[QueueEntry]) -> dict[int, Wait]:
    """For each of these queued entries, the first thing that holds it. It takes a few queries."""
    if not entries:
        return {}
    facts = _Facts(entries)
    return {
        entry.pk: facts.switched_off(entry)
        or _not_due(entry)
        or facts.no_host(entry)
        or facts.held_by_runs(entry)
        or FOR_A_SLOT
        for entry in entries
    }


def _not_due(entry: QueueEntry) -> Wait | None:
    if entry.run_at <= clock.now():
        return None
    at = in_utc(entry.run_at)
    attempts = Run.objects.filter(entry__job_key=entry.job_key).order_by("-pk")
    if entry.postponements and attempts.values_list("state", flat=True).first() == "POSTPONED":
        return Wait(WaitReason.POSTPONED, f"Its train asked to run again at {at}.", entry.run_at)
    if entry.retries_used:
        message = f"Retry {entry.retries_used} of {entry.max_retries} is due at {at}."
        return Wait(WaitReason.RETRY_TIME, message, entry.run_at)
    return Wait(WaitReason.NOT_DUE, f"It is not due until {at}.", entry.run_at)


class _Facts:
    def __init__(self, entries: Sequence[QueueEntry]) -> None:
        names = {entry.train_name for entry in entries}
        trains = Train.objects.filter(AnyOf("name", names)).defer("input_schema")
        self._trains = {train.name: train for train in trains}
        ids = {entry.manifest_id for entry in entries if entry.manifest_id}
        self._manifests = Manifest.objects.select_related("group").in_bulk(ids)
        self._hosts = OnlineHosts()
        active = Run.objects.active()
        own = active.filter(AnyOf("train_name", names))
        self._in_train = dict(own.values_list("train_name").annotate(Count("pk")))
        groups = active.filter(manifest__group__in={it.group_id for it in self._manifests.values()})
        self._in_group = dict(groups.values_list("manifest__group").annotate(Count("pk")))
        self._of_manifest = dict(Run.objects.active_for(ids).values_list("manifest", "pk"))
        keyed = own.filter(AnyOf("key", {entry.key for entry in entries if entry.key}))
        rows = keyed.values_list("train_name", "key", "pk")
        self._of_key = {(name, key): pk for name, key, pk in rows}

    def switched_off(self, entry: QueueEntry) -> Wait | None:
        train, manifest = self._train_and_manifest(entry)
        if train.is_paused:
            return Wait(WaitReason.PAUSED, f"The train {train} is paused.")
        if manifest and not manifest.group.is_enabled:
            return Wait(WaitReason.GROUP_DISABLED, f"The group {manifest.group} is disabled.")
        if manifest and not (manifest.is_enabled or entry.by_operator):
            return Wait(WaitReason.MANIFEST_DISABLED, f"The manifest {manifest} is disabled.")
        return None

    def no_host(self, entry: QueueEntry) -> Wait | None:
        if not self._hosts.know(entry.train_name):
            message = f"No online host knows the train {entry.train_name}."
            return Wait(WaitReason.NO_HOST_FOR_TRAIN, message)
        if not self._hosts.serve(entry.train_name, entry.queue):
            message = f"No online host that knows its train serves the queue {entry.queue}."
            return Wait(WaitReason.NO_HOST_FOR_QUEUE, message)
        return None

    def held_by_runs(self, entry: QueueEntry) -> Wait | None:
        train, manifest = self._train_and_manifest(entry)
        if run := self._of_manifest.get(entry.manifest_id or 0):
            return Wait(WaitReason.MANIFEST_RUNNING, f"Run {run} of its manifest is still active.")
        if run := self._of_key.get((entry.train_name, entry.key)):
            return Wait(WaitReason.KEY, f"Run {run} holds its key, {entry.key}.")
        if (limit := train.max_active_jobs) and self._in_train.get(train.name, 0) >= limit:
            return Wait(WaitReason.LIMIT, f"The train {train} is at its limit of {limit:,}.")
        group = manifest.group if manifest else None
        if group and (limit := group.max_active_jobs) and self._in_group.get(group.pk, 0) >= limit:
            return Wait(WaitReason.GROUP_LIMIT, f"The group {group} is at its limit of {limit:,}.")
        if train.rate:
            return Wait(WaitReason.RATE, f"It waits its turn under the rate of {train.rate}.")
        return None

    def _train_and_manifest(self, entry: QueueEntry) -> tuple[Train, Manifest | None]:
        train = self._trains.get(entry.train_name) or Train(name=entry.train_name)
        return train, self._manifests.get(entry.manifest_id or 0)
