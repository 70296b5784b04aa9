import signal
import time
from argparse import Namespace

from django.utils import timezone

from manifests.trains.registry import definitions
from operations.errors import Refused
from operations.threads import Backoff
from runs.lanes import due_lanes
from trax.cli import database
from trax.cli.parsing import Subcommands, add_node_options, subcommand
from trax.cli.terminal import Terminal
from trax.engine.node import JobNode, dead_threads
from trax.jobs import schedule_sync

_WATCH_SECONDS = 0.1
_QUIET_LOOKS = 2  # work can pass from one table to another in the middle of a look


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "work", work, is_service=True)
    add_node_options(parser)
    parser.add_argument("--trains", metavar="A,B", help="Run only these trains.")
    parser.add_argument("--drain", action="store_true", help="Exit once nothing is due or running.")


def work(given: Namespace, terminal: Terminal) -> None:
    """Run jobs and bulk operations, with no web server."""
    trains = [] if given.trains is None else [name.strip() for name in given.trains.split(",")]
    if unknown := [name for name in trains if name not in definitions]:
        raise Refused(f"No train is named {unknown[0]!r}. Known: {', '.join(sorted(definitions))}.")
    schedule_sync.sync()
    node = JobNode(given.threads, trains)
    for signum in (signal.SIGTERM, signal.SIGINT):
        signal.signal(signum, lambda *_: node.stop_taking_work())
    terminal.remark(f"Working with {given.threads} threads on {database.describe()}.")
    node.start()
    try:
        _wait(node, drain=given.drain)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that a second Ctrl-C does not wait
        node.shut_down(given.shutdown_timeout)
    if given.drain and (
        unknown := sorted(
            {lane.train_name for lane in due_lanes(timezone.now())} - definitions.keys()
        )
    ):
        terminal.remark(f"Left in the queue, since TRAX_TRAINS lacks them: {', '.join(unknown)}.")


def _wait(node: JobNode, *, drain: bool) -> None:
    backoff = Backoff("drain")
    quiet_looks = 0

    def look() -> float:
        nonlocal quiet_looks
        quiet_looks = 0 if not drain or node.has_work() else quiet_looks + 1
        return _WATCH_SECONDS

    while not node.is_stopping and quiet_looks < _QUIET_LOOKS:
        if dead := dead_threads():  # with no /healthz, exiting is how a supervisor finds out
            raise Refused(f"The {dead[0]} thread has died.")
        time.sleep(backoff.call(look))
