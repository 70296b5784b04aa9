"""Reads what an exception holds, and what each exception behind it holds.

The exceptions come from any library, so they are read by the names of their attributes, and any of
those may be missing, raise or hold something huge.
"""

import json
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from trax.core.text import storable

MAX_LINKS = 32
_MAX_BODY_BYTES = 16 * 1024


def _in_a_body(paths: str) -> str:
    """Where clients keep the service's answer. `response.content` would wait for an unread one."""
    bodies = ("response._content", "response.data", "response", "body")
    return " ".join(f"{body}.{path}" for body in bodies for path in paths.split())


# Each row gives at most one fact: the first of its paths that leads to a number or a text. A step
# is an attribute, a key or an index, and a step into bytes reads them as JSON.
_FACTS = (
    # The HTTP status. AWS's error code stands for one.
    "status_code http_status status response.status_code response.status resp.status"
    " response.Error.Code response.ResponseMetadata.HTTPStatusCode",
    # A service's, a driver's or a process's own code.
    "sqlstate pgcode smtp_code returncode error_code code",
    "decline_code error.decline_code",
    "diag.constraint_name diag.column_name",
    # For TLS, `errno` is always 1. `reason` has the detail, as it has for Google's clients.
    "reason errno",
    _in_a_body("error.code error_code code errors.0.code error error.type"),
    _in_a_body("error.message message detail"),
    "stderr",
)
_PATHS = [[path.split(".") for path in row.split()] for row in _FACTS]
_FIRST_STEPS = {path[0] for paths in _PATHS for path in paths}


class Link(NamedTuple):
    """One exception of a chain."""

    exception: str
    message: str
    place: str = ""  # the file and the function that raised it
    facts: tuple[str, ...] = ()
    is_printed: bool = True  # a traceback shows it


def place_of(path: str, function: str) -> str:
    """Name a place in the code without its folder and line, which change with a deploy."""
    file = path.replace("\\", "/").rpartition("/")[2]
    return f"{file}:{function}"


def chain_of(error: BaseException, scrub: Callable[[str], str], limit: int) -> tuple[Link, ...]:
    """The exception, then those behind it. Each text has its secrets masked, and is then cut."""
    return tuple(_link(*each, scrub, limit) for each in exceptions_behind(error))


def exceptions_behind(error: BaseException) -> list[tuple[BaseException, bool]]:
    """The exception and all that it wraps, each with whether a traceback shows it."""
    found = [(error, True)]
    for each, is_printed in found:  # it grows as it is read
        for other, is_shown in _behind(each):
            if len(found) < MAX_LINKS and not any(other is known for known, _ in found):
                found.append((other, is_printed and is_shown))
    return found


def _behind(error: BaseException) -> Iterator[tuple[BaseException, bool]]:
    """Yield the exceptions that this one wraps, and whether a traceback shows each."""
    with suppress(Exception):
        if error.__cause__ is not None:
            yield error.__cause__, True
        elif error.__context__ is not None and not error.__suppress_context__:
            yield error.__context__, True
        if isinstance(error, BaseExceptionGroup):
            yield from ((member, True) for member in error.exceptions[:MAX_LINKS])
        held = (*error.args[:MAX_LINKS], _follow(error, ["reason"]))
        yield from ((each, False) for each in held if isinstance(each, BaseException))


def _link(error: BaseException, is_printed: bool, scrub: Callable[[str], str], limit: int) -> Link:
    name, message, place = type(error).__name__, "", ""
    with suppress(Exception):  # an error's own `__str__` can raise
        message = str(error)
    for frame, _ in traceback.walk_tb(error.__traceback__):
        place = place_of(frame.f_code.co_filename, frame.f_code.co_name)
    # Most exceptions have none of these attributes, so most paths need not be followed.
    held = {step for step in _FIRST_STEPS if _has(error, step)}
    rows = _PATHS if held else ()
    found = (_first_fact(error, [path for path in row if path[0] in held]) for row in rows)
    # A process says at the end of its output why it failed.
    facts = tuple(storable(scrub(fact)[-limit:], limit) for fact in found if fact)
    return Link(name, storable(scrub(message or name), limit), place, facts, is_printed)


def _has(error: BaseException, attribute: str) -> bool:
    try:
        return hasattr(error, attribute)
    except Exception:
        return False


def _first_fact(error: BaseException, paths: list[list[str]]) -> str:
    for path in paths:
        with suppress(Exception):
            value = _follow(error, path)
            if isinstance(value, bytes):
                value = value.decode(errors="replace")
            if value and isinstance(value, int | str):
                fact = str(int(value) if isinstance(value, int) else value)
                return "" if _is_implied(error, path, fact) else fact
    return ""


def _is_implied(error: BaseException, path: list[str], fact: str) -> bool:
    """Whether the exception's type or message already says this, in other words."""
    match path, error.args:
        case ["sqlstate"], (int(), str()):  # MySQL's own code is the finer one
            return True
        case ["status_code"], _ if fact.isalpha():  # Redis's, each of which has its class
            return True
    return fact == str(_follow(type(error), path))  # psycopg has a class for each SQLSTATE


def _follow(value: object, path: list[str]) -> object:
    try:
        for step in path:
            if isinstance(value, bytes) and len(value) <= _MAX_BODY_BYTES:
                value = json.loads(value)
            if isinstance(value, dict):
                value = value[step]
            else:
                value = value[int(step)] if isinstance(value, list) else getattr(value, step)
    except Exception:
        return None
    return value
