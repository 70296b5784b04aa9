from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from django.dispatch import receiver
from pydantic import Field

from deadletters.models import AWAITING, DeadLetter, DeadLetterStatus
from manifests.access import MANIFEST_RESTRICTED, forbidden_manifests
from manifests.inputs.stored import Input
from manifests.models import JobSpec
from operations import clock
from operations.bulk.options import MAX_NOTE, Options
from operations.bulk.rehearsal import RowPreview
from operations.bulk.selection import Outcome, Selection
from operations.db import sql
from runs import queueing
from runs.actions import OTHER_ENTRY, RunOptions
from runs.corrections import MANIFESTS_OWN, Corrected, CorrectionOptions, Corrector, input_changes
from runs.models import EntryStatus, QueueEntry, Run
from runs.signals import entries_withdrawn

_NOT_STORED = "Its job is no longer stored."


class AcknowledgeOptions(Options):
    note: str = Field(
        max_length=MAX_NOTE,
        description="Why. It is kept with each dead letter.",
        json_schema_extra={"why_needed": "needs a note that says why."},
    )


class RequeueOptions(CorrectionOptions, RunOptions):
    to_entry = "run__entry__"


class _Letter(NamedTuple):
    pk: int
    manifest_id: int | None
    run_id: int | None

    @property
    def merge_key(self) -> int:
        """Its manifest's id, or else its own id negated. Equal keys share one new entry."""
        return self.manifest_id or -self.pk


def requeue(selection: Selection[RequeueOptions]) -> Outcome:
    """Queue each dead letter's job again. The undo data is the id of the entry that serves it."""
    of_manifests = selection.rows.filter(manifest__isnull=False)
    manifests = queueing.lock_manifest_ids(of_manifests.values_list("manifest", flat=True))
    outcome = Outcome()
    if sql.is_postgresql() and not (manifests or selection.options.edit):
        outcome.changed = DeadLetter.objects.requeue_without_manifest(
            selection.visible_keys,
            selection.operation.pk if selection.operation else None,
            ask_afresh=selection.options.ask_afresh,
            is_canary=selection.is_canary,
        )
        queueing.wake_dispatcher()
    if rest := [pk for pk in selection.keys if pk not in outcome.changed]:
        outcome.add(_requeue_by_manifest(replace(selection, keys=rest), manifests))
    return outcome


def _requeue_by_manifest(selection: Selection[RequeueOptions], manifests: set[int]) -> Outcome:
    """Requeue any dead letters. Those of one manifest, which is locked, share one entry."""
    outcome = Outcome()
    awaiting = []
    forbidden = forbidden_manifests(manifests, selection.actor)
    for pk, status, *job in sql.lock(selection.rows).values_list("pk", "status", "manifest", "run"):
        if status == AWAITING and job[0] in forbidden:
            outcome.failed[pk] = MANIFEST_RESTRICTED
        elif status == AWAITING:
            awaiting.append(_Letter(pk, *job))
        elif status == DeadLetterStatus.RETRIED:
            outcome.unchanged.append(pk)
        else:
            outcome.failed[pk] = "It had already been acknowledged."

    corrected = _corrections(selection, awaiting) if selection.options.edit else {}
    outcome.failed |= {pk: found for pk, found in corrected.items() if isinstance(found, str)}
    awaiting = [letter for letter in awaiting if letter.pk not in outcome.failed]

    now = clock.now()
    already_queued = _queued_by_operation(selection, manifests)
    others = QueueEntry.objects.queued_for(manifests - already_queued.keys())
    taken = set(others.values_list("manifest", flat=True))
    newest = {letter.merge_key: letter for letter in awaiting}
    needing_entry = {
        job: letter
        for job, letter in newest.items()
        if job not in already_queued and job not in taken
    }
    new = _new_entries(selection, needing_entry, now) if needing_entry else {}
    for job, entry in new.items():
        found = corrected.get(newest[job].pk)
        if isinstance(found, _Correction) and found.new.stored != found.old:
            # Decisions that were made for the old input may be wrong for the new.
            entry.stored_input, entry.key, entry.replay_of = *found.new, None
    queueing.enqueue(list(new.values()))
    serving = already_queued | {job: entry.pk for job, entry in new.items()}

    for letter in awaiting:
        if entry_id := serving.get(letter.merge_key):
            outcome.changed[letter.pk] = entry_id
        else:
            outcome.failed[letter.pk] = OTHER_ENTRY if letter.manifest_id else _NOT_STORED
    DeadLetter.objects.mark_requeued(outcome.changed)
    return outcome


