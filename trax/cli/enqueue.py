import sys
from argparse import Namespace

from manifests.trains.options import PRIORITY_HELP
from operations.actors import Actor
from operations.audit import audited
from runs.items import EXPIRES_HELP, TIMEOUT_HELP
from trax.cli.parsing import Subcommands, subcommand
from trax.cli.terminal import Terminal
from trax.core.errors import renamed
from trax.core.values import JsonText
from trax.jobs.one_job import queue_one

_OPTIONS = ("ref", "delay", "run_at", "priority", "queue", "expires", "timeout")


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "enqueue", enqueue)
    parser.add_argument("train", metavar="TRAIN", help="The train's name.")
    parser.add_argument(
        "input", metavar="JSON", nargs="?", help="Its input, or - to read it from standard input."
    )
    parser.add_argument("--ref", help="Your own id for the job, which makes a repeat safe.")
    when = parser.add_mutually_exclusive_group()
    when.add_argument("--delay", type=float, metavar="SECONDS", help="Start no sooner than this.")
    when.add_argument("--run-at", metavar="TIME", help="Or than this ISO 8601 time with an offset.")
    parser.add_argument("--priority", type=int, help=PRIORITY_HELP)
    parser.add_argument("--queue", help="The queue, if not the train's own.")
    parser.add_argument("--expires", type=_seconds_or_time, metavar="WHEN", help=EXPIRES_HELP)
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help=TIMEOUT_HELP)


def _seconds_or_time(text: str) -> float | str:
    return float(text) if text.replace(".", "", 1).isdecimal() else text


def enqueue(given: Namespace, terminal: Terminal) -> None:
    """Queue one job, and print its id."""
    text = sys.stdin.read() if given.input == "-" else given.input
    values = {name: getattr(given, name) for name in ("train", *_OPTIONS)}
    flags = {name: f"--{name.replace('_', '-')}" for name in _OPTIONS}
    actor = Actor.command_line()
    with audited(actor, "trax enqueue", target=f"train {given.train}") as record, renamed(flags):
        job_id, note = queue_one(values | {"input": JsonText.of(text)}, actor)
        record.details = {"id": job_id}
    terminal.say(str(job_id))
    if note:
        terminal.remark(note)
