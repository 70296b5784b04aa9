"""Gives a failure its cause, from what is stored of it, so that old and new ones share it."""

import re
from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from deadletters.messages import pattern_of
from operations.db.sql import AnyOf
from operations.values import fingerprint

RULES = 2  # stored with each cause. Those that 0.1.0 computed have none

# What these quote is a name in the code, and not a user's value.
_QUOTE_NAMES = frozenset(
    {"AttributeError", "ImportError", "KeyError", "ModuleNotFoundError", "NameError", "TypeError"}
)
# Unrelated bugs raise these with the same words, so the function tells them apart. Other failures,
# such as a timeout, are the same wherever they strike.
_BUGS = frozenset(
    {"AssertionError", "AttributeError", "IndexError", "TypeError", "ZeroDivisionError"}
)
_FRAME = re.compile(r'^  File "([^"\n]*)", line \d+, in (\S+)$', re.MULTILINE)


def cause_of(train_name: str, exception: str, junction: str, message: str, trace: str = "") -> str:
    pattern = pattern_of(message, quotes_names=exception in _QUOTE_NAMES)
    place = _raised_in(trace) if exception in _BUGS else ""
    return fingerprint(train_name, exception, pattern_of(junction), pattern, place)[:12]


def chosen_cause(train_name: str, name: str) -> str:
    """The cause of a failure whose exception has this `trax_cause`."""
    return fingerprint(train_name, name)[:12]


def _raised_in(trace: str) -> str:
    """The last frame's file and function. Its folder and line would change with a deploy."""
    if not (frames := _FRAME.findall(trace)):
        return ""
    path, function = frames[-1]
    file = path.replace("\\", "/").rpartition("/")[2]
    return f"{file}:{function}"


def regroup(letters: QuerySet[Any]) -> None:
    """Compute again the causes that 0.1.0 gave to any of these dead letters."""
    rows = letters.filter(cause_rules=None).values_list(
        "pk",
        "train_name",
        "reason",
        "run__failure_exception",
        "run__failure_junction",
        "run__failure_reason",
        "run__stack_trace",
    )
    by_cause = defaultdict(list)
    for pk, train_name, reason, exception, junction, message, trace in rows:
        if exception:
            cause = cause_of(train_name, exception, junction, message, trace)
        else:  # it has no run, so only its own reason is left
            name, _, text = reason.partition(": ")
            cause = cause_of(train_name, name, "", text or name)
        by_cause[cause].append(pk)
    every = letters.model._base_manager.using(letters.db)
    for cause, ids in by_cause.items():
        every.filter(AnyOf("pk", ids)).update(cause=cause, cause_rules=RULES)
