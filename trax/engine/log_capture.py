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
    _handler.attach()


class _Handler(logging.Handler):
    _loggers_seen = 0

    def attach(self) -> None:
        """Go last, and so see a record as the filters of the project's handlers have left it.

        Configuring logging again removes it, and a late import may bring another logger.
        """
        known = logging.root.manager.loggerDict
        is_attached = self in logging.root.handlers and len(known) == self._loggers_seen
        if is_attached or conf.run_log_level() == conf.RUN_LOG_LEVELS["OFF"]:
            return
        self._loggers_seen = len(known)
        for logger in known.copy().values():
            if isinstance(logger, logging.Logger) and not logger.propagate:
                logger.addHandler(self)
        logging.root.addHandler(self)

    def filter(self, record: logging.LogRecord) -> bool:
        others = [handler for handler in _handlers_of(record) if handler is not self]
        # Python prints a warning that finds no handler. This one's presence must not silence it.
        if not others and logging.lastResort and record.levelno >= logging.lastResort.level:
            logging.lastResort.handle(record)
        # A line below all the project's handlers has missed their filters, which may redact it.
        # The `NullHandler` that a library adds to its own logger is none of the project's.
        levels = [each.level for each in others if not isinstance(each, logging.NullHandler)]
        lowest = max(min(levels, default=0), conf.run_log_level())
        return _attempt.get() is not None and record.levelno >= lowest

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
    error = record.exc_info and record.exc_info[1]
    stacks = [*(traceback.format_exception(error) if error else ()), record.stack_info or ""]
    if trace := "".join(stacks):
        trace = scrub(trace).rstrip()
        if len(trace) > MAX_LINE:  # the first cause is at its start, and the last error at its end
            trace = f"{trace[: MAX_LINE // 2 - 1]}…{trace[-MAX_LINE // 2 :]}"
        message += "\n" + storable(trace, MAX_LINE)
    level, name = storable(record.levelname, MAX_LEVEL_NAME), storable(scrub(record.name), MAX_NAME)
    return LineRecord(clock.now(), level, name, message)
