"""The result backend `trax://`."""

import base64
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import timedelta
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from celery import Task, signals, states
from celery.app.task import Context
from celery.app.trace import task_has_custom
from celery.backends.base import BaseBackend
from celery.exceptions import TimeoutError as CeleryTimeout
from celery.result import result_from_tuple
from django.db import connection

from runs.models.job import statements as statements
from trax.contrib.celery.project import patiently, running, running_as
from trax.core import clock
from trax.core.db import sql
from trax.core.db.async_db import on_new_connection
from trax.core.db.statements import as_json, db_time
from trax.engine.journal import EndWrite
from trax.models import CeleryResult

statements.add(__package__)

_TASK, _GROUP, _REVOKED = "task:", "group:", "revoked:"
_REVOKED_FOR = timedelta(days=1)
_FIRST_POLL_SECONDS = 0.005


class Row(NamedTuple):
    key: str
    status: str
    value: str
    expires_at: Any  # as a statement takes it


def store_results(rows: Sequence[Row]) -> None:
    statements.run("store_results", rows=as_json([(None, None, *row) for row in rows]))


def note_revoked(task_ids: Collection[str]) -> None:
    until = db_time(clock.now() + _REVOKED_FOR)
    store_results([Row(_REVOKED + each, states.REVOKED, "", until) for each in task_ids])


def is_revoked(task_id: str) -> bool:
    return bool(statements.run("has_result", key=_REVOKED + task_id))


def as_text(backend: Any, data: Any) -> str:
    """Encode data as any backend does, for a column of text."""
    payload = backend.encode(data)
    return f"t{payload}" if isinstance(payload, str) else f"b{base64.b64encode(payload).decode()}"


def from_text(backend: Any, text: str) -> Any:
    return backend.decode(text[1:] if text[0] == "t" else base64.b64decode(text[1:]))


class Backend(BaseBackend):
    supports_native_join = True
    supports_autoexpire = True  # `trax.pruning` deletes what has expired
    supports_result_compression = True

    def _store_result(
        self,
        task_id: str,
        result: Any,
        state: str,
        traceback: str | None = None,
        request: Context = None,
        **_: Any,
    ) -> Any:
        meta = self._get_result_meta(result, state, traceback, request) | {"task_id": task_id}
        row = self._row(f"{_TASK}{task_id}", state, meta)
        own = running_as(task_id)
        if own and state == states.SUCCESS and request and not _has_later_hooks(own.task):
            own.attempt.journal.end_writes.append(EndWrite("store_results", row, len(row.value)))
        else:
            _write_visibly(partial(store_results, [row]))
        return result

    def _get_task_meta_for(self, task_id: str) -> Any:
        return self._metas([task_id]).get(task_id) or {"status": states.PENDING, "result": None}

    def get_many(
        self,
        task_ids: Collection[str],
        timeout: float | None = None,
        interval: float | None = 0.5,
        on_message: Callable[[Any], None] | None = None,
        on_interval: Callable[[], None] | None = None,
        max_iterations: int | None = None,
        **_: Any,
    ) -> Iterator[tuple[str, Any]]:
        """Yield each result once it is ready. It polls quickly at first, and then by `interval`."""
        left, began, interval, intervals = set(task_ids), time.monotonic(), interval or 0.5, 0
        for iteration in count(1):
            for task_id, meta in self._metas(left, only_ready=True).items():
                left.remove(task_id)
                if on_message:
                    on_message(meta)
                yield task_id, meta
            if not left or iteration == max_iterations:
                return
            waited = time.monotonic() - began
            if on_interval and waited // interval > intervals:  # it may read every parent's result
                on_interval()
                intervals = int((time.monotonic() - began) // interval)
            if timeout is not None and waited >= timeout:
                raise CeleryTimeout("The operation timed out.")
            time.sleep(min(max(_FIRST_POLL_SECONDS, waited / 20), interval))

    def wait_for(self, task_id: str, **options: Any) -> Any:
        self._ensure_not_eager()
        meta = dict(self.get_many([task_id], **options))[task_id]
        if meta["status"] != states.SUCCESS and (check_parents := options.get("on_interval")):
            check_parents()  # so that a chord raises its member's own error, as it does on Redis
        return meta

    def _forget(self, task_id: str) -> None:
        patiently(CeleryResult.objects.filter(key=f"{_TASK}{task_id}").delete)

    def _save_group(self, group_id: str, result: Any) -> Any:
        row = self._row(f"{_GROUP}{group_id}", states.SUCCESS, result.as_tuple())
        patiently(partial(store_results, [row]))
        return result

    def _restore_group(self, group_id: str) -> Any:
        found = self._read(_GROUP, [group_id])
        return {"result": result_from_tuple(found[group_id], self.app)} if found else None

    def _delete_group(self, group_id: str) -> None:
        patiently(CeleryResult.objects.filter(key=f"{_GROUP}{group_id}").delete)

    def _row(self, key: str, status: str, data: Any) -> Row:
        until = clock.now() + timedelta(seconds=self.expires) if self.expires else None
        return Row(key, status, as_text(self, data), db_time(until))

    def _metas(self, task_ids: Collection[str], *, only_ready: bool = False) -> dict[str, Any]:
        return {
            task_id: self.meta_from_decoded(meta)
            for task_id, meta in self._read(_TASK, task_ids).items()
            if not only_ready or meta["status"] in states.READY_STATES
        }

    def _read(self, prefix: str, ids: Collection[str]) -> dict[str, Any]:
        keys = {f"{prefix}{each}": each for each in ids}
        read = partial(statements.run, "read_results", names=as_json(list(keys)))
        return {keys[key]: from_text(self, value) for key, value in patiently(read)}


def _has_later_hooks(task: Task) -> bool:
    """Whether code runs after the success is stored, which may count on being able to read it.

    If none does, the result waits for the commit that ends the run, and costs none of its own.
    """
    return bool(
        signals.task_success.receivers
        or signals.task_postrun.receivers
        or task_has_custom(task, "on_success")
        or task_has_custom(task, "after_return")
    )


def _write_visibly(write: Callable[[], None]) -> None:
    """A task may report its state from inside its own transaction, and others must see it now."""

    def here_or_apart() -> None:
        own = running.get()
        is_hidden = own and own.attempt.keeper and connection.in_atomic_block
        on_new_connection(write) if is_hidden and sql.is_postgresql() else write()

    patiently(here_or_apart)
