"""Stores new manifests or queue entries, each at most once for its ref."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Any

from manifests.access import hidden_trains
from operations.actors import Actor
from operations.batches.items import REF_TAKEN, Effect, Result
from operations.db.sql import AnyOf

FORBIDDEN_TRAIN = "You may not use this train."


def forbidden() -> Result:
    return Result.failure(HTTPStatus.FORBIDDEN, FORBIDDEN_TRAIN)


def store_once(
    candidates: Sequence[Any], store: Callable[[list[Any]], None], actor: Actor | None
) -> list[Result]:
    """Store the candidates whose ref is new, and return a result for each candidate.

    A candidate is an unsaved row, or a `Result` if it has already failed. Repeating a ref with the
    same values succeeds, and repeating it with other values is a conflict.
    """
    hidden = hidden_trains(actor) if actor else ()
    candidates = [
        forbidden() if getattr(each, "train_name", None) in hidden else each for each in candidates
    ]
    rows = [each for each in candidates if not isinstance(each, Result)]
    if not rows:
        return list(candidates)
    stored = type(rows[0]).objects.filter(AnyOf("external_id", [row.external_id for row in rows]))
    holders = {row.external_id: row for row in stored.only("external_id", "fingerprint")}
    store([row for row in rows if holders.setdefault(row.external_id, row) is row])

    def result(row: Any) -> Result:
        holder = holders[row.external_id]
        if holder.fingerprint != row.fingerprint:
            return Result.failure(HTTPStatus.CONFLICT, REF_TAKEN)
        return Result.success(Effect.CREATED if holder is row else Effect.EXISTING, holder.pk)

    return [each if isinstance(each, Result) else result(each) for each in candidates]
