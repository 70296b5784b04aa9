"""What `work`, `serve` and `demo` do alike around their node."""

import sys
from collections import Counter

from django.db import connection

from trax.core.errors import Refused
from trax.core.processes import exit_after
from trax.core.text import counted, printable
from trax.engine.node import LAST_WRITES_SECONDS, Node

_NAMED = 5
_DEFAULT_POOL_SIZE = 4  # psycopg's


def require_connections(needed: int) -> None:
    """Each background thread keeps a connection, so with too small a pool no job would run."""
    if not (pool := connection.settings_dict["OPTIONS"].get("pool")):
        return
    given = {} if pool is True else pool
    size = given.get("max_size") or given.get("min_size", _DEFAULT_POOL_SIZE)
    if size < needed:
        raise Refused(
            f"This node needs up to {needed} connections, and the database's pool allows {size}."
            f""" Set "pool": {{"max_size": {needed}}} in its OPTIONS, or give fewer --threads."""
        )


def longest_shutdown(timeout: int) -> int:
    return timeout + LAST_WRITES_SECONDS + 3


def shut_down_in_time(node: Node, timeout: int) -> None:
    """A frozen broker or database can block a thread for ever. Others then recover its runs."""
    timer = exit_after(longest_shutdown(timeout), 1)
    _say_what_it_waits_for(node, timeout)
    try:
        node.shut_down(timeout)
    finally:
        timer.cancel()


def _say_what_it_waits_for(node: Node, timeout: int) -> None:
    if trains := Counter(run.train_name for run in node.awaited):
        jobs = counted(trains.total(), "running job")
        listed = ", ".join(f"{count} of {name}" for name, count in trains.most_common(_NAMED))
        line = f"Waiting up to {timeout} s for {jobs}: {listed}. Press Ctrl-C again to stop now."
        print(printable(line), file=sys.stderr, flush=True)
