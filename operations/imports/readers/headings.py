"""Compares a file's headings with the names of columns."""

from collections.abc import Collection
from difflib import SequenceMatcher
from functools import lru_cache

_SHORTEST_PART = 4  # letters of a name, as in `prio` and `zone`


def simplified(name: str) -> str:
    """Normalise a heading, so that `max_retries`, `Max Retries` and `maxRetries` are equal."""
    return "".join(name.split()).replace("_", "").replace("-", "").casefold()


def likely_meant(heading: str, names: Collection[str], present: Collection[str]) -> str | None:
    """Return the column that an unknown heading is close to, if there is one.

    A longer or shorter form of a name counts only if that column is not `present`: `Group name`
    alone probably means `group`, but beside `group` it is a note for people.
    """
    start = simplified(heading.partition(".")[0][:100])
    for name in names:
        if _is_misspelling(start, name) or (name not in present and _overlaps(start, name)):
            return name
    return None


@lru_cache(maxsize=4_096)
def _is_misspelling(heading: str, name: str) -> bool:
    # With the same first letter, less likeness is enough: `corn` is `cron`, but `icon` is not.
    enough = 0.75 if heading[:1] == name[:1] else 0.8
    return SequenceMatcher(None, heading, simplified(name)).ratio() >= enough


def _overlaps(heading: str, name: str) -> bool:
    name = simplified(name)
    is_part = name.startswith(heading) or name.endswith(heading)
    return name in heading or (is_part and len(heading) >= _SHORTEST_PART)
