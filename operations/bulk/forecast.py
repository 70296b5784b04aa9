"""Works out what a plan would do if it ran now. Every interface asks again as it shows a plan."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.db import Error, transaction
from django.db.models import Q

from operations.actors import Actor
from operations.bulk.apply import apply, fail_missing
from operations.bulk.kinds import Kind, kinds
from operations.bulk.plans import batches_of, chunked, ids_in_chunks, select
from operations.bulk.rehearsal import Reason, Rehearsal, Rehearser
from operations.bulk.selection import Outcome, Selection
from operations.bulk.summary import RowValues, Summary, Tally
from operations.models import Batch, BulkOperation, Source, Status
from trax.core import clock
from trax.core.db import sql, sqlite_throttle
from trax.core.db.savepoints import is_transient
from trax.core.db.statements import as_json
from trax.core.errors import Refused
from trax.core.text import storable

MOST_EXPLAINED = 10_000  # of the rows that a kind's `changeable` rules out
_MOST_REASONS, _MAX_REASON = 10, 300
_NOT_SHOWN = ""  # in place of a digest, for a row whose values the plan did not show


def refreshed(plan: BulkOperation, actor: Actor) -> BulkOperation:
    """Bring an open plan's `rehearsal` and `actionable` up to date. Return any other as it is."""
    kind = kinds.get(plan.kind)
    # An import's plan has checked every line already, and applies only what it showed.
    is_open = plan.status == Status.PLANNED and not (plan.has_expired or plan.preview)
    if not (is_open and kind and kind.has_code_for(plan) and actor.can(*kind.permissions)):
        return plan
    try:
        rehearsal = _rehearse(plan, kind, actor)
    except Error as error:
        if not is_transient(error):
            raise
        problem = "Some of its rows are locked, or the database is too busy"
        raise Refused(f"{problem}, so it was not rehearsed. Try again.") from None
    plan.actionable = plan.total
    if rehearsal:
        rehearsal.warnings = _warnings(plan, kind, actor)
        plan.rehearsal = rehearsal.model_dump(mode="json")
        plan.actionable = rehearsal.changing + rehearsal.unknown(plan.total)
    if kind.source == Source.CUSTOM and not plan.is_counted_exactly:
        plan.actionable = min(plan.actionable, _count(plan, kind.changeable or Q(), actor))
    still_open = BulkOperation.objects.filter(pk=plan.pk, status=Status.PLANNED)
    still_open.update(rehearsal=plan.rehearsal, actionable=plan.actionable)
    return plan


def _rehearse(plan: BulkOperation, kind: Kind, actor: Actor) -> Rehearsal | None:
    findings, rehearser = _Findings(plan.total), kind.rehearser
    if rehearser and rehearser.applies_to(kind.options.of_operation(plan.options)):
        _use_rehearser(findings, kind, rehearser, plan, actor)
    elif kind.source in {Source.UNDO, Source.IMPORT}:
        for batch in batches_of(plan):
            _dry_run(findings, kind, select(plan, actor, *batch.read()))
    elif kind.source == Source.FILTER and kind.changeable is not None:
        _use_condition(findings, kind, plan, actor)
    else:
        return None  # a host project's `changeable` is only an estimate
    return findings.rehearsal()


def _use_rehearser(
    findings: "_Findings", kind: Kind, rehearser: Rehearser, plan: BulkOperation, actor: Actor
) -> None:
    for batch in batches_of(plan):
        left = max(0, rehearser.most_rows - batch.start)
        if not (left or rehearser.skim):
            return
        selection, digests = select(plan, actor, *batch.read()), dict[Any, str]()
        for action, row_ids in (
            (rehearser.try_out, selection.row_ids[:left]),
            (rehearser.skim, selection.row_ids[left:]),
        ):
            if action and row_ids:
                for part in kind.parts_by_size(replace(selection, row_ids=row_ids)):
                    findings.add(outcome := fail_missing(action(part), part.row_ids))
                    digests |= {row_id: each.digest for row_id, each in outcome.values.items()}
        if rehearser.skim:
            _remember_values(batch, selection, digests)


