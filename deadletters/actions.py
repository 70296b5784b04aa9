from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.dispatch import receiver
from pydantic import Field

from deadletters.models import AWAITING, DeadLetter, DeadLetterStatus
from manifests.access import MANIFEST_RESTRICTED, forbidden_manifests
from manifests.inputs.stored import Input
from manifests.models import JobSpec
from operations import clock
from operations.bulk.options import MAX_NOTE, Options
from operations.bulk.selection import DIFFERS_FROM_PLAN, Outcome, Selection
from operations.db import sql
from runs import queueing
from runs.actions import OTHER_ENTRY, RunOptions
from runs.corrections import MANIFESTS_OWN, Correction, CorrectionOptions, Corrector
from runs.models import EntryStatus, QueueEntry, Run
from runs.signals import entries_withdrawn

_NOT_STORED = "Its job is no longer stored."
_UNCORRECTED = "It had already been requeued, without this correction."
_NOT_AFRESH = "It had already been requeued, without asking afresh."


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
    status: str
    requeued_as: int | None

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
    outcome, awaiting, corrected = _sort_out(sql.lock(selection.rows), selection)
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
        if found and found.stored and found.stored != entry.stored_input:
            # Decisions that were made for the old input may be wrong for the new.
            entry.stored_input, entry.key, entry.replay_of = found.stored, found.key, None
    queueing.enqueue(list(new.values()))
    serving = already_queued | {job: entry.pk for job, entry in new.items()}

    for letter in awaiting:
        if entry_id := serving.get(letter.merge_key):
            outcome.changed[letter.pk] = entry_id
        else:
            outcome.failed[letter.pk] = OTHER_ENTRY if letter.manifest_id else _NOT_STORED
    DeadLetter.objects.mark_requeued(outcome.changed)
    return outcome


def try_requeue(selection: Selection[RequeueOptions], *, skim: bool = False) -> Outcome:
    """The outcome of a requeue with a correction, which no dead letter of a manifest can have."""
    rows = selection.rows.order_by("pk")
    outcome, _, corrected = _sort_out(rows, selection, skim=skim, is_plan=True)
    outcome.changed = {pk: None for pk, found in corrected.items() if found.stored}
    return outcome


def _sort_out(
    rows: QuerySet[DeadLetter],
    selection: Selection[RequeueOptions],
    *,
    skim: bool = False,
    is_plan: bool = False,
) -> tuple[Outcome, list[_Letter], dict[int, Correction]]:
    """Settle the dead letters that cannot be requeued. Return the rest, and their corrections."""
    letters = list(map(_Letter._make, rows.values_list(*_Letter._fields)))
    corrector = Corrector(selection.options.edit, selection.actor, is_plan=is_plan)
    outcome = _already_requeued(letters, selection.options, corrector)
    manifest_ids = {letter.manifest_id for letter in letters if letter.manifest_id}
    forbidden = forbidden_manifests(manifest_ids, selection.actor)
    for letter in letters:
        if letter.status == DeadLetterStatus.ACKNOWLEDGED:
            outcome.failed[letter.pk] = "It had already been acknowledged."
        elif letter.status == AWAITING and letter.manifest_id in forbidden:
            outcome.failed[letter.pk] = MANIFEST_RESTRICTED
    awaiting = [it for it in letters if it.status == AWAITING and it.pk not in outcome.failed]
    if not selection.options.edit:
        return outcome, awaiting, {}

    correct = corrector.skim if skim else corrector.correct
    entries, corrected = _entries_of([it.run_id for it in awaiting if it.run_id]), {}
    for letter in awaiting:
        if entry := entries.get(letter.run_id or 0):
            found = correct(entry.train_name, _input_of(entry), bool(letter.manifest_id))
        else:
            found = Correction(MANIFESTS_OWN if letter.manifest_id else _NOT_STORED)
        if found.values and selection.differs_from_plan(letter.pk, found.values):
            found = Correction(DIFFERS_FROM_PLAN)
        if found.values:
            outcome.values[letter.pk] = found.values
        if found.problem:
            outcome.failed[letter.pk] = found.problem
        else:
            corrected[letter.pk] = found
    return outcome, [letter for letter in awaiting if letter.pk in corrected], corrected


def _already_requeued(
    letters: Sequence[_Letter], options: RequeueOptions, corrector: Corrector
) -> Outcome:
    """A dead letter that someone else requeued needs no change only if they asked for the same."""
    outcome = Outcome()
    serving = {it.pk: it.requeued_as for it in letters if it.status == DeadLetterStatus.RETRIED}
    needed = set(serving.values()) - {None} if options.edit or options.ask_afresh else set()
    entries = QueueEntry.objects.in_bulk(needed)
    for pk, entry_id in serving.items():
        entry = entries.get(entry_id)
        if options.edit and not (entry and _is_corrected(entry, corrector)):
            outcome.failed[pk] = _UNCORRECTED
        elif options.ask_afresh and not (entry and entry.replay_of is None):
            outcome.failed[pk] = _NOT_AFRESH
        else:
            outcome.unchanged.append(pk)
    return outcome


def _is_corrected(entry: QueueEntry, corrector: Corrector) -> bool:
    stored = entry.stored_input
    return corrector.correct(entry.train_name, stored, bool(entry.manifest_id)).stored == stored


def _input_of(entry: Any) -> Input:
    return Input(entry.input, entry.secrets, entry.fields_set)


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
