"""Batch writes: one transaction, partial or atomic, with a result for each item."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from http import HTTPStatus
from typing import Any

from django.db import OperationalError, transaction

from operations import involved_trains
from operations.actors import Actor
from operations.audit import audited, target_in
from operations.batches import quota
from operations.batches.items import Effect, Item, Result, Writer
from trax.core.db.driver import sqlstate
from trax.core.db.paging import MAX_PAGE
from trax.core.db.savepoints import DEADLOCK, Rejected, write_or_bisect
from trax.core.errors import Invalid, Refusal, Refused, TooLarge

logger = logging.getLogger("trax.batches")

MAX_ITEMS = MAX_PAGE
MAX_BYTES = 1024 * 1024
_DEADLOCK_RETRIES = 5


class Mode(StrEnum):
    PARTIAL = "partial"
    ATOMIC = "atomic"


class Malformed(Refused):
    """The request does not have the right shape."""


@dataclass(frozen=True)
class Report:
    refs: list[str | None]
    results: list[Result]
    rolled_back: bool

    @property
    def summary(self) -> dict[str, int]:
        counts = Counter(result.effect for result in self.results)
        return {effect.value: counts[effect] for effect in Effect}

    def answer(self) -> dict[str, Any]:
        """Return the results and their summary, in the shape that the APIs send."""
        results = [
            {
                "index": index,
                "status": result.status,
                "ref": ref,
                "id": result.id,
                "version": result.version,
                "error": None
                if result.succeeded
                else {"title": result.title, "fields": result.fields},
            }
            for index, (ref, result) in enumerate(zip(self.refs, self.results, strict=True))
        ]
        return {"results": results, "summary": self.summary}

    @property
    def message(self) -> str:
        counts = [f"{n:,} {name.replace('_', ' ')}" for name, n in self.summary.items() if n]
        return ("Nothing was stored: " if self.rolled_back else "") + ", ".join(counts) + "."


def write_batch(writer: Writer, values: Sequence[Any], actor: Actor, mode: Mode) -> Report:
    """Check permissions and limits, charge the quota, write the items, and audit the batch."""
    target = target_in({"refs": list(filter(None, map(_ref, values)))})
    with audited(actor, writer.name, target=target) as record:
        actor.require(*writer.permissions)
        if not values:
            raise Refused("The batch has no items.")
        if len(values) > MAX_ITEMS:
            raise TooLarge(f"A batch takes at most {MAX_ITEMS} items, not {len(values):,}.")
        _refuse_unknown_fields(writer, values)
        with quota.charging(actor, len(values)) as charge:
            report = _write_in_mode(writer, values, actor, mode)
            charge.statuses.update(str(result.status) for result in report.results)
        record.details = {"mode": mode.value, "items": len(values), **report.summary}
        if report.rolled_back:
            record.result = Refusal.INVALID
    summary = " ".join(f"{name}={value}" for name, value in record.details.items())
    logger.info("batch=%s actor=%s %s", writer.name, actor.label, summary)
    return report


def write_one(writer: Writer, values: dict[str, Any], actor: Actor) -> Result:
    """Write a single item, and raise `Invalid` or `Refused` if it fails."""
    with transaction.atomic():
        actor.require(*writer.permissions)
        return write_items(writer, [values], actor)[0].raise_if_failed()


def _refuse_unknown_fields(writer: Writer, values: Sequence[Any]) -> None:
    """Refuse the whole batch for an unknown field, which means a bug in the caller."""
    known = writer.item.model_fields.keys()
    for index, value in enumerate(values):
        if isinstance(value, dict) and (unknown := value.keys() - known):
            raise Malformed(f"Item {index} has the unknown field {min(unknown)[:100]!a}.")


def _write_in_mode(writer: Writer, values: Sequence[Any], actor: Actor, mode: Mode) -> Report:
    retries = _DEADLOCK_RETRIES
    while True:
        try:
            with transaction.atomic():
                results = write_items(writer, values, actor)
                roll_back = mode == Mode.ATOMIC and not all(r.succeeded for r in results)
                transaction.set_rollback(roll_back)
            break
        except OperationalError as error:
            # Two clients that insert the same refs in opposite orders wait for each other.
            if sqlstate(error) != DEADLOCK or not retries:
                raise
            retries -= 1
    if roll_back:
        title = "Not applied, because another item of this atomic batch failed."
        undone = Result.not_applied(title)
        results = [undone if result.succeeded else result for result in results]
    return Report([_ref(value) for value in values], results, roll_back)


def write_items(writer: Writer, values: Sequence[Any], actor: Actor) -> list[Result]:
    """Write in partial mode, inside the caller's transaction."""

    def write(items: Sequence[Item]) -> list[Result]:
        results = []
        for _, answer in write_or_bisect(items, lambda some: writer.write(some, actor)):
            if isinstance(answer, Rejected):
                results.append(Result.failure(HTTPStatus.INTERNAL_SERVER_ERROR, answer.reason))
            else:
                results += answer
        return results

    results = check_each(writer.item, values, write)
    if not all(result.succeeded for result in results):
        involved_trains.note(None)  # a failed item may be about any train
    return results


def check_each(
    item: type[Item], values: Sequence[Any], check: Callable[[Sequence[Item]], list[Result]]
) -> list[Result]:
    """Parse the values, pass the well-formed items to `check`, and return all results in order."""
    parsed: list[Item | Result] = []
    for value in values:
        try:
            parsed.append(item.parse(value))
        except Invalid as error:
            parsed.append(Result.invalid(error))
    items = [each for each in parsed if isinstance(each, Item)]
    checked = iter(check(items) if items else ())
    return _skip_orphans(
        values, [each if isinstance(each, Result) else next(checked) for each in parsed]
    )


def _skip_orphans(values: Sequence[Any], results: list[Result]) -> list[Result]:
    failed_refs = set()
    for index, (value, result) in enumerate(zip(values, results, strict=True)):
        if result.missing_parent and result.missing_parent in failed_refs:
            title = "Not applied, because its parent failed earlier in the batch."
            results[index] = Result.not_applied(title)
        if not result.succeeded:
            failed_refs.add(_ref(value))
    return results


def _ref(value: object) -> str | None:
    ref = value.get("ref") if isinstance(value, dict) else None
    return ref if isinstance(ref, str) else None
