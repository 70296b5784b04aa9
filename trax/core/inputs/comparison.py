"""Finds where an input that was read back from storage differs from the one that was queued."""

import dataclasses
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from trax.core.inputs.json_data import SCALAR_TYPES
from trax.core.inputs.serialization import SECRET_TYPES

Location = tuple[object, ...]  # field names, indexes, and keys of any type

_CHANGED = (
    "The train would get another value. A validator runs again when the job starts, so it must"
    " leave its own result as it is. Convert the value before you queue it."
)
_EXCLUDED = "It has exclude=True, so it is not stored. To hide it, declare it as a Secret."
_ITERATOR = "An iterator can be read only once. Declare it as a list."
_PRIVATE = "A private attribute is not stored. Declare it as a field, or a cached_property."
_FIELDS_SET = "The train could not tell which fields were set. Declare it as a plain model."
# A subclass of one of these, such as TextChoices, SafeString or a test's frozen time, may arrive
# as its base.
_BASES = (str, int, float, list, dict, datetime, date)


class Difference(NamedTuple):
    path: Location
    advice: str  # never quotes a value, which may be a secret
    is_private: bool = False


def differences(
    queued: Any, received: Any, declared: Any, path: Location = ()
) -> Iterator[Difference]:
    """Yield each place where `received` differs from `queued`.

    `declared` is the annotation of the nearest field that holds these values.
    """
    if type(queued) in SCALAR_TYPES and type(received) is type(queued) and queued == received:
        return
    if not _is_same_type(queued, received, declared):
        yield Difference(path, _advice_on_type(queued, received))
    elif isinstance(queued, SECRET_TYPES):
        inner = differences(queued.get_secret_value(), received.get_secret_value(), declared)
        # Report the secret's own path, since the keys inside it are secret too.
        yield from (found._replace(path=path) for found in inner)
    elif isinstance(queued, BaseModel):
        yield from _in_model(queued, received, path)
    elif dataclasses.is_dataclass(queued):
        yield from _in_dataclass(queued, received, path)
    elif isinstance(queued, Mapping | set | frozenset):
        yield from _by_key(queued, received, declared, path)
    elif isinstance(queued, list | tuple | deque) and len(queued) == len(received):
        for index, pair in enumerate(zip(queued, received, strict=True)):
            yield from differences(*pair, declared, (*path, index))
    elif not _is_equal(queued, received):
        yield Difference(path, _ITERATOR if isinstance(queued, Iterator) else _CHANGED)


def _in_dataclass(queued: Any, received: Any, path: Location) -> Iterator[Difference]:
    for field in dataclasses.fields(queued):
        pair = getattr(queued, field.name, None), getattr(received, field.name, None)
        if not (pair[0] is field.default and _is_validated_default(*pair, field.type)):
            yield from differences(*pair, field.type, (*path, field.name))
    for name in getattr(received, "__dict__", {}).keys() - queued.__dataclass_fields__.keys():
        if not _is_equal(getattr(queued, name, None), getattr(received, name)):
            # __post_init__ set this attribute.
            yield Difference((*path, name), _PRIVATE, is_private=True)


def _in_model(queued: BaseModel, received: BaseModel, path: Location) -> Iterator[Difference]:
    for name, field in type(queued).__pydantic_fields__.items():
        pair = vars(queued).get(name), vars(received).get(name)
        if name not in queued.model_fields_set and _is_validated_default(*pair, field.annotation):
            continue
        own = path if type(queued).__pydantic_root_model__ else (*path, name)
        for found in differences(*pair, field.annotation, own):
            yield Difference(own, _EXCLUDED) if _is_excluded(field) else found
    if queued.model_extra or received.model_extra:
        yield from _by_key(queued.model_extra or {}, received.model_extra or {}, Any, path)
    if queued.model_fields_set != received.model_fields_set and not queued.__pydantic_root_model__:
        yield Difference(path, _FIELDS_SET)
    for name, value in (queued.__pydantic_private__ or {}).items():
        arrived = (received.__pydantic_private__ or {}).get(name)
        if not (_is_equal(value, arrived) or _is_from_factory(queued, name, arrived)):
            yield Difference((*path, name), _PRIVATE, is_private=True)


