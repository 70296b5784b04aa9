"""Runs a project's Celery tasks, with no broker. `docs/how-to/celery.md` is the guide.

Celery's own code still does signatures, the canvas, retries, hooks and signals. Trax is its
transport (`transport`), its worker (`running`, `ends`, `worker`, `beat`) and its result backend
(`results`, `chords`). This module imports no model, since the `celery` program loads it first.
"""

from importlib import import_module
from types import ModuleType
from typing import Any

import django
from celery.app.backends import BACKEND_ALIASES
from django.apps import apps
from kombu.transport import TRANSPORT_ALIASES

SCHEME = "trax"

TRANSPORT_ALIASES[SCHEME] = f"{__name__}.transport:Transport"
BACKEND_ALIASES[SCHEME] = f"{__name__}:Backend"


def with_models(name: str) -> ModuleType:
    """Import a module of this package. Under `celery call`, Django has not been set up yet."""
    if not (apps.ready or apps.loading):
        django.setup()
    return import_module(f"{__name__}.{name}")


def __getattr__(name: str) -> Any:
    if name != "Backend":
        raise AttributeError(name)
    return with_models("results").Backend
