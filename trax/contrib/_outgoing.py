"""Makes a job's data fit to be handed to another product."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import unquote, unquote_plus

from trax.core.inputs.serialization import MASK
from trax.trains import RunContext

FLUSH_SECONDS = 2  # less than a child process is given to stop, before it is killed

_LONGEST_HEADER = 4_096
_DEEPEST = 30
# A short secret may be part of one of these by chance, and a mask would make it unreadable.
_GENERATED = frozenset({"event_id", "trace_id", "span_id", "parent_span_id", "timestamp", "lineno"})


def storable_headers(headers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A request's sender chooses its baggage, and must not be able to make queueing fail."""
    return {name: value for name, value in headers if len(value) <= _LONGEST_HEADER}


def masked_text(run: RunContext, text: str) -> str:
    text = run.mask_secrets(text)
    for decoded in (unquote(text), unquote_plus(text)):  # as in a request's URL
        if decoded != text and (clean := run.mask_secrets(decoded)) != decoded:
            return clean
    return text


def masked(run: RunContext, value: Any, _parents: tuple[int, ...] = ()) -> Any:
    """A copy of any data. An object that would show a secret is replaced by its masked text."""
    if isinstance(value, str):
        return masked_text(run, value)
    if id(value) in _parents or len(_parents) > _DEEPEST:
        return "…"
    parents = (*_parents, id(value))
    if isinstance(value, Mapping):
        return {
            masked(run, key, parents): part if key in _GENERATED else masked(run, part, parents)
            for key, part in list(value.items())
        }
    if isinstance(value, list | tuple | set | frozenset):
        return [masked(run, part, parents) for part in value]
    if value is None or isinstance(value, int | float):
        return MASK if run.mask_secrets(str(value)) == MASK else value
    try:
        texts = repr(value), str(value)
    except Exception:
        return f"<{type(value).__name__}>"
    return value if all(masked_text(run, it) == it for it in texts) else masked_text(run, texts[0])
