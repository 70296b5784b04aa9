"""Stores the error of a step that its train caught, and makes it again for a later attempt.

Otherwise a train that fell back on a second way to pay would try the first again after each wait.
Nothing is unpickled or imported: the class is one that the train has loaded in order to catch it.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from trax.engine.failures import PermanentError, class_path

_PLAIN = (str, int, bool, type(None))


def describe(error: Exception) -> dict[str, Any]:
    """Its class, its message, and those of its attributes that are a plain value."""
    message = ""
    with suppress(Exception):  # an error's own `__str__` can raise
        message = str(error)
    attributes = {name: value for name, value in vars(error).items() if type(value) in _PLAIN}
    return {"raised": class_path(type(error)), "message": message, "attributes": attributes}


def rebuild(described: dict[str, Any]) -> Exception:
    """Its `__init__` is not called, since that may need what could not be stored."""
    path, message = described["raised"], described["message"]
    for kind in _subclasses(Exception):
        if class_path(kind) == path:
            with suppress(Exception):
                error = kind.__new__(kind)
                error.args = (message,)
                vars(error).update(described["attributes"])
                return error
    return PermanentError(
        f"An earlier attempt caught {path}, which cannot be made again: {message}"
    )


def is_behind(failure: BaseException, error: Exception) -> bool:
    """Whether `failure` is this error, was raised `from` it, or is a group that holds it."""
    members = failure.exceptions if isinstance(failure, BaseExceptionGroup) else ()
    return any(each is error or each.__cause__ is error for each in (failure, *members))


def _subclasses(kind: type[Exception]) -> Iterator[type[Exception]]:
    yield kind
    for each in reversed(type.__subclasses__(kind)):  # the newest, if a module was loaded again
        yield from _subclasses(each)
