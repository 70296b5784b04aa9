"""What `work`, `serve` and `demo` do alike around their node."""

from django.db import connection

from operations.errors import Refused
from operations.processes import exit_after
from trax.engine.node import LAST_WRITES_SECONDS, Node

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
    try:
        node.shut_down(timeout)
    finally:
        timer.cancel()
