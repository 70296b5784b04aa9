"""A kind declares its options once. Every interface derives its arguments from the declaration."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, cast

from django.db.models import Q, QuerySet
from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator
from pydantic.fields import FieldInfo

from operations.actors import Actor
from trax.core.values import as_choice, bare_type, check_text

SLOWEST_PACE, FASTEST_PACE = 0.001, 1_000_000
MAX_CANARY = 1_000_000
MAX_NOTE = 1_000
SHAPES_PLAN: dict[str, Any] = {"shapes_plan": True}  # for a field's `json_schema_extra`

# Ends the name of an option that `to_store` fills with the secrets of another. No interface takes
# or shows it.
SECRETS = "_secrets"

OptionValues = Mapping[str, Any]  # raw values, before `Kind.parse_options` validates them


@dataclass(frozen=True)
class OptionField:
    name: str
    type: type  # bool, int, float, str, datetime, a TextChoices, or tuple (of texts)
    label: str
    description: str
    is_required: bool
    default: Any
    max_length: int | None
    placeholder: str  # what leaving it blank means
    why_needed: str  # the error if it is required and missing, to follow the kind's name
    shapes_plan: bool  # the plan shows its effect, so it is given first and cannot change after

    @classmethod
    def of(cls, name: str, info: FieldInfo) -> Self:
        label = info.title or name.replace("_", " ").capitalize()
        wording: Any = info.json_schema_extra or {}
        lengths = (each.max_length for each in info.metadata if hasattr(each, "max_length"))
        return cls(
            name=name,
            type=bare_type(info.annotation),
            label=label,
            description=info.description or "",
            is_required=info.is_required(),
            default=None if info.is_required() else info.get_default(call_default_factory=True),
            max_length=next(lengths, None),
            placeholder=wording.get("placeholder", ""),
            why_needed=wording.get("why_needed", f"needs a value for “{label.lower()}”."),
            shapes_plan=wording.get("shapes_plan", False),
        )

    @property
    def is_flag(self) -> bool:
        """Whether it is off unless it is given, so that False is the same as leaving it out."""
        return self.type is bool and self.default is False


class _Declared(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _read_text(cls, value: object, info: ValidationInfo) -> object:
        field = cls.declared()[info.field_name or ""]
        if (
            field.type is str
            and isinstance(value, str)
            and field.max_length
            and len(value) > field.max_length
        ):
            raise ValueError(f"It is too long. Keep it to {field.max_length:,} characters.")
        return as_choice(field.type, check_text(value))

    @classmethod
    @cache
    def declared(cls) -> dict[str, OptionField]:
        fields = sorted(cls.model_fields.items(), key=lambda field: field[0] == "note")
        return {name: OptionField.of(name, info) for name, info in fields}


class Options(_Declared):
    """Subclass this with a field for each of a kind's options.

    A field's `title` and `description` are its label and its help in every interface. The values
    are stored with the operation, so give a default to a field that is added later.
    """

    note: str | None = Field(
        default=None, max_length=MAX_NOTE, description="Why. It is kept with the operation."
    )

    @classmethod
    def of_operation(cls, stored: OptionValues) -> Self:
        """A plan may leave all its options to its confirmation. Until then, none is required."""
        if stored:
            return cls.model_validate(stored)
        required: dict[str, Any] = {
            it.name: None for it in cls.declared().values() if it.is_required
        }
        return cast(Self, cls.model_construct(**required))

    def check(self) -> None:
        """Raise `Refused` if the values make no sense together."""

    def to_store(self, rows: QuerySet[Any]) -> Self:
        """The values that a plan over these rows may keep and show. It may raise `Refused`."""
        return self

    @property
    def permissions(self) -> tuple[str, ...]:
        """What these values need, besides the kind's own permissions."""
        return ()

    def allowed_rows(self, actor: Actor) -> Q:
        """Narrows the kind's `changeable` to the rows that this actor can change with these."""
        return Q()


class CustomOptions(Options):
    """Holds the options of a host project's action as one value, so that their names are free."""

    action_options: str = Field(default="{}", json_schema_extra=SHAPES_PLAN)  # as JSON
    action_options_set: str = Field(default="", json_schema_extra=SHAPES_PLAN)  # which were given
    # `action_options` has masks in place of these, which are never shown.
    action_options_secrets: str = Field(default="", json_schema_extra=SHAPES_PLAN)


class EngineOptions(_Declared):
    """The options that the runner handles itself, for any kind."""

    canary: int | None = Field(
        default=None,
        description="Try this many first, and pause if over one in ten of their jobs fail.",
        json_schema_extra={"placeholder": "None"},
    )
    per_second: float | None = Field(
        default=None,
        title="Pace",
        description="Rows a second. A slow pace spares a service that has only just recovered.",
        json_schema_extra={"placeholder": "Full speed"},
        # Let infinity and NaN reach `_check_pace`, whose message gives the allowed range.
        allow_inf_nan=True,
    )

    @field_validator("canary")
    @classmethod
    def _check_canary(cls, canary: int | None) -> int | None:
        if canary is not None and not 1 <= canary <= MAX_CANARY:
            raise ValueError(f"The canary must be from 1 to {MAX_CANARY:,} jobs.")
        return canary

    @field_validator("per_second")
    @classmethod
    def _check_pace(cls, pace: float | None) -> float | None:
        if pace is not None and not SLOWEST_PACE <= pace <= FASTEST_PACE:
            raise ValueError(f"The pace must be from {SLOWEST_PACE} to {FASTEST_PACE:,} a second.")
        return pace


PACE = EngineOptions.declared()["per_second"]
CANARY = EngineOptions.declared()["canary"]
# A resume or a retry needs this option, since leaving the pace out keeps the old pace.
FULL_SPEED = OptionField.of(
    "full_speed",
    FieldInfo(
        annotation=bool, default=False, description="Drop the pace, which is otherwise kept."
    ),
)
