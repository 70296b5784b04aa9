"""What a plan would do to its rows, and what an operation has done, as GraphQL shows them."""

from typing import Any

from graphene import Boolean, Int, ObjectType, String

from operations.bulk.summary import MAX_LISTED, FieldSummary
from runs.corrections import narrowing
from trax.api.graphql.declaring import list_of, non_null, nullable


class BulkOperationFailureReason(ObjectType):
    """Failures that share a reason."""

    reason = non_null(String, "The reason.")
    count = non_null(Int, "How many ids failed with it.")


class BulkOperationChange(ObjectType):
    """One value of one row."""

    field = non_null(String, "Its name, or its path in the input.")
    before = non_null(String, "As it is. In an input it is JSON, or empty if the field is absent.")
    after = non_null(String, "As it would be.")


class BulkOperationPreviewRow(ObjectType):
    """One row of a sample."""

    key = non_null(String, "The row's primary key as text.")
    changes = non_null(list_of(BulkOperationChange), "What would change.")
    problem = nullable(String, "Why it would fail.", "problem")


class BulkOperationValue(ObjectType):
    """The rows that go from one value of a field to another."""

    before = non_null(String, "The old value. In an input it is JSON, or empty if it is absent.")
    after = non_null(String, "The new value.")
    count = non_null(Int, "How many rows.")
    failing = non_null(Int, "How many of those were tried, and would fail.")
    input = nullable(list_of(String), "Add this to the filter's `input` to plan only these rows.")
    input_lacks = nullable(list_of(String), "Or add this to its `inputLacks`.")


def _values(field: FieldSummary) -> list[dict[str, Any]]:
    among = field.old_values
    return [dict(each) | narrowing(field.field, each.before, among) for each in field.values]


class BulkOperationField(ObjectType):
    """One field, with each distinct old and new value."""

    field = non_null(String, "Its name, or its path in the input.")
    rows = non_null(Int, "How many rows are counted.")
    distinct = nullable(
        Int, f"How many values there are. Null for an uncounted number over {MAX_LISTED}."
    )
    values = non_null(
        list_of(BulkOperationValue),
        f"The commonest first. Empty if there are over {MAX_LISTED}.",
        _values,
    )
    is_sample = non_null(Boolean, "Whether rows that were not tried may change this field too.")


class BulkOperationEffects(ObjectType):
    """The values that an operation has changed."""

    fields = non_null(list_of(BulkOperationField), "Its changes by value.")
    rows = non_null(list_of(BulkOperationPreviewRow), "A sample: the first ten rows that changed.")


class BulkOperationPreview(ObjectType):
    """What a plan would do, as of when it was last read. Confirming it fixes this."""

    tried = non_null(Int, "How many of its rows were tried. `changing` and `failing` are of those.")
    changing = non_null(Int, "How many would change.")
    failing = non_null(Int, "How many would fail, such as with an input that does not fit.")
    reasons = non_null(list_of(BulkOperationFailureReason), "The ten commonest reasons for that.")
    fields = non_null(
        list_of(BulkOperationField), "A correction by value, over every row of the plan."
    )
    rows = non_null(list_of(BulkOperationPreviewRow), "A sample: the first ten of each.")
