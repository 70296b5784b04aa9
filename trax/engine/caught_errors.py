"""Stores the error of a step that its train caught, and makes it again for a later attempt.

Otherwise a train that fell back on a second way to pay would try the first again after each wait.
Nothing is unpickled or imported: the class is one that the train has loaded in order to catch it.
"""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from types import MemberDescriptorType
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from trax.core.inputs.stored import MAX_SMALL_VALUE_BYTES
from trax.engine.failures import PermanentError, class_path

_ERROR = "__error__"  # the one key of an error inside another, with null for that other itself
_MAX_DEPTH = 12


def describe(error: BaseException, outer: tuple[object, ...] = ()) -> dict[str, Any]:
    """Its class, its message, and those of its arguments and attributes that JSON can hold."""
    message = ""
    with suppress(Exception):  # an error's own `__str__` can raise
        message = str(error)
    attributes = {}
    for name, value in _attributes(error).items():
        with suppress(Exception):
            attributes[name] = _small(_plain(value, error, (*outer, error)))
    args = [message]
    with suppress(Exception):
        args = _small([_plain(each, error, (*outer, error)) for each in error.args])
    raised = class_path(type(error))
    return {"raised": raised, "message": message, "args": args, "attributes": attributes}


def rebuild(described: dict[str, Any]) -> BaseException:
    """Its `__init__` is not called, since that may need what could not be stored."""
    path, message = described["raised"], described["message"]
    for kind in _subclasses(BaseException):
        if class_path(kind) == path:
            with suppress(Exception):
                error = kind.__new__(kind)
                error.args = tuple(_revived(described.get("args", [message]), error))
                for name, value in described["attributes"].items():
                    with suppress(AttributeError):  # it is read-only
                        object.__setattr__(error, name, _revived(value, error))
                return error
    return PermanentError(
        f"An earlier attempt caught {path}, which cannot be made again: {message}"
    )


def is_behind(failure: BaseException, error: BaseException) -> bool:
    """Whether `failure` is this error, was raised `from` it, or is a group that holds it."""
    # `except*` raises a new group, so a group is known by its members.
    return any(
        each is it or each.__cause__ is it
        for each in _with_members(failure)
        for it in _with_members(error)
    )


def _with_members(error: BaseException) -> Iterator[BaseException]:
    yield error
    for each in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
        yield from _with_members(each)


def _attributes(error: BaseException) -> dict[str, Any]:
    """Built-in errors keep theirs in slots, such as `errno`, where None means that it is unset."""
    slots = {
        name: value
        for kind in type(error).__mro__
        for name, member in vars(kind).items()
        if isinstance(member, MemberDescriptorType) and not name.startswith("__")
        if (value := getattr(error, name, None)) is not None
    }
    return slots | vars(error)


def _plain(value: Any, error: BaseException, outer: tuple[object, ...]) -> Any:
    """Raises TypeError if JSON cannot hold it. Inside a list or a dict, such a value is None."""

    def item(each: Any) -> Any:
        with suppress(TypeError):
            return _plain(each, error, (*outer, value))

    if isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if value is error:  # Django's ValidationError lists itself
        return {_ERROR: None}
    if len(outer) > _MAX_DEPTH or any(value is each for each in outer):
        raise TypeError
    if isinstance(value, BaseException):
        return {_ERROR: describe(value, outer)}
    if isinstance(value, list | tuple):
        return [item(each) for each in value]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: item(each) for key, each in value.items()}
    return DjangoJSONEncoder().default(value)  # a date, a decimal, a UUID or a lazy text


def _small(value: Any) -> Any:
    """A large one is left out, so that it cannot make the whole too large to store."""
    if len(text := json.dumps(value)) > MAX_SMALL_VALUE_BYTES:
        raise ValueError
    return json.loads(text)


def _revived(value: Any, error: BaseException) -> Any:
    if isinstance(value, list):
        return [_revived(each, error) for each in value]
    if not isinstance(value, dict):
        return value
    if _ERROR in value:
        return rebuild(value[_ERROR]) if value[_ERROR] else error
    return {key: _revived(each, error) for key, each in value.items()}


def _subclasses(kind: type[BaseException]) -> Iterator[type[BaseException]]:
    yield kind
    for each in reversed(type.__subclasses__(kind)):  # the newest, if a module was loaded again
        yield from _subclasses(each)
