"""Imports the trains that no process loads as it starts, such as a library's tasks.

Only a process that has such a train's code records its module, so nothing that arrives through an
interface can make a worker import anything.
"""

import logging
from importlib import import_module

from manifests.models import Train
from manifests.trains.registry import definition_of, definitions, discover

logger = logging.getLogger("trax.loops")

_failed: set[str] = set()


def import_recorded(only: str | None = None) -> None:
    recorded = Train.objects.exclude(module="").order_by("name")
    if only is not None:
        recorded = recorded.filter(name=only)
    for name, module in recorded.values_list("name", "module"):
        if name in definitions or name in _failed:
            continue
        try:
            import_train(name, module)
        except Exception as error:  # its code may be gone, or be on newer nodes only
            _failed.add(name)
            logger.warning("The task %s cannot be run here: %r", name, error)


def import_train(name: str, module: str) -> None:
    imported = import_module(module)
    discover(name)
    if name not in definitions:  # a task that is declared for another backend
        definition_of(getattr(imported, name.removeprefix(f"{module}.")))
