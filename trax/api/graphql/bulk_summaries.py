"""What a plan would do to its rows, and what an operation has done, as GraphQL shows them."""

from typing import Any

from graphene import Boolean, Int, ObjectType, String

from operations.bulk.summary import MAX_LISTED, FieldSummary
from runs.corrections import narrowing
from trax.api.graphql.declaring import always, many, maybe


class BulkOperationFailureReason(ObjectType):
    """Failures that share a reason."""

    reason = always(String, "The reason.")
    count = always(Int, "How many ids failed with it.")


class BulkOperationChange(ObjectType):
    """One value of one row."""

    field = always(String, "Its name, or its path in the input.")
    before = always(String, "As it is. In an input it is JSON, or empty if the field is absent.")
    after = always(String, "As it would be.")


class BulkOperationPreviewRow(ObjectType):
    """One row of a sample."""

    key = always(String, "The row's primary key as text.")
    changes = always(many(BulkOperationChange), "What would change.")
    problem = maybe(String, "Why it would fail.", "problem")


class BulkOperationValue(ObjectType):
    """The rows that go from one value of a field to another."""

    before = always(String, "The old value. In an input it is JSON, or empty if it is absent.")
    after = always(String, "The new value.")
    count = always(Int, "How many rows.")
    failing = always(Int, "How many of those were tried, and would fail.")
    input = maybe(many(String), "Add this to the filter's `input` to plan only these rows.")
    input_lacks = maybe(many(String), "Or add this to its `inputLacks`.")


def _values(field: FieldSummary) -> list[dict[str, Any]]:
    among = field.old_values
    return [dict(each) | narrowing(field.field, each.before, among) for each in field.values]


class BulkOperationField(ObjectType):
    """One field, with each distinct old and new value."""

    field = always(String, "Its name, or its path in the input.")
    rows = always(Int, "How many rows are counted.")
    distinct = maybe(
        Int, f"How many values there are. Null for an uncounted number over {MAX_LISTED}."
    )
    values = always(
        many(BulkOperationValue),
        f"The commonest first. Empty if there are over {MAX_LISTED}.",
        _values,
    )
    is_sample = always(Boolean, "Whether rows that were not tried may change this field too.")


class BulkOperationEffects(ObjectType):
    """The values that an operation has changed."""

    fields = always(many(BulkOperationField), "Its changes by value.")
    rows = always(many(BulkOperationPreviewRow), "A sample: the first ten rows that changed.")


class BulkOperationPreview(ObjectType):
    """What a plan would do, as of when it was last read. Confirming it fixes this."""

    tried = always(Int, "How many of its rows were tried. `changing` and `failing` are of those.")
    changing = always(Int, "How many would change.")
    failing = always(Int, "How many would fail, such as with an input that does not fit.")
    reasons = always(many(BulkOperationFailureReason), "The ten commonest reasons for that.")
    fields = always(many(BulkOperationField), "A correction by value, over every row of the plan.")
    rows = always(many(BulkOperationPreviewRow), "A sample: the first ten of each.")
