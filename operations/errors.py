"""What a caller can fix. Every interface turns these into its own kind of answer."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import models


class Refusal(models.TextChoices):
    INVALID = "INVALID"
    BUSY = "BUSY"
    COUNT_MISMATCH = "COUNT_MISMATCH"
    NOTHING_MATCHED = "NOTHING_MATCHED"
    NOT_FOUND = "NOT_FOUND"
    EXPIRED = "EXPIRED"
    WRONG_STATE = "WRONG_STATE"


class Refused(Exception):
    """Nothing was changed, and the message says what to do."""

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


class Invalid(Refused, ValueError):
    """A refusal with a message for each field at fault."""

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {message}" for name, message in fields.items()))
        self.fields = fields


@contextmanager
def renamed(names: Mapping[str, str]) -> Iterator[None]:
    """For an interface that has its own names for some fields."""
    try:
        yield
    except Invalid as error:
        raise Invalid(
            {names.get(name, name): text for name, text in error.fields.items()}
        ) from None
