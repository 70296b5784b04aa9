"""The items of a batch write, and the result that each one gets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from http import HTTPStatus
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from operations.actors import Actor
from trax.core.errors import Invalid, Refusal, Refused
from trax.core.values import parse


class Item(BaseModel):
    """One item of a batch. Validation is strict, so `"3"` or `true` is never read as a number."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    @classmethod
    def parse(cls, values: object) -> Self:
        return parse(cls, values)


class Effect(StrEnum):
    CREATED = "created"
    EXISTING = "existing"
    UPDATED = "updated"
    DELETED = "deleted"
    FAILED = "failed"
    NOT_APPLIED = "not_applied"  # valid, but not stored because another item failed


@dataclass(slots=True)
class Result:
    effect: Effect
    status: int
    id: int | None = None
    version: int | None = None
    title: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    # The ref of a parent that was not found, perhaps because its item failed.
    missing_parent: str = ""
    intent: Any = None  # from an import's plan: see `operations.imports.intents`

    @classmethod
    def success(cls, effect: Effect, pk: int | None, version: int | None = None) -> Self:
        return cls(effect, 201 if effect == Effect.CREATED else 200, pk, version)

    @classmethod
    def failure(cls, status: int, title: str) -> Self:
        return cls(Effect.FAILED, int(status), title=title)

    @classmethod
    def not_applied(cls, title: str) -> Self:
        return cls(Effect.NOT_APPLIED, 424, title=title)

    @classmethod
    def invalid(cls, error: Invalid) -> Self:
        return cls(Effect.FAILED, 422, title="The item is invalid.", fields=error.fields)

    @property
    def succeeded(self) -> bool:
        return self.status < HTTPStatus.MULTIPLE_CHOICES

    @property
    def reason(self) -> str:
        return str(Invalid(self.fields)) if self.fields else self.title

    def raise_if_failed(self) -> Self:
        """Raise `Invalid` or `Refused` if this is a failure. For callers that write one item."""
        if self.fields:
            raise Invalid(self.fields)
        if not self.succeeded:
            found = self.status != HTTPStatus.NOT_FOUND
            raise Refused(self.title, Refusal.INVALID if found else Refusal.NOT_FOUND)
        return self


REF_TAKEN = "The ref already exists with other values."


def ref_taken(*, has_secrets: bool) -> Result:
    """Only its sender can repeat an item with secrets. The answer never says which differed."""
    or_sender = "The ref already exists with other values, or someone else sent it."
    return Result.failure(HTTPStatus.CONFLICT, or_sender if has_secrets else REF_TAKEN)


@dataclass(frozen=True)
class Writer:
    """One kind of write to one resource."""

    name: str
    item: type[Item]
    permissions: tuple[str, ...]
    # Validates the items in order, as if each were sent alone, then writes the valid ones together.
    write: Callable[[Sequence[Any], Actor], list[Result]]
