"""Bounds what one statement, or one answer, carries. A limit on rows alone would not."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

MAX_STATEMENT_BYTES = 4 * 1024 * 1024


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
