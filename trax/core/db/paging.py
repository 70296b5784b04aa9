"""Pages of a list, and counts that stay cheap on a large table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Model, Q, QuerySet

from trax.core.db import sql
from trax.core.db.sizes import MAX_STATEMENT_BYTES, StoredBytes, groups_by_size
from trax.core.db.sql import M

MAX_PAGE = 500
COUNT_CAP = 10_000


def clamp(take: int) -> int:
    return min(max(take, 1), MAX_PAGE)


def in_order(rows: QuerySet[M], key: str, *, after: Any = None, sort_by: str = "") -> QuerySet[M]:
    """Keyset paging: the rows that follow the one whose `key` is `after`, or else all of them.

    `key` is a column that is unique among the rows, with a leading `-` for descending order.
    `sort_by` is a column that comes first in that same order, and need not be unique.
    """
    sign, column = ("-", key[1:]) if key.startswith("-") else ("", key)
    ordered = rows.order_by(*([sign + sort_by] if sort_by else []), key)
    if after is None:
        return ordered
    beyond = "lt" if sign else "gt"
    follows = Q((f"{column}__{beyond}", after))
    if sort_by:  # that row may have left the list since, so it is looked for in the whole table
        last = rows.model._default_manager.filter(Q((column, after))).values(sort_by)[:1]
        follows = Q((f"{sort_by}__{beyond}", last)) | Q((sort_by, last)) & follows
    return ordered.filter(follows)


@dataclass(frozen=True)
class Total:
    count: int
    is_estimated: bool = False
    is_capped: bool = False


def total_of(rows: QuerySet[Any], *, cap: bool) -> Total:
    if not rows.query.has_filters():
        estimate = sql.estimated_count(rows.model)
        # Statistics outlive a mass delete, so see that the rows are really there.
        if estimate and estimate > COUNT_CAP and rows.order_by()[COUNT_CAP:].exists():
            return Total(estimate, is_estimated=True)
    if not cap:
        return Total(rows.count())
    with sql.without_jit():
        count = rows.order_by().values("pk")[: COUNT_CAP + 1].count()
    return Total(min(count, COUNT_CAP), is_capped=count > COUNT_CAP)


@dataclass
class Page:
    """Reads its rows and its total only if asked for them."""

    matching: QuerySet[Any]
    shown: QuerySet[Any]  # the same rows, with the columns and joins that are displayed
    take: int
    skip: int = 0
    after_id: int | None = None
    oldest_first: bool = False
    cap_count: bool = False

    def __post_init__(self) -> None:
        self.take = clamp(self.take)
        self.skip = max(self.skip, 0) if self.after_id is None else 0

    @cached_property
    def items(self) -> list[Any]:
        rows = in_order(self.shown, "pk" if self.oldest_first else "-pk", after=self.after_id)
        return list(rows[self.skip : self.skip + self.take])

    @property
    def next_cursor(self) -> int | None:
        return self.items[-1].pk if self.items else None

    @cached_property
    def total(self) -> Total:
        return total_of(self.matching, cap=self.cap_count)


def walk(rows: QuerySet[M], by: str = "pk", size: int = MAX_PAGE) -> Iterator[M]:
    """Every row in order of a unique column, with no cursor held between pages."""
    last = None
    while page := list(in_order(rows, by, after=last)[:size]):
        yield from page
        last = getattr(page[-1], by)


def walk_large(rows: QuerySet[Any], size: StoredBytes) -> Iterator[Any]:
    """Every row in order of id. The sizes are read first, so that each page is bounded by bytes."""
    sizes = walk(rows.annotate(size=size).values_list("id", "size", named=True), "id")
    least = MAX_STATEMENT_BYTES // MAX_PAGE  # which bounds a page by rows too
    for page in groups_by_size(sizes, lambda row: max(row.size, least)):
        yield from rows.filter(sql.AnyOf("pk", [row.id for row in page])).order_by("pk")


def load_deferred(rows: Sequence[Model], *names: str) -> None:
    """Read deferred fields of these instances in one query. Django would make one for each."""
    if rows:
        stored = type(rows[0])._base_manager.using(rows[0]._state.db)
        wanted = stored.filter(sql.AnyOf("pk", [row.pk for row in rows]))
        found = {values["pk"]: values for values in wanted.values("pk", *names)}
        for row in rows:
            # A row that has just been pruned is as good as empty.
            vars(row).update({name: found.get(row.pk, {}).get(name, "") for name in names})
