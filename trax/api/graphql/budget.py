"""Limits the size of a response that aliases multiply, which the query alone does not reveal."""

import json
from collections.abc import Callable
from typing import Any

from graphql import GraphQLResolveInfo, get_named_type, is_leaf_type

from trax.core.db.sizes import MAX_ANSWER_BYTES


class Budget:
    """Middleware that measures a response as it grows, and stops resolving once it is too large."""

    def __init__(self) -> None:
        self._bytes = 0

    @property
    def is_spent(self) -> bool:
        return self._bytes > MAX_ANSWER_BYTES

    def resolve(
        self, resolver: Callable[..., Any], row: Any, info: GraphQLResolveInfo, /, **arguments: Any
    ) -> Any:
        if self.is_spent:
            return None  # cheaper than an error for each field, and the answer is dropped anyway
        value = resolver(row, info, **arguments)
        self._bytes += len(f'"{info.path.key}": , ')
        if is_leaf_type(get_named_type(info.return_type)):
            self._bytes += len(json.dumps(value, default=str))
        return value
