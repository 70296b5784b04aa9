from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.dispatch import receiver
from pydantic import Field

from deadletters.models import AWAITING, DeadLetter, DeadLetterStatus
from manifests.access import MANIFEST_RESTRICTED, forbidden_manifests
from operations.actors import Actor
from operations.bulk.options import MAX_NOTE, Options
from operations.bulk.selection import DIFFERS_FROM_PLAN, Outcome, Selection
from runs import queueing
from runs.actions import OTHER_ENTRY
from runs.corrections import MANIFESTS_OWN, Correction, CorrectionOptions, Corrector
from runs.models import EntryStatus, Job, QueueEntry, Run, WaitingEntry, of_attempt
from runs.queueing import OperatorRequest
from runs.redoing import RedoOptions, redo
from runs.signals import entries_withdrawn
from trax.core import clock
from trax.core.db import sql
from trax.core.db.sizes import StoredBytes
from trax.core.inputs.stored import Input

_NOT_STORED = "Its job is no longer stored."
_UNCORRECTED = "It had already been requeued, without this correction."
_NOT_REDONE = "It had already been requeued, so this redid nothing."
_NOT_AFRESH = "It had already been requeued, without asking afresh."


class AcknowledgeOptions(Options):
    note: str = Field(
        max_length=MAX_NOTE,
        description="Why. It is kept with each dead letter.",
        json_schema_extra={"why_needed": "needs a note that says why."},
    )


class RequeueOptions(CorrectionOptions, RedoOptions):
    to_job = "run__job"
    secrets_of_row = of_attempt("secrets", "run__")


class _Letter(NamedTuple):
    pk: int
    manifest_id: int | None
    run_id: int | None
    status: str
    requeued_as: int | None


def requeue(selection: Selection[RequeueOptions]) -> Outcome:
    """Queue each dead letter's job again. The undo data is the id of the entry that serves it.

    The dead letters of one manifest share one entry, which continues the job of the newest.
    """
    of_manifests = selection.rows.filter(manifest__isnull=False)
    manifests = queueing.lock_manifests(of_manifests.values_list("manifest", flat=True))
    outcome, awaiting, corrected = _sort_out(sql.lock(selection.rows), selection)
    of_manifest = _queued_by_operation(selection, manifests)
    others = WaitingEntry.objects.queued_for(manifests.keys() - of_manifest.keys())
    free = manifests.keys() - of_manifest.keys() - set(others.values_list("manifest", flat=True))
    newest = {it.manifest_id: it for it in awaiting if it.manifest_id in free}
    continued = [*(it for it in awaiting if not it.manifest_id), *newest.values()]

    request = OperatorRequest.of(selection, ask_afresh=selection.options.ask_afresh)
    of_run = queueing.requeue_runs(
        [it.run_id for it in continued if it.run_id],
        {pk: manifests[pk] for pk in newest if pk},
        request,
        corrected,
    )
    redo(of_run.values(), selection.options)
    without_run = [manifests[pk] for pk, it in newest.items() if pk and not it.run_id]
    of_manifest |= queueing.queue_manifests(without_run, request)
    of_manifest |= {pk: of_run[it.run_id] for pk, it in newest.items() if it.run_id}

    for pk, manifest_id, run_id, *_ in awaiting:
        if entry_id := of_manifest.get(manifest_id) or of_run.get(run_id or 0):
            outcome.changed[pk] = entry_id
        else:
            outcome.failed[pk] = OTHER_ENTRY if manifest_id else _NOT_STORED
    DeadLetter.objects.mark_requeued(outcome.changed)
    return outcome


def try_requeue(selection: Selection[RequeueOptions], *, skim: bool = False) -> Outcome:
    """The outcome of a requeue with a correction, which no dead letter of a manifest can have."""
    rows = selection.rows.order_by("pk")
    return _sort_out(rows, selection, skim=skim, is_plan=True)[0]


def sized_rows(selection: Selection[RequeueOptions]) -> QuerySet[Any] | None:
    """A correction reads each run's input and its job's. This goes by key, as `inputs_of` does."""
    if not selection.options.edit:
        return None
    size = StoredBytes(*Job.INPUT)
    of_job = Subquery(Job.objects.filter(pk=OuterRef("job")).values(size=size))
    of_run = Run.objects.filter(pk=OuterRef("run")).values(size=size + of_job)
    sized: QuerySet[Any] = selection.rows.annotate(row_bytes=Subquery(of_run))
    return sized