def _is_validated_default(default: Any, received: Any, declared: Any) -> bool:
    """Whether `received` is just the field's default, converted to its declared type.

    Pydantic does not validate defaults, so `price: Decimal = 0` becomes a Decimal only when the
    input is read back.
    """
    if declared is Any:
        return False
    if type(default) in {list, dict, set, tuple} and not default:
        return type(received) is not type(default) and received is not None
    return _is_equal(default, received) and not _holds_models(default)


def _holds_models(value: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return isinstance(value, BaseModel) or any(map(_holds_models, parts))


def _is_from_factory(model: BaseModel, name: str, arrived: Any) -> bool:
    """Whether a private attribute seems to come from its default factory, such as a clock."""
    factory = getattr(model.__private_attributes__.get(name), "default_factory", None)
    is_same_type = type(getattr(model, name)) is type(arrived)
    return factory not in (None, list, dict, set) and is_same_type


def _is_excluded(field: FieldInfo) -> bool:
    return bool(field.exclude or field.exclude_if)


def _by_key(queued: Any, received: Any, declared: Any, path: Location) -> Iterator[Difference]:
    """Yield the differences between two mappings, or between two sets."""
    arrived = {key: key for key in received}
    for key in queued:
        if key not in arrived:
            yield Difference(path, _advice_on_key(key, queued))
            return
        yield from differences(key, arrived[key], declared, path)
        if isinstance(queued, Mapping):
            yield from differences(queued[key], received[key], declared, (*path, key))
    if len(queued) != len(received):
        yield Difference(path, _CHANGED)


def _is_same_type(queued: Any, received: Any, declared: Any) -> bool:
    sent, got = type(queued), type(received)
    # An int is acceptable wherever a float is expected.
    if sent is got or (sent is int and got is float):
        return True
    if isinstance(queued, BaseModel) and isinstance(received, BaseModel):
        return _generic_origin(sent) is _generic_origin(got)
    is_base = got in _BASES and got is next((base for base in _BASES if issubclass(sent, base)), 0)
    return is_base and sent is not bool and not _mentions(declared, sent)


def _generic_origin(model: type[BaseModel]) -> type:
    return model.__pydantic_generic_metadata__["origin"] or model


def _mentions(annotation: Any, cls: type) -> bool:
    # The isinstance check covers the members of a Literal.
    if annotation is cls or isinstance(annotation, cls):
        return True
    return any(_mentions(argument, cls) for argument in get_args(annotation))


def _is_equal(queued: Any, received: Any) -> bool:
    if isinstance(queued, datetime | time) and isinstance(received, datetime | time):
        if (queued.tzinfo is None) != (received.tzinfo is None):
            return False
        if isinstance(queued, datetime) and isinstance(received, datetime):
            # Subtract, because in the hour that daylight saving repeats, == is always false between
            # times in different zones.
            return not queued - received
    # A comparison can raise. An array's ==, for example, has no truth value.
    with suppress(Exception):
        if queued == received:
            return True
        if all("__eq__" not in vars(cls) for cls in type(queued).__mro__[:-1]):
            state = queued.__getstate__()
            return state is not None and bool(state == received.__getstate__())
        # NaN is not equal to itself, so it is compared by repr below.
        if queued == queued:
            return False
    return type(queued) is type(received) and repr(queued) == repr(received)


def _advice_on_type(queued: Any, received: Any) -> str:
    sent, got = type(queued).__name__, type(received).__name__
    if received is None and isinstance(queued, float):
        return "JSON cannot hold NaN or infinity. Give None instead."
    if received is None:
        return f"JSON cannot hold a {sent}. Give plain data, such as ids."
    problem = f"It is a {sent}, but the train would get a {got}."
    if not (isinstance(queued, BaseModel) or dataclasses.is_dataclass(queued)):
        other = "" if isinstance(received, SECRET_TYPES) else f", or declare it as {sent} alone"
        return f"{problem} Convert it before you queue it{other}."
    advice = "a Literal field in each member that tells them apart"
    if isinstance(queued, type(received)):
        return f"{problem} Declare it as {sent}, or as a union with {advice}."
    return f"{problem} Declare the union with {advice}."


def _advice_on_key(key: Any, holder: Any) -> str:
    name = type(key).__name__
    if isinstance(key, str):
        return _CHANGED
    if isinstance(holder, Mapping):
        return f"JSON would turn its {name} keys into text. Declare it as dict[{name}, …]."
    return f"The train would get other members. Declare it as set[{name}]."
