"""Value types that behave the same in every interface and on both databases."""

import json
from collections import Counter
from datetime import UTC, datetime
from enum import Enum
from functools import cache
from hashlib import blake2b
from types import UnionType
from typing import Annotated, Any, Self, TypeVar, Union, get_args, get_origin
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from trax.core.errors import Invalid
from trax.core.text import is_storable, printable

ModelT = TypeVar("ModelT", bound=BaseModel)

MAX_IDS = 1_000
MAX_NAME = 200
WHOLE_ITEM = "item"  # in place of a field's name, for a fault that is in no one field
ID_RANGE = range(-(2**63), 2**63)
_zones = cache(available_timezones)
_canonical = json.JSONEncoder(sort_keys=True, default=str).encode


def parse_moment(value: object) -> datetime:
    advice = "Give an ISO 8601 time with an offset, such as 2026-04-03T09:00:00Z."
    try:
        moment = value if isinstance(value, datetime) else datetime.fromisoformat(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise ValueError(advice) from None
    if moment.utcoffset() is None:
        raise ValueError(f"The time has no offset. {advice}")
    # In the first or last year, converting to another time zone can overflow.
    if not 1 < moment.year < 9999:
        raise ValueError("The year must be from 2 to 9998.")
    return moment.astimezone(UTC)


def check_zone(name: str) -> str:
    if name not in _zones():
        raise ValueError("There is no such time zone. Use a name such as Europe/Paris.")
    return name


def check_text(text: object) -> object:
    if isinstance(text, str) and not is_storable(text):
        raise ValueError("Text cannot hold NUL or a lone surrogate.")
    return text


def _check_name(name: str) -> str:
    if not name.strip():
        raise ValueError("It cannot be blank.")
    if name != name.strip():
        raise ValueError("It cannot start or end with a space.")
    if not name.isprintable() and printable(name) != name:
        raise ValueError("It cannot hold control characters.")
    return name


Id = Annotated[int, Field(ge=ID_RANGE.start, lt=ID_RANGE.stop)]
Moment = Annotated[datetime, BeforeValidator(parse_moment)]
Text = Annotated[str, Field(max_length=1_000), BeforeValidator(check_text)]
Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_check_name)]


def invalid(error: ValidationError, *within: str) -> Invalid:
    """Convert pydantic's errors to `Invalid`. Values are left out, since one may be a secret."""
    fields: dict[str, str] = {}
    for finding in error.errors(include_input=False, include_url=False):
        name = ".".join(map(str, (*within, *finding["loc"]))) or WHOLE_ITEM
        message = finding["msg"].removeprefix("Value error, ")
        if finding["type"] == "extra_forbidden":
            message = "There is no such field."
        fields.setdefault(name, message.rstrip(".") + ".")
    return Invalid(fields)


def parse(model: type[ModelT], values: object) -> ModelT:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise invalid(error) from None


def as_choice(kind: type, value: object) -> object:
    """Convert an enum member's name, in any letter case, to the member. Leave other values."""
    if issubclass(kind, Enum) and isinstance(value, str):
        return kind.__members__.get(value.upper(), value)
    return value


def bare_type(annotation: Any) -> type:
    """The class behind an annotation, without `| None`, `Annotated` or type arguments."""
    origin = get_origin(annotation)
    if origin in {Union, UnionType, Annotated}:
        return bare_type(get_args(annotation)[0])
    return origin or annotation  # type: ignore[no-any-return]


def fingerprint(*parts: Any) -> str:
    """Hash an item's values, to tell a repeat from a different item under the same ref."""
    return blake2b(_canonical(parts).encode(), digest_size=16).hexdigest()


class JsonText(str):
    """JSON that came as text. It is parsed with its item, so that bad text fails only that item."""

    __slots__ = ()

    @classmethod
    def of(cls, text: str | None) -> Self | None:
        return cls(text) if text and text.strip() else None

    @classmethod
    def parsed(cls, value: object) -> object:
        try:
            return parse_json(value) if isinstance(value, cls) else value
        except ValueError as error:
            raise ValueError(f"It is not valid JSON: {getattr(error, 'msg', error)}.") from None


def parse_json(text: str | bytes) -> Any:
    """Parse JSON, refusing the NaN and the repeated keys that `json.loads` accepts."""
    try:
        return _strict.decode(text if isinstance(text, str) else text.decode("utf-8-sig"))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {repeated!a} is repeated")
    return values


_strict = json.JSONDecoder(parse_constant=_refuse_constant, object_pairs_hook=_unique_keys)
