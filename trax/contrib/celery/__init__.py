"""Runs a project's Celery tasks, with no broker. `docs/how-to/celery.md` is the guide.

Celery's own code still does signatures, the canvas, retries, hooks and signals. Trax is its
transport (`transport`), its worker (`running`, `ends`, `worker`, `beat`) and its result backend
(`results`, `chords`). This module needs no Django, since the `celery` program imports it first.
"""

from celery.app.backends import BACKEND_ALIASES
from kombu.transport import TRANSPORT_ALIASES

SCHEME = "trax"

TRANSPORT_ALIASES[SCHEME] = f"{__name__}.transport:Transport"
BACKEND_ALIASES[SCHEME] = f"{__name__}.results:Backend"
