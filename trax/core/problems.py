"""What has lately gone wrong in this process, for its log and for the system's health."""

import logging
import time
from typing import NamedTuple

logger = logging.getLogger("trax.loops")

_LASTS_SECONDS = 60


class Problem(NamedTuple):
    text: str
    train_name: str = ""  # the train that the text names, which not every user may see


class _Report(NamedTuple):
    problem: Problem
    seen_at: float
    logged_at: float


_reports: dict[tuple[str, str], _Report] = {}


def report(kind: str, text: str, train_name: str = "") -> None:
    """Note a problem, which replaces that train's last of its kind. It is logged once a minute."""
    now, last = time.monotonic(), _reports.get((kind, train_name))
    logged_at = last.logged_at if last and now - last.logged_at < _LASTS_SECONDS else now
    if logged_at == now:
        logger.warning("%s", text)
    _reports[kind, train_name] = _Report(Problem(text, train_name), now, logged_at)


def recent() -> list[Problem]:
    """The problems that were reported within the last minute."""
    since = time.monotonic() - _LASTS_SECONDS
    return [each.problem for each in _reports.copy().values() if each.seen_at > since]
