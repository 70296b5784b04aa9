"""The undos that touch dead letters. None overwrites a later change."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from django.db.models import Exists, OuterRef

from deadletters.models import AWAITING, DeadLetter, DeadLetterStatus
from manifests.access import MANIFEST_RESTRICTED, forbidden_manifests
from operations.bulk.selection import CHANGED_SINCE, Outcome, Selection
from operations.models import BulkOperation
from runs import joins, queueing, waits
from runs.actions import OTHER_ENTRY, RUN_STARTED, Withdrawn, withdraw_entries
from runs.models import QueueEntry, Run, WaitingEntry
from trax.core.db import sql

QUEUED_AGAIN = "Its job has been queued again since."
_CHILDREN_CANCELLED = "Children that its job waited for have been cancelled, so it could not go on."


def undo_requeue(selection: Selection, entry_ids: Mapping[int, int]) -> Outcome:
    outcome = Outcome()
    found = dict(selection.rows.values_list("pk", "manifest"))
    queueing.lock_manifest_ids(found.values())
    entries = queueing.lock_entries({entry_ids[pk] for pk in found})
    # A waiting entry can be edited, or taken over by a trigger or as a run's retry.
    of_a_requeue = WaitingEntry.objects.filter(sql.AnyOf("pk", entries), operation__kind="REQUEUE")
    as_queued = of_a_requeue.filter(retries_used=0, edited_at=None)
    untouched = set(as_queued.values_list("pk", flat=True))
    to_withdraw = set()
    for pk, status, entry_id in sql.lock(selection.rows).values_list("pk", "status", "requeued_as"):
        entry = entries.get(entry_ids[pk])
        if entry is None:
            outcome.failed[pk] = RUN_STARTED
        elif (
            entry_id != entry.pk
            or entry_id not in untouched
            or status == DeadLetterStatus.ACKNOWLEDGED
        ):
            outcome.failed[pk] = CHANGED_SINCE
        elif entry.withdrawn_at and not _withdrawn_by_earlier_batch(entry, selection.operation):
            outcome.unchanged.append(pk)
        else:
            outcome.changed[pk] = None
            if not entry.withdrawn_at:
                to_withdraw.add(entry.pk)
    withdraw_entries(to_withdraw)
    return outcome


def _withdrawn_by_earlier_batch(entry: WaitingEntry, undo: BulkOperation | None) -> bool:
    """Only a manifest's entry serves several dead letters, which may be in different batches."""
    if not (undo and undo.changed and entry.manifest_id and entry.withdrawn_at):
        return False
    return undo.started_at <= entry.withdrawn_at <= undo.advanced_at


def undo_acknowledge(selection: Selection, acknowledged_at: Mapping[int, datetime]) -> Outcome:
    outcome = Outcome()
    resolved = dict(sql.lock(selection.rows).values_list("pk", "resolved_at"))
    since = {"job": OuterRef("run__job"), "created_at__gt": OuterRef("resolved_at")}
    waiting = WaitingEntry.objects.filter(**since)
    later = (
        Exists(Run.objects.filter(**since)) | Exists(waiting.queued()) | Exists(waiting.withdrawn())
    )
    queued_again = set(selection.rows.filter(later).values_list("pk", flat=True))
    for pk, resolved_at in resolved.items():
        if resolved_at != acknowledged_at[pk]:
            outcome.failed[pk] = CHANGED_SINCE
        elif pk in queued_again:
            outcome.failed[pk] = QUEUED_AGAIN
        else:
            outcome.changed[pk] = None
    DeadLetter.objects.filter(sql.AnyOf("pk", outcome.changed)).reopen()
    return outcome


def undo_withdraw(selection: Selection, withdrawn: Mapping[int, Withdrawn]) -> Outcome:
    outcome = Outcome()
    manifests = queueing.lock_manifests(set(selection.rows.values_list("manifest", flat=True)))
    taken: set[int | None] = set(
        WaitingEntry.objects.queued_for(manifests).values_list("manifest", flat=True)
    )
    entries = list(queueing.lock_entries(selection.visible_ids).values())
    dispatched = selection.rows_besides([entry.pk for entry in entries])
    outcome.failed = dict.fromkeys(dispatched.values_list("pk", flat=True), CHANGED_SINCE)
    linked = sql.lock(DeadLetter.objects.filter(sql.AnyOf("requeued_as", [e.pk for e in entries])))
    unserved = {
        pk: entry_id
        for pk, status, entry_id in linked.values_list("pk", "status", "requeued_as")
        if status == AWAITING
    }
    still_awaiting = Counter(unserved.values())
    others = QueueEntry.objects.filter(sql.AnyOf("job", {entry.job_id for entry in entries}))
    newest = dict(others.order_by("pk").values_list("job", "pk"))

    wait_ids = {entry.wait_id for entry in entries if entry.wait_id}
    without_children = joins.with_cancelled_children(wait_ids)

    forbidden, returning = forbidden_manifests(manifests, selection.actor), []
    for entry in entries:
        if entry.withdrawn_at != withdrawn[entry.pk].at:
            outcome.failed[entry.pk] = CHANGED_SINCE
        elif still_awaiting[entry.pk] != withdrawn[entry.pk].dead_letters_reopened:
            outcome.failed[entry.pk] = (
                "A dead letter that was requeued as it has since been resolved."
            )
        elif newest[entry.job_id] != entry.pk:
            outcome.failed[entry.pk] = QUEUED_AGAIN
        elif entry.wait_id in without_children:
            outcome.failed[entry.pk] = _CHILDREN_CANCELLED
        elif entry.group_id and not entry.manifest_id:
            outcome.failed[entry.pk] = "Its manifest has been deleted."
        elif entry.manifest_id in forbidden:
            outcome.failed[entry.pk] = MANIFEST_RESTRICTED
        elif entry.manifest_id and entry.manifest_id in taken:
            outcome.failed[entry.pk] = OTHER_ENTRY
        else:
            taken.add(entry.manifest_id)
            returning.append(entry)
            outcome.changed[entry.pk] = None

    WaitingEntry.objects.filter(sql.AnyOf("pk", outcome.changed)).restore()
    queueing.update_from_manifests(returning, manifests)
    waits.wake_if_over({it.job_id: it.wait_id for it in returning if it.wait_id})
    served_again = {
        pk: entry_id for pk, entry_id in unserved.items() if entry_id in outcome.changed
    }
    DeadLetter.objects.mark_requeued(served_again)
    queueing.wake_dispatcher()
    return outcome