class _Correction(NamedTuple):
    old: Input
    new: Corrected


def _corrections(
    selection: Selection[RequeueOptions], letters: Sequence[_Letter]
) -> dict[int, _Correction | str]:
    """Each dead letter's corrected input, or the reason why it cannot have one."""
    corrector = Corrector(selection.options.edit, selection.actor)
    entries = _entries_of([letter.run_id for letter in letters if letter.run_id])
    found: dict[int, _Correction | str] = {}
    for letter in letters:
        if (entry := entries.get(letter.run_id or 0)) is None:
            found[letter.pk] = MANIFESTS_OWN if letter.manifest_id else _NOT_STORED
            continue
        old = Input(entry.input, entry.secrets, entry.fields_set)
        new = corrector.correct(entry.train_name, old, bool(letter.manifest_id))
        found[letter.pk] = new if isinstance(new, str) else _Correction(old, new)
    return found


def preview_requeue(selection: Selection[RequeueOptions]) -> Iterator[RowPreview]:
    awaiting = selection.rows.filter(status=AWAITING).order_by("pk")
    letters = [_Letter(*row) for row in awaiting.values_list("pk", "manifest", "run")]
    for pk, found in _corrections(selection, letters).items():
        if isinstance(found, str):
            yield RowPreview(pk, problem=found)
        else:
            yield RowPreview(pk, input_changes(found.old, found.new.stored), is_changed=True)


def _queued_by_operation(selection: Selection, manifest_ids: Collection[int]) -> dict[Any, int]:
    """The entries that earlier batches queued for these manifests, even if they have since run."""
    if selection.operation is None or not manifest_ids:
        return {}
    own = QueueEntry.objects.filter(
        sql.AnyOf("manifest", manifest_ids), operation=selection.operation, by_operator=True
    )
    return dict(own.exclude(status=EntryStatus.CANCELLED).values_list("manifest", "pk"))


def _new_entries(
    selection: Selection[RequeueOptions], needing_entry: dict[int, _Letter], now: datetime
) -> dict[int, QueueEntry]:
    manifests = queueing.lock_manifests([letter.manifest_id for letter in needing_entry.values()])
    earlier = _entries_of([letter.run_id for letter in needing_entry.values() if letter.run_id])
    entries = {}
    for job, letter in needing_entry.items():
        manifest = manifests.get(letter.manifest_id or 0)
        if letter.run_id:
            entry = queueing.next_attempt(earlier[letter.run_id], letter.run_id, manifest, now)
        elif manifest:
            entry = queueing.entry_from(manifest, now)
        else:
            continue
        entries[job] = queueing.mark_by_operator(
            selection, entry, ask_afresh=selection.options.ask_afresh
        )
    return entries


def _entries_of(run_ids: Collection[int]) -> dict[int, Any]:
    """Each run's entry. It takes two reads by key, since on stale statistics a join is slow."""
    runs = dict(Run.objects.filter(sql.AnyOf("pk", run_ids)).values_list("entry", "pk"))
    entries = QueueEntry.objects.filter(sql.AnyOf("pk", runs))
    carried = (*QueueEntry.JOB_FIELDS, *JobSpec.SPEC_FIELDS)
    rows = entries.values_list("id", *carried, named=True)
    return {runs[row.id]: row for row in rows}


def acknowledge(selection: Selection[AcknowledgeOptions]) -> Outcome:
    """Set dead letters aside. The undo data is the time of the acknowledgement."""
    now = clock.now()
    letters = DeadLetter.objects.filter(sql.AnyOf("pk", selection.visible_keys))
    outcome = Outcome(changed=dict.fromkeys(letters.acknowledge(selection.options.note, now), now))
    for pk, status in selection.rows_besides(outcome.changed).values_list("pk", "status"):
        if status == DeadLetterStatus.ACKNOWLEDGED:
            outcome.unchanged.append(pk)
        else:
            outcome.failed[pk] = "It had already been requeued."
    return outcome


@receiver(entries_withdrawn)
def reopen_for_withdrawn_entries(entry_ids: Sequence[int], **_: Any) -> list[int | None]:
    """A dead letter whose entry is withdrawn awaits again, so that its job is not lost."""
    served = sql.lock(DeadLetter.objects.filter(sql.AnyOf("requeued_as", entry_ids)))
    entries = {
        pk: entry_id
        for pk, status, entry_id in served.values_list("pk", "status", "requeued_as")
        if status == DeadLetterStatus.RETRIED
    }
    DeadLetter.objects.filter(sql.AnyOf("pk", entries)).reopen()
    return list(entries.values())
