"""The arguments and the pages that every list has."""

from datetime import datetime
from typing import Any

from django.db.models import Choices, QuerySet
from graphene import Boolean, Float, Int, NonNull, String
from graphql import GraphQLError

from operations.actors import Actor
from operations.bulk.options import OptionField
from operations.filters import FilterField
from operations.listings import Listing
from trax.api.graphql import enums
from trax.api.graphql.declaring import list_of, non_null, nullable, object_type, optional, required
from trax.api.graphql.scalars import DateTime, Long
from trax.core.db.paging import COUNT_CAP, MAX_PAGE, Page

MAX_SKIP = 10_000
_TYPES: dict[type, Any] = {
    bool: Boolean,
    int: Long,
    float: Float,
    str: String,
    datetime: DateTime,
    list: list_of(Long),
    tuple: list_of(String),
}

HIDE_ADMIN_TRAINS = required(Boolean, "Leaves out Trax's own housekeeping.", False)
AFTER_ID = optional(Long, "Continues after this id, which is the last page's `nextCursor`.")


def take(default: int) -> Any:
    return required(Int, f"How many to return, clamped to 1..{MAX_PAGE}.", default)


PAGING = {
    "skip": required(Int, f"How many to skip, at most {MAX_SKIP:,}. `afterId` overrides it.", 0),
    "take": take(25),
    "after_id": AFTER_ID,
}


def type_of(field: FilterField | OptionField) -> Any:
    if isinstance(field, OptionField) and field.type is int:  # in a filter, an int is an id
        return Int
    return enums.of(field.type) if issubclass(field.type, Choices) else _TYPES[field.type]


def option_argument(field: OptionField) -> Any:
    if field.is_flag:
        return required(Boolean, field.description, False)
    return optional(type_of(field), field.description or field.label)


def filter_arguments(listing: Listing) -> dict[str, Any]:
    return {
        name: optional(type_of(field), field.description) for name, field in listing.fields.items()
    }


def list_arguments(listing: Listing) -> dict[str, Any]:
    arguments = PAGING | filter_arguments(listing)
    if "hide_admin_trains" in arguments:
        arguments["hide_admin_trains"] = HIDE_ADMIN_TRAINS
    return arguments


def paged(item: Any) -> Any:
    return NonNull(
        object_type(
            f"PagedResultOf{item._meta.name}",
            "One page of a list.",
            items=non_null(list_of(item), "The rows of this page."),
            total_count=non_null(Int, "How many rows match, on all pages.", "total.count"),
            skip=non_null(Int, "How many rows were skipped."),
            take=non_null(Int, "The page's size, after clamping."),
            next_cursor=nullable(Long, "The last id of this page, or null if it is empty."),
            is_estimated_count=non_null(
                Boolean, "Whether `totalCount` is an estimate.", "total.is_estimated"
            ),
            is_count_capped=non_null(
                Boolean, f"Whether counting stopped at {COUNT_CAP:,}.", "total.is_capped"
            ),
        )
    )


def page_of(rows: QuerySet[Any], shown: QuerySet[Any], *, skip: int = 0, **paging: Any) -> Page:
    if skip > MAX_SKIP:
        message = f"skip can be at most {MAX_SKIP:,}. Use afterId to go deeper."
        raise GraphQLError(message, extensions={"code": "TRAX_SKIP_TOO_DEEP"})
    return Page(rows, shown, skip=skip, **paging)


def filtered_page(
    listing: Listing, actor: Actor, show: Any, arguments: dict[str, Any], **options: Any
) -> Page:
    """Return a page of the filtered list. `show` adds the annotations that its type displays."""
    paging = {name: arguments.pop(name) for name in PAGING if name in arguments}
    rows = listing.readable(actor)
    conditions = listing.filter.for_list(arguments)
    rows = rows.filter(conditions.matching())
    return page_of(rows, show(rows), cap_count=conditions.searches_text, **paging, **options)
