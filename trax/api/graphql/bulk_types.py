"""A bulk operation as GraphQL shows it."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Prefetch, prefetch_related_objects
from django.utils.text import capfirst
from graphene import Boolean, Field, Int, ObjectType, String
from graphql import GraphQLResolveInfo

from operations import models
from operations.bulk import access, canary, progress
from operations.bulk.kinds import filter_listings, filter_options
from operations.bulk.options import OptionField
from operations.imports import preview
from operations.imports.readers.options import Reading
from trax.api.graphql import enums, lists
from trax.api.graphql.answers import MESSAGE, SUCCESS
from trax.api.graphql.bulk_summaries import (
    BulkOperationEffects,
    BulkOperationFailureReason,
    BulkOperationPreview,
)
from trax.api.graphql.declaring import (
    input_type,
    list_of,
    non_null,
    nullable,
    object_type,
    optional,
)
from trax.api.graphql.scalars import UUID, DateTime, Long
from trax.core.db.paging import clamp, in_order

_FILTERS = {
    f"Bulk{capfirst(name).removesuffix('s')}Filter": listing
    for name, listing in filter_listings().items()
}
_CONDITIONS = "Conditions that are ANDed, as on the list."

BulkOperationFilterInput = input_type(
    "BulkOperationFilterInput",
    "Exactly one list. A blank value is refused.",
    **{
        listing.name: optional(
            input_type(f"{name}Input", _CONDITIONS, **lists.filter_arguments(listing)),
            f"Acts on {listing.model._meta.verbose_name_plural}.",
        )
        for name, listing in _FILTERS.items()
    },
)
BulkOperationFilter = object_type(
    "BulkOperationFilter",
    "An operation's filter. It is empty for an undo, an import or a custom action.",
    **{
        listing.name: nullable(
            object_type(
                name,
                _CONDITIONS,
                **{
                    key: nullable(lists.type_of(field), field.description)
                    for key, field in listing.fields.items()
                },
            ),
            f"Set if it acts on {listing.model._meta.verbose_name_plural}.",
        )
        for name, listing in _FILTERS.items()
    },
)


class _Siblings:
    """The operations in one response. Each detail is loaded for all of them at once."""

    def __init__(self, operations: list[models.BulkOperation]) -> None:
        self.operations = operations
        self._loaded: dict[Callable[..., Any], Any] = {}

    def load(self, loader: Callable[..., Any]) -> Any:
        if loader not in self._loaded:
            self._loaded[loader] = loader(self.operations)
        return self._loaded[loader]


def together(operations: Iterable[models.BulkOperation]) -> list[models.BulkOperation]:
    siblings = _Siblings(list(operations))
    for operation in siblings.operations:
        vars(operation)["siblings"] = siblings
    return siblings.operations


def _siblings(operation: models.BulkOperation) -> _Siblings:
    return getattr(operation, "siblings", None) or _Siblings([operation])


def _failures(operation: models.BulkOperation, take: int, after_id: int | None = None) -> Any:
    failures = list(_failed_rows(operation, take, after_id))
    # Reading refs loads the import's batches, so it waits until one is asked for.
    refs = cache(
        lambda: dict(preview.with_refs(operation, failures)) if operation.is_import else {}
    )
    for failure in failures:
        vars(failure)["refs"] = refs
    return failures


def _failed_rows(operation: models.BulkOperation, take: int, after_id: int | None) -> Any:
    rows = in_order(models.BulkFailure.objects.all(), "number", after=after_id)
    operations = _siblings(operation).operations
    # For one operation, a plain LIMIT reads far less than a prefetch's window function.
    if len(operations) == 1:
        return rows.filter(operation=operation)[: clamp(take)]
    attribute = f"failures_{take}_{after_id}"
    if not hasattr(operation, attribute):
        prefetch_related_objects(operations, Prefetch("failures", rows[: clamp(take)], attribute))
    return getattr(operation, attribute)


class BulkOperationFailure(ObjectType):
    """One id that failed."""

    id = non_null(Long, "The row's id, the file's line, or else its place in the plan.", "number")
    key = non_null(String, "The row's primary key as text, whatever its type.")
    ref = nullable(String, "For an import, the row's ref.", lambda row: row.refs().get(row) or None)
    reason = non_null(String, "Why it failed.")


class BulkOperationJobs(ObjectType):
    """The jobs that an operation queued, or asked to stop, counted by state."""

    waiting = non_null(Int, "Not started yet.")
    running = non_null(Int, "In progress.")
    suspended = non_null(Int, "Asleep, or waiting for a signal or for children.")
    completed = non_null(Int, "Completed.")
    failed = non_null(Int, "Failed again, whether or not a retry is still to come.")
    retrying = non_null(Int, "Those of the failed that wait for a retry.")
    cancelled = non_null(Int, "Cancelled or withdrawn.")


class CanaryResult(ObjectType):
    """What a canary has shown so far."""

    verdict = non_null(enums.CanaryVerdict, "Its verdict.")
    message = non_null(String, "The verdict, and the jobs that it rests on.", lambda row: str(row))
    overridden_by = nullable(
        String, "Who overrode its brake.", lambda row: row.overridden_by or None
    )


def _option_field(field: OptionField) -> Any:
    about = f"The option that it was given. {field.description}".strip()
    if field.is_flag:
        return non_null(Boolean, about, lambda row: row.all_options.get(field.name, False))
    return nullable(lists.type_of(field), about, lambda row: row.all_options.get(field.name))


def _action_options(operation: models.BulkOperation, info: GraphQLResolveInfo) -> str | None:
    options = access.action_options(operation, info.context)
    return None if options is None else json.dumps(options)


def _kind(operation: models.BulkOperation) -> str:
    """Return the operation's kind, or CUSTOM if this schema lacks it.

    Another node may have registered more kinds, and one of those must not break a whole list.
    """
    is_known = operation.api_kind in enums.BulkOperationKind._meta.enum.__members__
    return operation.api_kind if is_known else models.Source.CUSTOM


_OptionFields: Any = object_type(
    "Options", "", **{name: _option_field(field) for name, field in filter_options().items()}
)


class BulkOperation(_OptionFields):
    """One kind of action over a frozen set of rows."""

    id = non_null(UUID, "Its id.")
    kind = non_null(enums.BulkOperationKind, "What it does to each id.", _kind)
    title = non_null(String, "What it does, in words.", progress.title)
    filter = non_null(BulkOperationFilter, "The filter that it was given.")
    follows = nullable(UUID, "The operation that it retries or undoes.", "follows_id")
    actor = non_null(String, "Who started it: user:ID, apikey:NAME or cli:LOGIN.")
    started_by = non_null(String, "The same, after the user's name if there is one.")
    resumed_by = non_null(
        list_of(String), "Everyone who has resumed it, by name.", lambda row: row.resumed_by or []
    )
    runs_as = non_null(String, "Whose rights it has: its actor's, unless another took it over.")
    status = non_null(enums.BulkOperationStatus, "Where it is.")
    started_at = non_null(DateTime, "When it was confirmed. Until then, when it was planned.")
    finished_at = nullable(DateTime, "When it ended.")
    total = non_null(Int, "How many ids it covers.")
    actionable = non_null(
        Int, "How many would change now. Fixed once confirmed, and for an import."
    )
    actionable_is_exact = non_null(
        Boolean,
        "Whether every row was checked for `actionable`, which is otherwise an estimate.",
        "is_counted_exactly",
    )
    done = non_null(Int, "How many are in the state asked for.")
    changed = non_null(Int, "How many of those it changed.")
    failed = non_null(Int, "How many failed.")
    message = non_null(String, "Where it is, or how it ended.", progress.message)
    preview = Field(
        BulkOperationPreview,
        description="What a plan would do, and why any row would fail."
        " For a custom action it needs that action's permission.",
        resolver=lambda operation, info: access.rehearsal_of(operation, info.context),
    )
    effects = Field(
        BulkOperationEffects,
        description="The values that it has changed so far, if it changes values."
        " For a custom action it needs that action's permission.",
        resolver=lambda operation, info: access.effects_of(operation, info.context),
    )
    action_options = Field(
        String,
        description="A custom action's options, as JSON. It needs that action's permission.",
        resolver=_action_options,
    )
    ignored_columns = non_null(
        list_of(String),
        "For an import, the headings that Trax does not know. Their cells are not imported.",
        lambda row: Reading.model_validate(row.reading).ignored_columns if row.reading else [],
    )
    failure_reasons = non_null(
        list_of(BulkOperationFailureReason),
        "Its failures by reason, the commonest first.",
        lambda operation: _siblings(operation).load(progress.reasons)[operation.pk],
    )
    failures = non_null(
        list_of(BulkOperationFailure),
        "Its failed ids, in order.",
        _failures,
        take=lists.take(100),
        after_id=optional(Long, "Continues after this id."),
    )
    canary_result = nullable(CanaryResult, "How its canary went, if it has one.", canary.result)
    jobs = nullable(
        BulkOperationJobs,
        "Its jobs counted by state, for a kind that queues or cancels any.",
        lambda operation: _siblings(operation).load(progress.job_counts).get(operation.pk),
    )


# An option is a field of this type, and an argument of the mutations that start an operation.
if _taken := sorted(filter_options().keys() & {*vars(BulkOperation), "expected_count"}):
    raise ImproperlyConfigured(f"GraphQL already uses the name `{_taken[0]}`. Rename that option.")


class StartBulkOperationResponse(ObjectType):
    """The answer to a start, a plan or a control."""

    success = SUCCESS
    message = MESSAGE
    refusal = nullable(enums.Refusal, "Why it was refused.")
    matched = nullable(Int, "How many rows matched, exactly, or null if they were not counted.")
    operation = nullable(BulkOperation, "The operation. For BUSY, the one that is in the way.")
