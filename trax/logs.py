"""The logging handler that stores a run's log.

Django imports this module while it configures logging, so it must not import any model.
"""

import itertools
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cached_property
from logging.handlers import QueueHandler
from typing import Any
from weakref import WeakSet

__all__ = ["RunHandler"]

MAX_WAIT_SECONDS = 3  # for a listener thread to hand over a run's last lines
_SETTLE_SECONDS = 0.1  # for a listener to handle the record that it has taken from its queue
_POLL_SECONDS = 0.001
# A record's attribute for the number of its run's log, and its own number in order of logging.
# JSON formatters skip a name that starts with an underscore.
_MARK = "_trax_run_log"


class RunHandler(logging.Handler):
    """Stores each line that is logged during a run, for that run's page.

    Its level, filters and formatter apply as on any handler, and the secrets of the job's input
    are masked afterwards. It may stand behind a `QueueHandler`. In `LOGGING`:

        "handlers": {"run": {"class": "trax.logs.RunHandler"}},
        "root": {"handlers": ["run"], "level": "INFO"},
    """

    def __init__(self, level: int | str = logging.NOTSET) -> None:
        super().__init__(level)
        self._is_closed = False
        self._last_handled = 0  # the number of a marked record
        _handlers.add(self)

    def handle(self, record: logging.LogRecord) -> Any:
        # The mark is read here, since a filter may replace the record with one that lacks it.
        log_number, record_number = getattr(record, _MARK, (_current.get(), 0))
        token = _current.set(log_number)
        try:
            return super().handle(record)
        finally:
            _current.reset(token)
            self._last_handled = record_number
            if record_number and (log := _open_logs.get(log_number)):
                log.last_handled[self] = record_number

    def emit(self, record: logging.LogRecord) -> None:
        if log := _open_logs.get(_current.get()):
            try:
                log.add(record, self.format(record))
            except Exception:
                self.handleError(record)

    def close(self) -> None:
        self._is_closed = True
        super().close()

    @cached_property
    def _is_behind_another(self) -> bool:
        return not any(self in logger.handlers for logger in _loggers())


class RunLog:
    """While it is entered, `store` gets each line of the current context, with its record."""

    def __init__(self, store: Callable[[logging.LogRecord, str], None]) -> None:
        self.number, self._store = next(_numbers), store
        self._pid, self._lock = os.getpid(), threading.Lock()
        # These are set only while records are being marked.
        self.logger_names: set[str] = set()
        self.last_logged = 0
        self.last_handled: dict[RunHandler, int] = {}

    def __enter__(self) -> None:
        if _handlers and any(handler._is_behind_another for handler in _handlers):
            _mark_records()
        _open_logs[self.number] = self
        self._token = _current.set(self.number)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)
        try:
            if self.last_logged:
                self._wait_for_listeners()
        finally:
            del _open_logs[self.number]

    def add(self, record: logging.LogRecord, text: str) -> None:
        # A process that the train forks would write to the same pipe as an isolated run's own.
        if os.getpid() == self._pid:
            with self._lock:
                self._store(record, text)

    def _wait_for_listeners(self) -> None:
        """Hold the run open while its last lines may still be in a `QueueHandler`'s queue.

        A filter may drop the last line, so its arrival cannot be the only sign. An empty queue is
        another, and so is the arrival of a line that was logged after this run's end.
        """
        handlers = [each for each in _handlers if each._is_behind_another]
        queues = [queue for name in self.logger_names.copy() for queue in _queues_of(name)]
        # Only a `queue.Queue` counts the record that its listener is still handling.
        settle = 0 if all(hasattr(each, "unfinished_tasks") for each in queues) else _SETTLE_SECONDS
        end = next(_numbers)
        began = busy_at = time.monotonic()
        while any(
            self.last_handled.get(each) != self.last_logged and each._last_handled < end
            for each in handlers
        ):
            now = time.monotonic()
            if any(getattr(each, "unfinished_tasks", 0) or not each.empty() for each in queues):
                busy_at = now
            elif now - busy_at >= settle:
                return
            if now - began > MAX_WAIT_SECONDS:
                return
            time.sleep(_POLL_SECONDS)


_handlers: WeakSet[RunHandler] = WeakSet()
_open_logs: dict[int, RunLog] = {}
_numbers = itertools.count(1)  # for logs and for records
_current: ContextVar[int] = ContextVar("trax_run_log", default=0)


def is_handler_listed() -> bool:
    """Whether this process's logging has a `RunHandler`, on a logger or behind another handler."""
    return any(
        (each._is_behind_another and not each._is_closed)
        or any(each in logger.handlers for logger in _loggers())
        for each in _handlers
    )


class _MarkingFactory:
    """Marks each record with its run, since a listener thread lacks the run's context."""

    def __init__(self, make: Callable[..., logging.LogRecord]) -> None:
        self._make = make

    def __call__(self, *args: Any, **kwargs: Any) -> logging.LogRecord:
        record = self._make(*args, **kwargs)
        # The mark holds only numbers, so that the record can still be copied and pickled.
        log_number, record_number = _current.get(), next(_numbers)
        setattr(record, _MARK, (log_number, record_number))
        if record.name and (log := _open_logs.get(log_number)):
            log.logger_names.add(record.name)
            log.last_logged = record_number
        return record


def _mark_records() -> None:
    if not isinstance(factory := logging.getLogRecordFactory(), _MarkingFactory):
        logging.setLogRecordFactory(_MarkingFactory(factory))


def _loggers() -> list[logging.Logger]:
    named = logging.root.manager.loggerDict.copy().values()
    return [logging.root, *(each for each in named if isinstance(each, logging.Logger))]


def _queues_of(logger_name: str) -> Iterator[Any]:
    logger: logging.Logger | None = logging.getLogger(logger_name)
    while logger:
        queues = (each.queue for each in logger.handlers if isinstance(each, QueueHandler))
        yield from (queue for queue in queues if hasattr(queue, "empty"))
        logger = logger.parent if logger.propagate else None
