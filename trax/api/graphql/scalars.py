"""Strict scalars. Graphene's own accept 1.9 as an integer, and a time with no offset."""

import uuid
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from graphene import Scalar
from graphql import GraphQLError, ValueNode, value_from_ast_untyped
from pydantic import TypeAdapter

from trax.core.values import ID_RANGE, parse_moment

_LONGEST_DURATION = timedelta(days=3_660)
_durations = TypeAdapter(timedelta)


class _Strict(Scalar):
    class Meta:
        abstract = True

    @staticmethod
    def read(value: Any) -> Any:
        raise NotImplementedError

    @classmethod
    def parse_value(cls, value: Any) -> Any:
        try:
            return cls.read(value)
        except ValueError as error:
            raise GraphQLError(str(error)) from None

    @classmethod
    def parse_literal(cls, node: ValueNode, variables: Any = None) -> Any:
        return cls.parse_value(value_from_ast_untyped(node, variables))


class Long(_Strict):
    """A whole number of 64 bits, as a JSON number."""

    serialize = staticmethod(int)

    @staticmethod
    def read(value: Any) -> int:
        if type(value) is not int or value not in ID_RANGE:
            raise ValueError("A Long is a whole number that fits in 64 bits.")
        return value


class UUID(_Strict):
    """A UUID, as text."""

    serialize = staticmethod(str)

    @staticmethod
    def read(value: Any) -> uuid.UUID:
        try:
            return uuid.UUID(value if isinstance(value, str) else "")
        except ValueError:
            raise ValueError("A UUID is 32 hexadecimal digits, as text.") from None


class DateTime(_Strict):
    """An ISO 8601 time with an offset."""

    read = staticmethod(parse_moment)

    @staticmethod
    def serialize(value: datetime | str) -> str:
        return value if isinstance(value, str) else value.isoformat()


class Duration(_Strict):
    """An ISO 8601 duration, such as PT5M."""

    @staticmethod
    def read(value: Any) -> timedelta:
        with suppress(ValueError):
            if isinstance(value, str) and value.startswith("P"):
                duration = _durations.validate_python(value)
                if duration <= _LONGEST_DURATION:
                    return duration
        raise ValueError("A Duration is ISO 8601, such as PT5M, from zero to ten years.")