def _remember_values(batch: Batch, selection: Selection, digests: Mapping[Any, str]) -> None:
    """Store a digest of what each row held when the plan was first shown.

    Later showings keep the first digests. A client may read a plan again without looking at its
    values, and that must not approve a value that nobody has seen.
    """
    if selection.payloads.get(selection.row_ids[0]) is None:
        batch.payloads = as_json([digests.get(row_id, _NOT_SHOWN) for row_id in selection.row_ids])
        batch.save(update_fields=["payloads"])


def _use_condition(findings: "_Findings", kind: Kind, plan: BulkOperation, actor: Actor) -> None:
    """Count the rows that match `changeable`, and try the rest to learn why they would not change.

    Trying the rows that would change would lock them, and cost as much as the operation itself.
    """
    certain, to_explain = _certain_to_change(plan, kind, actor), MOST_EXPLAINED
    for selection in _chunks(plan, actor):
        matching = selection.rows.filter(certain)
        if matching.count() == len(selection.row_ids):
            findings.changing += len(selection.row_ids)
            continue
        changing = set(matching.values_list("pk", flat=True))
        rest = [row_id for row_id in selection.row_ids if row_id not in changing]
        findings.changing += len(changing)
        findings.left_alone += len(rest[to_explain:])
        for row_ids in chunked(rest[:to_explain], kind.batch_size):
            _dry_run(findings, kind, replace(selection, row_ids=row_ids))
        to_explain = max(0, to_explain - len(rest))


def _certain_to_change(plan: BulkOperation, kind: Kind, actor: Actor) -> Q:
    allowed = kind.options.of_operation(plan.options).allowed_rows(actor)
    return Q(kind.changeable or Q(), allowed, ~kind.listing.touching_hidden(actor))


def _warnings(plan: BulkOperation, kind: Kind, actor: Actor) -> list[str]:
    counts = ((_count(plan, condition, actor), words) for condition, words in kind.warnings)
    warnings = [words.format(rows=kind.counted(count)) for count, words in counts if count]
    changing = _certain_to_change(plan, kind, actor)
    chunks = (each.rows.filter(changing) for each in _chunks(plan, actor))
    return warnings + kind.notes(chunks, kind.options.of_operation(plan.options))


def _count(plan: BulkOperation, condition: Q, actor: Actor) -> int:
    return sum(each.rows.filter(condition).count() for each in _chunks(plan, actor))


def _chunks(plan: BulkOperation, actor: Actor) -> Iterator[Selection]:
    return (select(plan, actor, row_ids, []) for row_ids in ids_in_chunks(plan))


def _dry_run(findings: "_Findings", kind: Kind, selection: Selection[Any]) -> None:
    for part in kind.parts_by_size(selection):
        with sqlite_throttle.throttled(), sql.background_transaction():
            findings.add(apply(kind, part))
            transaction.set_rollback(True)


class _Findings:
    """Adds up the outcomes of a plan's rows, a batch at a time."""

    def __init__(self, total: int) -> None:
        self.changing = self.unchanged = self.left_alone = 0
        self._total, self._tally = total, Tally(Summary())
        self._reasons = Counter[str]()

    def add(self, outcome: Outcome) -> None:
        self.changing += len(outcome.changed)
        self.unchanged += len(outcome.unchanged)
        self._reasons.update(storable(each, _MAX_REASON) for each in outcome.failed.values())
        for row_id, values in outcome.values.items():
            self._tally.count(values, fails=row_id in outcome.failed)
            if row_id in outcome.changed:
                self._tally.offer_for_sample(row_id, values)
        for row_id, reason in outcome.failed.items():
            self._tally.offer_for_sample(row_id, RowValues(), reason)

    def rehearsal(self) -> Rehearsal:
        failing = self._reasons.total()
        tried = self.changing + self.unchanged + failing
        commonest = self._reasons.most_common(_MOST_REASONS)
        return Rehearsal(
            **dict(self._tally.summary(tried_every_row=tried == self._total)),
            at=clock.now(),
            tried=tried,
            changing=self.changing,
            failing=failing,
            reasons=[Reason(reason=reason, count=count) for reason, count in commonest],
            left_alone=self.left_alone,
        )
