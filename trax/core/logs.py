"""Log lines that name the current run and operation, and that users' text cannot forge."""

import logging
import uuid
from collections.abc import Mapping
from contextvars import ContextVar

from trax.core.db.savepoints import is_transient
from trax.core.text import printable

_context: ContextVar[Mapping[str, object]] = ContextVar("trax_log_context")


class log_context:
    """Names a run or an operation in the lines that are logged inside it.

    It is a class, since every job enters it, and a generator would cost several times as much.
    """

    def __init__(self, **ids: object) -> None:
        self._ids = ids

    def __enter__(self) -> None:
        self._token = _context.set(self._ids)

    def __exit__(self, *_: object) -> None:
        _context.reset(self._token)


def log_server_error(logger: logging.Logger, error: BaseException) -> str:
    """Log a server error, and return a message for the client that gives only its reference."""
    reference = uuid.uuid4().hex[:12]
    # No traceback, or an outage would fill the log with copies of it.
    if is_transient(error):
        logger.error("The database is unavailable, reference %s: %s", reference, error)
        what = "The database is unavailable, read-only or too slow at present."
    else:
        logger.error("Server fault, reference %s", reference, exc_info=error)
        what = "The server hit an error."
    return f"{what} It is logged under the reference {reference}."


class Formatter(logging.Formatter):
    """A log formatter that puts the current run and operation before each message.

    A line logged inside a run or a bulk operation gets `run=ID` or `operation=ID`, unless the
    message already has it. Control characters in the message are escaped and a traceback's lines
    are indented, so that users' text cannot forge a log line.

    It takes the arguments of `logging.Formatter`. In `LOGGING`:

        "formatters": {
            "trax": {"()": "operations.logs.Formatter", "fmt": "%(levelname)s %(message)s"},
        }
    """

    def formatMessage(self, record: logging.LogRecord) -> str:
        words = record.message.split()
        pairs = (f"{name}={value}" for name, value in _context.get({}).items() if value)
        context = [pair for pair in pairs if pair not in words]
        record.message = " ".join([*context, printable(record.message)])
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        return "\n  ".join(map(printable, super().format(record).split("\n")))
