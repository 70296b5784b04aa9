"""Tells a failure that is the node's, for lack of something, from one that is the job's."""

import errno
import random
import time

from deadletters.chains import exceptions_behind
from trax.core import problems
from trax.core.db import connecting
from trax.engine.failures import RetryLater

_LACKING = {
    errno.EMFILE: "file descriptors",
    errno.ENFILE: "file descriptors",
    errno.ENOMEM: "memory",
    errno.ENOBUFS: "network buffers",
}
_POSTPONED_SECONDS = (1, 5)
_REST_SECONDS = 1

_rest_until = 0.0


def is_short() -> bool:
    """Whether this process should take no more jobs just now."""
    return connecting.is_short() or time.monotonic() < _rest_until


def lacking_in(error: BaseException) -> str | None:
    """What the node lacked, if that is behind this error. Libraries wrap such errors."""
    for each, _ in exceptions_behind(error):
        if isinstance(each, OSError) and each.errno in _LACKING:
            return _LACKING[each.errno]
        if isinstance(each, RuntimeError) and each.args == ("can't start new thread",):
            return "threads"
        if connecting.was_refused(each):
            return "database connections"
    return None


def note(lacking: str) -> RetryLater:
    """Report a shortage, and return the postponement for a job that it has stopped."""
    global _rest_until
    _rest_until = time.monotonic() + _REST_SECONDS
    problems.report(lacking, f"This host is short of {lacking}, so it runs fewer jobs at once.")
    return RetryLater(round(random.uniform(*_POSTPONED_SECONDS), 1))
