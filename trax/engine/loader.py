"""Keeps a host's trains up to date, since a task's module is imported only once it is needed."""

from collections.abc import Callable

from manifests.trains.recorded import import_recorded
from manifests.trains.registry import definitions, discover, find_definition
from manifests.trains.sync import store_trains
from runs.models import Run
from trax import conf
from trax.core.db.sessions import drop_connections

_POLL_SECONDS = 1.0


class Loader:
    def __init__(self, on_change: Callable[[frozenset[str]], None]) -> None:
        self._on_change = on_change
        self._known: frozenset[str] = frozenset()

    @property
    def is_up_to_date(self) -> bool:
        return self._known == _load()

    def step(self) -> float:
        if (loaded := _load()) != self._known:
            store_trains(loaded - self._known)
            self._on_change(loaded)
            self._known = loaded
            drop_connections()  # which most nodes never need again
        return _POLL_SECONDS


def _load() -> frozenset[str]:
    discover()
    if conf.serves_tasks():
        import_recorded()
    return frozenset(definitions)


def load_train_of(run_id: int) -> bool:
    """Import a run's train if this process lacks it, and return whether that found it.

    A fleet's worker may be sent a task's first run before its loader has seen the task.
    """
    names = Run.objects.filter(pk=run_id).values_list("train_name", flat=True)
    return conf.serves_tasks() and any(
        it not in definitions and find_definition(it) for it in names
    )