def _sort_out(
    rows: QuerySet[DeadLetter],
    selection: Selection[RequeueOptions],
    *,
    skim: bool = False,
    is_plan: bool = False,
) -> tuple[Outcome, list[_Letter], dict[int, tuple[Input, str | None]]]:
    """Settle the dead letters that cannot be requeued. Return the rest, and the new input and
    concurrency key for each of their runs that the correction changes."""
    letters = list(map(_Letter._make, rows.values_list(*_Letter._fields)))
    corrector = Corrector(selection.options.edit, selection.actor, is_plan=is_plan)
    outcome = _already_requeued(letters, selection.options, corrector)
    outcome.failed |= _without_step(letters, selection) | _refused(letters, selection.actor)
    awaiting = [it for it in letters if it.status == AWAITING and it.pk not in outcome.failed]
    if not selection.options.edit:
        return outcome, awaiting, {}

    correct = corrector.skim if skim else corrector.correct
    inputs, corrected = Run.objects.inputs_of([it.run_id for it in awaiting if it.run_id]), {}
    for letter in awaiting:
        if train_and_input := inputs.get(letter.run_id or 0):
            found = correct(*train_and_input, bool(letter.manifest_id))
        else:
            found = Correction(MANIFESTS_OWN if letter.manifest_id else _NOT_STORED)
        if found.values and selection.differs_from_plan(letter.pk, found.values):
            found = Correction(DIFFERS_FROM_PLAN)
        if found.values:
            outcome.values[letter.pk] = found.values
        if found.problem:
            outcome.failed[letter.pk] = found.problem
        elif found.stored and letter.run_id:
            outcome.changed[letter.pk] = None  # until it has an entry
            if not is_plan and found.stored.text != inputs[letter.run_id][1].text:
                corrected[letter.run_id] = (found.stored, found.key)
    return outcome, [letter for letter in awaiting if letter.pk not in outcome.failed], corrected


def _without_step(
    letters: Sequence[_Letter], selection: Selection[RequeueOptions]
) -> dict[int, str]:
    """The reason for each dead letter for which the step cannot be redone."""
    if not (options := selection.options).redo:
        return {}
    reached = selection.rows.filter(options.allowed_rows(selection.actor))
    can_redo = set(reached.values_list("pk", flat=True))
    return {
        it.pk: options.never_reached
        for it in letters
        if it.status == AWAITING and it.pk not in can_redo
    }


def _refused(letters: Sequence[_Letter], actor: Actor) -> dict[int, str]:
    manifest_ids = {letter.manifest_id for letter in letters if letter.manifest_id}
    forbidden, reasons = forbidden_manifests(manifest_ids, actor), {}
    for letter in letters:
        if letter.status == DeadLetterStatus.ACKNOWLEDGED:
            reasons[letter.pk] = "It had already been acknowledged."
        elif letter.status == AWAITING and letter.manifest_id in forbidden:
            reasons[letter.pk] = MANIFEST_RESTRICTED
    return reasons


def _already_requeued(
    letters: Sequence[_Letter], options: RequeueOptions, corrector: Corrector
) -> Outcome:
    """A dead letter that someone else requeued needs no change only if they asked for the same."""
    outcome = Outcome()
    serving = {it.pk: it.requeued_as for it in letters if it.status == DeadLetterStatus.RETRIED}
    needed = set(serving.values()) - {None} if options.edit or options.ask_afresh else set()
    found = QueueEntry.objects.filter(sql.AnyOf("pk", needed))
    found = found.filter(manifest=None) if options.edit else found.only("replay_of")
    entries = {it.pk: it for it in found}
    for pk, entry_id in serving.items():
        entry = entries.get(entry_id or 0)
        if options.redo:
            outcome.failed[pk] = _NOT_REDONE
        elif options.edit and not (entry and _is_corrected(entry, corrector)):
            outcome.failed[pk] = _UNCORRECTED
        elif options.ask_afresh and not (entry and entry.replay_of is None):
            outcome.failed[pk] = _NOT_AFRESH
        else:
            outcome.unchanged.append(pk)
    return outcome


def _is_corrected(entry: QueueEntry, corrector: Corrector) -> bool:
    stored = entry.stored_input
    return corrector.correct(entry.train_name, stored, False).stored == stored


def _queued_by_operation(selection: Selection, manifest_ids: Collection[int]) -> dict[Any, int]:
    """The entries that earlier batches queued for these manifests, even if they have since run."""
    if selection.operation is None or not manifest_ids:
        return {}
    own = QueueEntry.objects.filter(
        sql.AnyOf("manifest", manifest_ids), operation=selection.operation, by_operator=True
    )
    return dict(own.exclude(status=EntryStatus.CANCELLED).values_list("manifest", "pk"))


def acknowledge(selection: Selection[AcknowledgeOptions]) -> Outcome:
    """Set dead letters aside. The undo data is the time of the acknowledgement."""
    now = clock.now()
    letters = DeadLetter.objects.filter(sql.AnyOf("pk", selection.visible_ids))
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
