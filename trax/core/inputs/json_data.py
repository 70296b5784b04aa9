"""Paths into JSON data."""

from collections.abc import Collection, Sequence
from typing import Any

from pydantic_core import to_jsonable_python

SCALAR_TYPES = frozenset({str, int, float, bool, type(None)})

Step = str | int
Path = Sequence[Step]


def as_json_data(value: Any) -> Any:
    return to_jsonable_python(value, by_alias=False, round_trip=True, fallback=lambda _: None)


def steps_of(data: Any) -> Collection[Any]:
    """Return an object's keys or an array's indexes. A scalar has none."""
    return data.keys() if isinstance(data, dict) else range(len(data) if type(data) is list else 0)


def at(data: Any, path: Path) -> Any:
    for step in path:
        data = data[step]
    return data


def put(data: Any, path: Path, part: Any) -> Any:
    if not path:
        return part
    at(data, path[:-1])[path[-1]] = part
    return data


def field_name(path: Sequence[object]) -> str:
    """Format a path for a message, such as `input.items.0.price`."""
    return ".".join(map(str, ("input", *path)))
