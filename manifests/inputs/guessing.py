"""Finds the secrets in a task's arguments by their names, since no type marks them."""

import re
from typing import Any

from manifests.inputs.json_data import Path, steps_of
from manifests.inputs.serialization import MASK, Dump

_BETWEEN_WORDS = re.compile(r"[\W_\d]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SECRET = re.compile(
    r"secret|passw(or)?d|passphrase|credential|authorization|connection string|tokens?\b"
    r"|\b((api|access|private)?keys?|auth|cookies?|dsn|pwd)\b"
)


def set_secrets_apart(arguments: dict[str, Any]) -> Dump:
    secrets: list[tuple[Path, Any]] = []

    def masked(data: Any, path: Path) -> Any:
        if path and _is_secret(path[-1], data):
            secrets.append((path, data))
            return MASK
        parts = {step: masked(data[step], [*path, step]) for step in steps_of(data)}
        if isinstance(data, list):
            return list(parts.values())
        return parts if isinstance(data, dict) else data

    return Dump(masked(arguments, []), secrets, {})


def _is_secret(name: str | int, value: Any) -> bool:
    # These hide nothing, and "None" or "True" would be blanked out of every error.
    if isinstance(name, int) or value is None or isinstance(value, bool):
        return False
    return names_a_secret(name)


def names_a_secret(name: str) -> bool:
    return bool(_SECRET.search(_BETWEEN_WORDS.sub(" ", name).lower()))
