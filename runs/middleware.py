"""Loads `TRAX_MIDDLEWARE`, and stores what it captures when a job is queued."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from django.utils.module_loading import import_string

from runs.conf import middleware_paths
from trax.core.errors import Invalid

HOOKS = ("capture", "around", "around_junction", "unseen_failure")
MAX_CONTEXT_BYTES = 16 * 1024


def installed() -> Mapping[str, Any]:
    """Each middleware by its path, outermost first. A process makes one of each."""
    return _load(middleware_paths())


@cache
def _load(paths: tuple[str, ...]) -> dict[str, Any]:
    return {path: import_string(path)() for path in paths}


def capture(own: Mapping[str, Any] | None = None) -> str:
    """Build a job's `middleware_context`: each middleware's values by path, and Trax's `own`."""
    found = {}
    for path, middleware in installed().items():
        if hasattr(middleware, "capture") and (values := middleware.capture()):
            if not isinstance(values, dict):
                message = f"{path}.capture() must return a dict, not {type(values).__name__}."
                raise Invalid({"middleware": message})
            found[path] = values
    if not found:
        return json.dumps(own) if own else ""
    try:
        text = json.dumps(found, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Invalid({"middleware": f"capture() must return plain JSON data: {error}"}) from None
    if len(text) > MAX_CONTEXT_BYTES:
        limit = MAX_CONTEXT_BYTES // 1024
        raise Invalid({"middleware": f"What capture() returned is larger than {limit} KiB."})
    return json.dumps({**own, **found}) if own else text


def read_context(text: str) -> dict[str, Any]:
    return json.loads(text) if text else {}
