"""Refuses to wait for a task that the caller's own transaction has yet to commit."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from weakref import WeakSet

from django.db import connections, transaction
from django.db.transaction import TransactionManagementError

from trax.contrib.celery.messages import Message
from trax.core.db import sql
from trax.jobs.other_databases import other_transactions

_WOULD_HANG = (
    "The task cannot run before this transaction commits, so get() would wait for ever. Call it"
    " after the commit. In a test, call trax.testing.drain() first."
)


class _Uncommitted:
    """A commit hook that does nothing. It lives until Django drops it, at a commit or rollback."""

    def __init__(self, message: Message) -> None:
        self.task_id = message.task_id
        # The later tasks of a chain or a chord are in its body, with their ids.
        body = message.body.encode() if isinstance(message.body, str) else message.body
        self.canvas = body if b"task_id" in body else b""

    def __call__(self) -> None:
        pass


def note_published(message: Message) -> None:
    for database in _in_transaction():
        vars(database).setdefault("trax_uncommitted", WeakSet()).add(hook := _Uncommitted(message))
        transaction.on_commit(hook, using=database.alias)


def refusing_to_hang(wait: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a backend's method that waits for a result, or for a set of them."""

    @wraps(wait)
    def checked(result: Any, *args: Any, **options: Any) -> Any:
        published = [
            each for it in _in_transaction() for each in getattr(it, "trax_uncommitted", ())
        ]
        # On SQLite a transaction keeps every worker from starting anything.
        blocks_all = not sql.is_postgresql() and connections["default"].in_atomic_block
        if published or blocks_all:
            ids, canvases = (
                {it.task_id for it in published},
                b"".join(it.canvas for it in published),
            )
            for each in getattr(result, "results", [result]):
                is_held = blocks_all or each.id in ids or each.id.encode() in canvases
                if is_held and not each.ready():
                    raise TransactionManagementError(_WOULD_HANG)
        return wait(result, *args, **options)

    return checked


def _in_transaction() -> list[Any]:
    own = connections["default"]
    return [each for each in (own, *other_transactions()) if each.in_atomic_block]
