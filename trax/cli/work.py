import signal
import time
from argparse import Namespace
from contextlib import nullcontext

from manifests.trains.recorded import import_recorded
from manifests.trains.registry import definitions, discover
from runs.lanes import due_lanes
from trax.cli import database
from trax.cli.parsing import Subcommands, add_node_options, subcommand
from trax.cli.probe import serving_probe
from trax.cli.reloading import run_with_reload
from trax.cli.running import require_connections, shut_down_in_time
from trax.cli.terminal import Terminal
from trax.core import clock
from trax.core.errors import Refused
from trax.core.processes import handle_signals
from trax.core.threads import Backoff
from trax.engine.node import JobNode
from trax.jobs import schedule_sync

_WATCH_SECONDS = 0.1
# One idle poll is not enough, since another node may commit a run after one with a higher id.
_IDLE_POLLS = 2


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "work", work, is_service=True)
    add_node_options(parser)
    parser.add_argument("--trains", metavar="A,B", help="Run only these trains.")
    parser.add_argument("--drain", action="store_true", help="Exit once nothing is due or running.")
    parser.add_argument(
        "--health-bind", metavar="HOST:PORT", help="Answer GET /healthz there, for a probe."
    )


def work(given: Namespace, terminal: Terminal) -> None:
    """Run jobs and bulk operations, with no web server."""
    if given.reload:
        if given.drain:
            given.usage_error("argument --reload: not allowed with argument --drain")
        run_with_reload(given, terminal)
        return
    trains = [] if given.trains is None else [name.strip() for name in given.trains.split(",")]
    if trains:
        discover()
        import_recorded()
    if unknown := [name for name in trains if name not in definitions]:
        raise Refused(f"No train is named {unknown[0]!r}. Known: {', '.join(sorted(definitions))}.")
    schedule_sync.sync()
    node = JobNode(given.threads, trains, given.processes, given.queues)
    require_connections(node.connections_needed + 1)  # and this thread's
    with serving_probe(given.health_bind) if given.health_bind is not None else nullcontext():
        handle_signals([signal.SIGTERM, signal.SIGINT], node.on_signal)
        terminal.remark(f"Working with {given.threads} threads on {database.describe()}.")
        node.start()
        try:
            _wait(node, drain=given.drain)
        finally:
            shut_down_in_time(node, given.shutdown_timeout)
    if node.why_it_gave_up:
        raise Refused(node.why_it_gave_up)
    if given.drain and (
        unknown := sorted({lane.train_name for lane in due_lanes(clock.now())} - definitions.keys())
    ):
        terminal.remark(f"Left in the queue, since TRAX_TRAINS lacks them: {', '.join(unknown)}.")


def _wait(node: JobNode, *, drain: bool) -> None:
    backoff = Backoff("drain")
    idle_polls = 0

    def poll() -> float:
        nonlocal idle_polls
        idle_polls = 0 if not drain or node.has_work() else idle_polls + 1
        return _WATCH_SECONDS

    while not node.is_stopping and idle_polls < _IDLE_POLLS:
        # It cannot come back, so exit to let the supervisor know.
        if any(loop.has_died for loop in node.loops):
            raise Refused(" ".join(node.problems()))
        time.sleep(backoff.call(poll))
