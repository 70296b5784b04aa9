"""Batch writes. The item types come from the same models that validate the /v1 routes."""

from typing import Any

from graphene import Boolean, Float, Int, ObjectType, String
from graphene.utils.str_converters import to_camel_case

from manifests.writes import items as manifest_items
from operations.actors import Actor
from operations.batches.items import Item, Writer
from operations.batches.writes import MAX_ITEMS, Mode, write_batch
from runs import items as queue_items
from trax.api.graphql import enums, work_queue
from trax.api.graphql.answers import MESSAGE
from trax.api.graphql.declaring import (
    Namespace,
    input_type,
    list_of,
    mutations,
    non_null,
    nullable,
    optional,
    required,
)
from trax.api.graphql.scalars import Long
from trax.core.values import JsonText
from trax.jobs import manifest_writes

_SCALARS = {"string": String, "integer": Int, "number": Float, "boolean": Boolean}


def _item_type(model: type[Item]) -> Any:
    fields = {}
    for name, schema in model.model_json_schema()["properties"].items():
        if name == "input":
            fields["input_json"] = optional(String, "The train's input, as JSON text.")
        else:
            json_type = schema.get("anyOf", [schema])[0]["type"]
            fields[name] = optional(_SCALARS[json_type], schema["description"])
    description = "One item. Its fields are nullable here, so that a bad item fails alone."
    return input_type(model.__name__, description, **fields)


ManifestItem = _item_type(manifest_items.ManifestItem)


def _field_errors(error: dict[str, Any]) -> list[dict[str, str]]:
    """List an item's errors under GraphQL field names. Fields of a train's input keep theirs."""
    own_names = {name: name if "." in name else to_camel_case(name) for name in error["fields"]}
    own_names["input"] = "inputJson"
    return [{"field": own_names[name], "message": text} for name, text in error["fields"].items()]


class BatchFieldError(ObjectType):
    """What is wrong with one field."""

    field = non_null(String, "The field's name.")
    message = non_null(String, "What is wrong with it.")


class BatchError(ObjectType):
    """Why an item was not stored."""

    title = non_null(String, "The reason.")
    fields = non_null(list_of(BatchFieldError), "A message for each invalid field.", _field_errors)


class BatchResult(ObjectType):
    """What became of one item."""

    index = non_null(Int, "Its place in the request, from 0.")
    status = non_null(Int, "An HTTP status for this item alone.")
    ref = nullable(String, "The ref that it had.")
    id = nullable(Long, "Its row's id.")
    version = nullable(Int, "The manifest's version now.")
    error = nullable(BatchError, "Set unless it succeeded.")


class BatchSummary(ObjectType):
    """The results, counted."""

    created = non_null(Int, "New rows.", default_value=0)
    existing = non_null(Int, "Rows that needed no change.", default_value=0)
    updated = non_null(Int, "Rows that changed.", default_value=0)
    deleted = non_null(Int, "Rows that were deleted.", default_value=0)
    failed = non_null(Int, "Items that failed.", default_value=0)
    not_applied = non_null(Int, "Items not stored because another failed.", default_value=0)


class BatchResponse(ObjectType):
    """The answer to a batch write."""

    success = non_null(
        Boolean, "False if the request was refused, or an atomic batch was rolled back."
    )
    message = MESSAGE
    results = non_null(list_of(BatchResult), "One for each item, in order.", default_value=())
    summary = non_null(
        BatchSummary, "The results, counted.", lambda answer: answer.get("summary", {})
    )


def _add_mutation(namespace: Namespace, writer: Writer, item: Any, description: str) -> None:
    def write(actor: Actor, items: list[dict[str, Any]], mode: str) -> dict[str, Any]:
        for values in items:
            if "input_json" in values:
                values["input"] = JsonText.of(values.pop("input_json"))
        report = write_batch(writer, items, actor, Mode(mode))
        return {"success": not report.rolled_back, "message": report.message, **report.answer()}

    write.__name__, write.__doc__ = writer.name, description
    namespace.mutation(
        BatchResponse,
        is_batch=True,
        items=required(
            list_of(item), f"From 1 to {MAX_ITEMS} items, which are validated in order."
        ),
        mode=required(enums.BatchMode, "What a bad item does to the rest.", Mode.PARTIAL.value),
    )(write)


_add_mutation(
    work_queue.mutations,
    queue_items.QUEUE_TRAINS,
    _item_type(queue_items.QueueItem),
    "Queues jobs, once for each ref.",
)
_add_mutation(
    mutations,
    manifest_writes.CREATE_MANIFESTS,
    ManifestItem,
    "Creates manifests, once for each ref.",
)
_add_mutation(
    mutations,
    manifest_writes.UPDATE_MANIFESTS,
    ManifestItem,
    "Updates manifests. Each item needs its version.",
)
_add_mutation(
    mutations,
    manifest_writes.DELETE_MANIFESTS,
    _item_type(manifest_items.VersionedRef),
    "Deletes manifests, and keeps their history.",
)
