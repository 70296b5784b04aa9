"""Copies what a train logs into its run's journal, and leaves the project's logging as it is."""

import logging
import os
import traceback
from collections.abc import Iterator
from contextvars import ContextVar

from operations import clock
from operations.text import storable
from operations.values import MAX_NAME
from runs.models.journal import MAX_LEVEL_NAME
from trax import conf
from trax.engine.attempt import Attempt
from trax.engine.journal import LineRecord

MAX_LINE = 2_000  # characters of a message, and again of its traceback

_attempt: ContextVar[Attempt | None] = ContextVar("trax_logging_attempt", default=None)
# A process that the train forks would write to the same pipe as an isolated run's own.
os.register_at_fork(after_in_child=lambda: _attempt.set(None))


def capture_logs(attempt: Attempt) -> None:
    """Keep the lines that are logged in the current context, which must be the attempt's own."""
    _attempt.set(attempt)
    if _handler not in logging.root.handlers:  # configuring logging again removes it
        _attach()


def _attach() -> None:
    """The handler goes last, so that it sees a record as the project's filters have left it."""
    loggers = logging.root.manager.loggerDict.copy().values()
    tops = [each for each in loggers if isinstance(each, logging.Logger) and not each.propagate]
    for logger in (*tops, logging.root):
        logger.addHandler(_handler)


class _Handler(logging.Handler):
    def filter(self, record: logging.LogRecord) -> bool:
        # Python prints a warning that finds no handler. This one's presence must not silence it.
        fallback = logging.lastResort
        if fallback and record.levelno >= fallback.level and set(_handlers_of(record)) == {self}:
            fallback.handle(record)
        return _attempt.get() is not None and record.levelno >= conf.run_log_level()

    def emit(self, record: logging.LogRecord) -> None:
        if attempt := _attempt.get():
            try:
                attempt.journal.log(_line(record, attempt))
            except Exception:
                self.handleError(record)


_handler = _Handler()


def _handlers_of(record: logging.LogRecord) -> Iterator[logging.Handler]:
    logger: logging.Logger | None = logging.getLogger(record.name)
    while logger:
        yield from logger.handlers
        logger = logger.parent if logger.propagate else None


def _line(record: logging.LogRecord, attempt: Attempt) -> LineRecord:
    """Secrets are masked before the text is cut, since half a secret could not be found."""
    scrub = attempt.run.input.scrub
    message = storable(scrub(record.getMessage()), MAX_LINE)
    if record.exc_info and (error := record.exc_info[1]):
        trace = scrub("".join(traceback.format_exception(error))).rstrip()
        message += "\n" + storable(trace[-MAX_LINE:], MAX_LINE)
    level, name = storable(record.levelname, MAX_LEVEL_NAME), storable(scrub(record.name), MAX_NAME)
    return LineRecord(clock.now(), level, name, message)
