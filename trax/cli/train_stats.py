import re
from argparse import ArgumentTypeError, Namespace
from datetime import datetime, timedelta
from typing import Any

from graphene.utils.str_converters import to_camel_case

from operations.actors import Actor
from trax.cli.parsing import Subcommands, add_json, subcommand
from trax.cli.terminal import Terminal
from trax.core import clock
from trax.core.text import in_utc, percentage, time_taken
from trax.core.values import parse_moment
from trax.monitoring.stats import DEFAULT_AGE, TrainStats, stats_since

_AGE = re.compile(r"(\d{1,4}) ?([smhdw])", re.IGNORECASE)
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_ENDS = ("completed", "failed", "cancelled", "postponed", "expired")
_COUNTS = ("queued", "running", "dead_letters", *_ENDS)
_TIMES = ("wait_p50", "wait_p95", "duration_p50", "duration_p95")


def add_to(actions: Subcommands) -> None:
    parser = subcommand(actions, "stats", stats)
    parser.add_argument("name", nargs="?", help="A train's name. Without it, every train.")
    parser.add_argument(
        "--since",
        type=_since,
        default=DEFAULT_AGE,
        metavar="WHEN",
        help="An age such as 15m, 1h or 7d, or a time with an offset (1d).",
    )
    add_json(parser)


def stats(given: Namespace, terminal: Terminal) -> None:
    """Show each train's counts, failure rate, and p50 and p95 of the wait and the duration."""
    since = clock.now() - given.since if isinstance(given.since, timedelta) else given.since
    trains = stats_since(Actor.command_line(), since, given.name)
    if terminal.as_json:
        terminal.json([_as_data(each) for each in trains])
        return
    terminal.say(
        f"What is queued, running and dead-lettered now, and what ended since {in_utc(since)}."
    )
    header = [name.replace("_", " ") for name in ("train", *_COUNTS, "failure_rate", *_TIMES)]
    terminal.table(header, map(_as_line, trains))


def _since(text: str) -> timedelta | datetime:
    if age := _AGE.fullmatch(text.strip()):
        return timedelta(**{_UNITS[age[2].lower()]: int(age[1])})
    try:
        return parse_moment(text)
    except ValueError:
        raise ArgumentTypeError(
            "give an age such as 15m, 1h or 7d, or a time such as 2026-04-03T09:00:00Z"
        ) from None


def _as_data(train: TrainStats) -> dict[str, Any]:
    """With the names that GraphQL gives them."""
    data = {
        to_camel_case(name): getattr(train, name) for name in ("name", *_COUNTS, "failure_rate")
    }
    timings = train.timings
    return data | {
        "waitSeconds": timings and timings.wait._asdict(),
        "durationSeconds": timings and timings.duration._asdict(),
        "sampleSize": train.sample_size,
    }


def _as_line(train: TrainStats) -> list[Any]:
    counts = [getattr(train, name) for name in _COUNTS]
    if train.failure_rate is None or train.timings is None:
        return [train.name, *counts]
    times = map(time_taken, (*train.timings.wait, *train.timings.duration))
    return [train.name, *counts, percentage(train.failure_rate), *times]
