"""Puts the lines that `trax.logs.RunHandler` gets into their run's journal."""

import logging
import re
from functools import partial

from runs.models.journal import MAX_LEVEL_NAME
from trax.core import clock
from trax.core.text import storable
from trax.core.values import MAX_NAME
from trax.engine.attempt import Attempt
from trax.engine.journal import LineRecord
from trax.logs import RunLog

MAX_LINE = 2_000  # characters of a message, and again of its traceback

# A formatter gives the message and its traceback as one text.
_BEFORE_TRACEBACK = re.compile(r"\n(?=.{0,30}(?:Traceback|Stack) \(most recent call last\))")


def capture_logs(attempt: Attempt) -> RunLog:
    """Keep the lines that are logged inside this context manager."""
    return RunLog(partial(_store, attempt))


def _store(attempt: Attempt, record: logging.LogRecord, text: str) -> None:
    """Secrets are masked before the text is cut, since half a secret could not be found."""
    if record.name == attempt.ignored_logger:
        return
    scrub = attempt.scrub
    message, *traces = _BEFORE_TRACEBACK.split(scrub(text), maxsplit=1)
    message = storable(message, MAX_LINE)
    if trace := "".join(traces):
        if len(trace) > MAX_LINE:  # the first cause is at its start, and the last error at its end
            trace = f"{trace[: MAX_LINE // 2 - 1]}…{trace[-MAX_LINE // 2 :]}"
        message += "\n" + storable(trace, MAX_LINE)
    level, name = storable(record.levelname, MAX_LEVEL_NAME), storable(scrub(record.name), MAX_NAME)
    attempt.journal.log(LineRecord(clock.now(), level, name, message))
