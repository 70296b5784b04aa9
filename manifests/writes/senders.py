"""Records who gave each of a manifest's secrets.

A write that gives a secret counts as a change if someone else gave the stored one, even when the
two are equal. Were it "unchanged" only for the right value, anyone could try out guesses.
"""

import json
from contextlib import suppress
from copy import deepcopy
from typing import Any

from trax.core.errors import Invalid
from trax.core.inputs.input_type import InputType
from trax.core.inputs.json_data import Path, at, put, steps_of
from trax.core.inputs.serialization import MASK
from trax.core.inputs.stored import Input


def secret_senders(new: Input, kept: set[tuple[str, ...]], earlier: str, sender: str) -> str:
    """Return the value of `Manifest.secret_senders`, which was `earlier` before this write.

    The secrets at the paths in `kept` keep their senders, and `sender` gave the others.
    """
    before = {tuple(path): name for path, name in json.loads(earlier or "[]")}
    senders = ((path, before.get(path) if path in kept else sender) for path in new.secret_values())
    named = sorted((path, name) for path, name in senders if name)
    return json.dumps(named) if named else ""


def kept_secrets(
    stored: Input, given: Any, restored: Any, input_type: InputType
) -> set[tuple[str, ...]]:
    """The paths of the stored secrets that `given` keeps by a mask, which `restored` has filled."""
    kept, masked = set(), stored.masked()
    for path in stored.secret_paths():
        with suppress(LookupError, TypeError):
            if at(given, path) == MASK and not _is_shadowed(path, masked, restored, input_type):
                kept.add(tuple(map(str, path)))
    return kept


def _is_shadowed(path: Path, masked: Any, restored: Any, input_type: InputType) -> bool:
    """Whether a new field, such as an alias, is read in place of the mask at this path.

    A mask is never accepted as a secret, so if the input is valid with one there, it was not read.
    """
    holders = ((at(masked, path[:n]), at(restored, path[:n])) for n in range(len(path)))
    if all(step in steps_of(old) for old, new in holders for step in steps_of(new)):
        return False
    with suppress(Invalid):
        input_type.accept_json(put(deepcopy(restored), path, MASK))
        return True
    return False
