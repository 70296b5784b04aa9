from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from operations.bulk.selection import CHANGED_SINCE, Outcome, Selection
from operations.db import sql
from runs import queueing
from runs.models import ACTIVE, EntryStatus, QueueEntry, Run, RunState
from runs.signals import entries_withdrawn

RUN_STARTED = "Its run has already started."
OTHER_ENTRY = "Its manifest already has an entry queued by something else."
_BROUGHT_FORWARD = ("run_at", "by_operator", "operation_id", "ask_afresh", "replay_of", "lane")


def cancel(selection: Selection) -> Outcome:
    outcome = Outcome()
    pending, in_progress = [], []
    for pk, state, flagged in sql.lock(selection.rows).values_list(
        "pk", "state", "cancel_requested"
    ):
        if state not in ACTIVE:
            outcome.failed[pk] = f"It had already ended ({state.lower()})."
        elif state == RunState.PENDING:
            pending.append(pk)
        elif flagged:
            outcome.unchanged.append(pk)
        else:
            in_progress.append(pk)
    now = timezone.now()
    sql.update_alike(Run, pending, cancel_requested=True, state=RunState.CANCELLED, ended_at=now)
    sql.update_alike(Run, in_progress, cancel_requested=True)
    outcome.changed = dict.fromkeys(pending + in_progress)
    return outcome


def trigger(selection: Selection, *, delay: timedelta = timedelta()) -> Outcome:
    """Each memo has the entry's id and, for one that was already queued, how it stood."""
    outcome = Outcome()
    manifests = list(sql.lock(selection.rows))
    queued = queueing.lock_queued([manifest.pk for manifest in manifests])
    now = timezone.now()
    run_at = now + delay
    new, brought_forward = [], []
    for manifest in manifests:
        entry = queued.get(manifest.pk)
        if entry is None:
            new.append(
                queueing.mark_by_operator(
                    selection, queueing.entry_from(manifest, now, run_at=run_at)
                )
            )
        elif (
            entry.by_operator
            and entry.run_at <= run_at
            and not (selection.options.ask_afresh and entry.replay_of)
        ):
            outcome.unchanged.append(manifest.pk)
        else:
            before = {name: getattr(entry, name) for name in _BROUGHT_FORWARD}
            outcome.changed[manifest.pk] = {"entry": entry.pk, "before": before}
            entry.run_at = min(entry.run_at, run_at)
            brought_forward.append(queueing.mark_by_operator(selection, entry))
    queueing.enqueue(new)
    sql.update(brought_forward, _BROUGHT_FORWARD)
    queueing.wake_dispatcher()
    for entry in new:
        outcome.changed[entry.manifest_id] = {"entry": entry.pk}
    for entry in new + brought_forward:
        outcome.changed[entry.manifest_id]["left"] = change_token(entry)
    return outcome


def undo_trigger(selection: Selection) -> Outcome:
    outcome = Outcome()
    memos = {
        pk: selection.payloads[pk] for pk in sql.lock(selection.rows).values_list("pk", flat=True)
    }
    entries = lock_entries([memo["entry"] for memo in memos.values()])
    to_withdraw, to_put_back = [], []
    for pk, memo in memos.items():
        entry = entries.get(memo["entry"])
        if entry is None or entry.status == EntryStatus.DISPATCHED:
            outcome.failed[pk] = RUN_STARTED
        elif entry.status == EntryStatus.CANCELLED:
            outcome.unchanged.append(pk)
        elif change_token(entry) != memo["left"]:
            outcome.failed[pk] = CHANGED_SINCE
        elif before := memo.get("before"):
            for name in _BROUGHT_FORWARD:
                setattr(entry, name, entry._meta.get_field(name).to_python(before[name]))  # type: ignore[union-attr]
            to_put_back.append(entry)
            outcome.changed[pk] = None
        else:
            to_withdraw.append(entry.pk)
            outcome.changed[pk] = None
    sql.update(to_put_back, _BROUGHT_FORWARD)
    withdraw_locked(to_withdraw, timezone.now())
    return outcome


def change_token(entry: QueueEntry) -> str:
    """Differs once a later trigger, edit or retry has made use of a waiting entry."""
    parts = (entry.job_key, entry.retries_used, entry.ask_afresh, entry.operation_id, entry.lane)
    return ":".join(map(str, parts))


def withdraw(selection: Selection) -> Outcome:
    """Each memo has the time, and how many dead letters went back to waiting."""
    outcome = Outcome()
    queueing.lock_manifest_ids(selection.rows.values_list("manifest", flat=True))
    queued = []
    for pk, status in sql.lock(selection.rows).values_list("pk", "status"):
        if status == EntryStatus.QUEUED:
            queued.append(pk)
        elif status == EntryStatus.CANCELLED:
            outcome.unchanged.append(pk)
        else:
            outcome.failed[pk] = "It had already been dispatched."
    now = timezone.now()
    served = withdraw_locked(queued, now)
    outcome.changed = {pk: (now.isoformat(), served[pk]) for pk in queued}
    return outcome


def withdraw_locked(entry_ids: Sequence[int], now: datetime) -> Counter[int]:
    """Take queued entries out of the queue. Returns how many things each was to serve."""
    if not entry_ids:
        return Counter()
    sql.update_alike(QueueEntry, entry_ids, status=EntryStatus.CANCELLED, left_queue_at=now)
    answers: list[tuple[Any, Any]] = entries_withdrawn.send(QueueEntry, entry_ids=entry_ids)
    return Counter(entry_id for _, served in answers for entry_id in served or ())


def lock_entries(ids: Collection[int]) -> dict[int, QueueEntry]:
    rows = sql.lock(QueueEntry.objects.filter(sql.AnyOf("pk", ids))).defer("input", "secrets")
    return {entry.pk: entry for entry in rows}
