"""Imports the trains that no process loads as it starts, such as a library's tasks.

Only a process that has such a train's code records its module, so nothing that arrives through an
interface can make a worker import anything.
"""

import logging
from importlib import import_module

from manifests.models import Train
from manifests.trains.registry import definitions

logger = logging.getLogger("trax.loops")

_tried: set[str] = set()


def import_recorded() -> None:
    recorded = Train.objects.exclude(module="").values_list("name", "module")
    for module in sorted({module for name, module in recorded if name not in definitions} - _tried):
        _tried.add(module)
        try:
            import_module(module)
        except Exception as error:  # its code may be gone, or be on newer nodes only
            logger.warning("The tasks in %s cannot be run here: %r", module, error)
