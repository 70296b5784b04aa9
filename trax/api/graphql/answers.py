"""Arguments and responses shared by the mutations that act on one id or a list of ids."""

from collections import Counter
from typing import Any

from graphene import Boolean, Int, ObjectType, String

from operations.actors import Actor
from operations.bulk.apply import apply_now
from operations.bulk.kinds import Kind
from operations.bulk.selection import Outcome
from runs.actions import RunOptions
from trax.api.graphql import lists
from trax.api.graphql.declaring import list_of, non_null, nullable, required
from trax.api.graphql.scalars import Long
from trax.core.errors import Refusal, Refused
from trax.core.values import MAX_IDS

IDS = required(list_of(Long), f"From 1 to {MAX_IDS:,} ids. An unknown one is skipped.")
ASK_AFRESH = lists.option_argument(RunOptions.declared()["ask_afresh"])
SUCCESS = non_null(Boolean, "False if it was refused, in which case nothing changed.")
MESSAGE = non_null(String, "What happened, or what to do about a refusal.")


class OperationResponse(ObjectType):
    """The answer to an action that ends within the request."""

    success = SUCCESS
    count = nullable(Int, "How many rows changed.")
    message = nullable(String, MESSAGE.description)
    id = nullable(Long, "The id of the row that was made or changed.")


def answer(kind: Kind, outcome: Outcome) -> dict[str, Any]:
    changed = len(outcome.changed)
    rows = kind.counted(changed)
    done = f"Asked {rows} to {kind.asks}." if kind.asks else f"Changed {rows}."
    sentences = [done if changed else "Nothing changed."]
    if outcome.unchanged:
        sentences.append(f"{len(outcome.unchanged):,} needed no change.")
    for reason, count in Counter(outcome.failed.values()).most_common():
        sentences.append(f"{count:,} skipped: {reason}")
    return {"success": True, "count": changed, "message": " ".join(sentences)}


def act_on_list(kind: Kind, actor: Actor, ids: list[int], **options: Any) -> dict[str, Any]:
    return answer(kind, apply_now(kind, ids, actor, **options))


def act_on_one(kind: Kind, actor: Actor, pk: int, **options: Any) -> dict[str, Any]:
    """Apply a kind to one row, and raise `Refused` if that row fails."""
    outcome = apply_now(kind, [pk], actor, **options)
    if reason := outcome.failed.get(pk):
        raise Refused(reason, Refusal.NOT_FOUND if outcome.missing else Refusal.WRONG_STATE)
    return answer(kind, outcome) | {"id": pk}


def changes_given(values: dict[str, Any]) -> dict[str, Any]:
    """The fields that are not null, with `clearMaxActiveJobs` as a `max_active_jobs` of None."""
    changes = {name: value for name, value in values.items() if value is not None}
    if changes.pop("clear_max_active_jobs", False):
        if "max_active_jobs" in changes:
            raise Refused("Give maxActiveJobs or clearMaxActiveJobs, not both.")
        changes["max_active_jobs"] = None
    return changes
