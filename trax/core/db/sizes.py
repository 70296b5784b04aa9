"""Bounds what one statement, or one answer, carries. A limit on rows alone would not."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, TypeVar

from django.db.models import BigIntegerField, Func, QuerySet, Sum

from trax.core.db.sql import AnyOf
from trax.core.errors import TooLarge

T = TypeVar("T")

MAX_STATEMENT_BYTES = 4 * 1024 * 1024
MAX_ANSWER_BYTES = 32 * 1024 * 1024
_ROW_BYTES = 1_000  # what a row counts for, besides its long texts


class StoredBytes(Func):
    """The total size of some text columns, which PostgreSQL knows without reading them."""

    output_field = BigIntegerField()
    template = "(coalesce(octet_length(%(expressions)s), 0))"
    arg_joiner = "), 0) + coalesce(octet_length("

    def as_sqlite(self, compiler: Any, connection: Any, **_: Any) -> Any:
        template = "(coalesce(length(CAST(%(expressions)s AS blob)), 0))"
        joiner = " AS blob)), 0) + coalesce(length(CAST("
        return self.as_sql(compiler, connection, template=template, arg_joiner=joiner)


def bytes_in(texts: Iterable[str | None]) -> int:
    return len("".join(filter(None, texts)).encode(errors="replace"))


def require_answer_fits(
    wanted: Collection[Any], *parts: tuple[QuerySet[Any], str, StoredBytes]
) -> None:
    """Raise `TooLarge`, before any of it is read, if an answer would be past the limit.

    Each part is some rows, their column that holds one of the `wanted` ids, and the size of a row.
    A single id is always answered, since the caller could not ask for less.
    """
    times, total = Counter(wanted), 0
    for rows, column, size in parts if len(wanted) > 1 else ():
        by_id = rows.filter(AnyOf(column, times)).order_by().values_list(column)
        total += sum(times[pk] * own for pk, own in by_id.annotate(own=Sum(size + _ROW_BYTES)))
    if total > MAX_ANSWER_BYTES:
        raise TooLarge(
            f"These {len(wanted):,} hold about {total / 2**20:,.0f} MiB, and an answer can have at"
            f" most {in_units(MAX_ANSWER_BYTES)}. Ask for fewer at a time."
        )


def groups_by_size(
    items: Iterable[T], size_of: Callable[[T], int], most_bytes: int = MAX_STATEMENT_BYTES
) -> Iterator[list[T]]:
    """Split the items, in order, into groups of at most `most_bytes`. A larger one goes alone."""
    group, room = list[T](), most_bytes
    for item in items:
        size = size_of(item)
        if group and size > room:
            yield group
            group, room = [], most_bytes
        group.append(item)
        room -= size
    if group:
        yield group


def in_units(limit: int) -> str:
    """A limit in bytes, as a message gives it."""
    return f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 1024} KiB"
