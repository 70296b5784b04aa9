from argparse import Namespace
from functools import partial

from manifests.trains.registry import discover
from manifests.trains.sync import store_trains
from trax.cli import database
from trax.cli.parsing import Subcommands, add_bind, add_node_options, subcommand
from trax.cli.reloading import run_with_reload
from trax.cli.running import require_connections
from trax.cli.terminal import Terminal
from trax.engine.node import JobNode, Node
from trax.jobs import schedule_sync


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "serve", serve, is_service=True)
    add_bind(parser)
    add_node_options(parser)
    parser.add_argument(
        "--no-jobs", action="store_true", help="Leave out the scheduler, workers and recovery."
    )


def serve(given: Namespace, terminal: Terminal) -> None:
    """Serve the console and the API, and run jobs and bulk operations."""
    from trax.cli.server import Server

    if given.reload:
        run_with_reload(given, terminal)
        return
    if given.no_jobs:
        discover()
        store_trains()
    else:
        schedule_sync.sync()
    job_node = partial(JobNode, given.threads, (), given.processes, given.queues)
    make_node = Node if given.no_jobs else job_node
    # With one for requests to share, and one for the shutdown.
    require_connections(make_node().connections_needed + 2)
    terminal.remark(f"Serving on {given.bind} with {database.describe()}.")
    Server(given.bind, make_node, given.shutdown_timeout).run()
