"""Which trains an operation or an audit entry touches. That decides who may see it.

Here a train is only a name that can be hidden from an actor. The names are stored as a JSON list,
in text. Null means that they are not known, and hides the record from anyone who is denied a train.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db.models import Q

Names = Iterable[str | None]  # a None among them is skipped, as an outer join gives those


class Collector:
    """Gathers train names. They are unknown until some are added, and for good once None is."""

    def __init__(self) -> None:
        self._names: set[str | None] | None = None
        self._has_unknown = False

    def add(self, names: Names | None) -> None:
        if names is None:
            self._has_unknown = True
        else:
            self._names = {*(self._names or ()), *names}

    @property
    def stored(self) -> str | None:
        return None if self._has_unknown or self._names is None else store(self._names)


_current: ContextVar[Collector | None] = ContextVar("involved_trains", default=None)


@contextmanager
def collecting(collector: Collector) -> Iterator[Collector]:
    """Add to `collector` what the block passes to `note`."""
    token = _current.set(collector)
    try:
        yield collector
    finally:
        _current.reset(token)


def note(names: Names | None) -> None:
    """Say which trains an action touches, or with None that it cannot tell.

    Actions call this, so that no interface has to work it out. Name all of them or none.
    """
    if collector := _current.get():
        collector.add(names)


def store(names: Names) -> str:
    return json.dumps(sorted(set(filter(None, names))))


def read(stored: str | None) -> list[str] | None:
    return None if stored is None else list(json.loads(stored))


def none_of(hidden: Collection[str]) -> Q:
    """Matches the records that are known to touch none of these trains."""
    # Of Django's text lookups, only the regular expressions agree on both databases.
    pattern = "|".join(re.escape(json.dumps(name)) for name in sorted(hidden))
    return Q(trains__isnull=False) & ~Q(trains__regex=pattern)
