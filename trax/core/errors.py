"""Errors that the caller can fix. Each interface reports them in its own format."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import models


class Refusal(models.TextChoices):
    """Why a request was refused, as a code that a program can compare."""

    INVALID = "INVALID"
    BUSY = "BUSY"
    COUNT_MISMATCH = "COUNT_MISMATCH"
    NOTHING_MATCHED = "NOTHING_MATCHED"
    NOT_FOUND = "NOT_FOUND"
    EXPIRED = "EXPIRED"
    WRONG_STATE = "WRONG_STATE"


class Refused(Exception):
    """Trax refused a request and changed nothing. The message says what to do.

    Attributes:
        refusal: The reason as a code, such as `Refusal.NOT_FOUND`.
        matched: How many rows matched, if the refusal is about that count. Otherwise None.
        operation: The bulk operation that is in the way or in the wrong state, or None.
    """

    def __init__(
        self,
        message: str,
        refusal: Refusal = Refusal.INVALID,
        *,
        matched: int | None = None,
        operation: models.Model | None = None,
    ) -> None:
        super().__init__(message)
        self.refusal = refusal
        self.matched = matched
        self.operation = operation


class TooLarge(Refused):
    """A request, or its answer, is past a limit on size."""


class Invalid(Refused, ValueError):
    """A request was refused because some of its values are invalid.

    It is both a `Refused` and a `ValueError`.

    Attributes:
        fields: A message for each invalid field, by name. A nested field has a dotted name,
            such as `input.items.0.price`.
    """

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {message}" for name, message in fields.items()))
        self.fields = fields


@contextmanager
def renamed(names: Mapping[str, str]) -> Iterator[None]:
    """Rename the fields of an `Invalid` raised in the block, to the names that the caller used."""
    try:
        yield
    except Invalid as error:
        raise Invalid(
            {names.get(name, name): text for name, text in error.fields.items()}
        ) from None
