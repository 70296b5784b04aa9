"""Reports failed runs to Sentry. It needs the `sentry` extra, and your own `sentry_sdk.init()`.

TRAX_MIDDLEWARE = ["trax.contrib.sentry.Middleware"]
"""

import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import sentry_sdk
from sentry_sdk.integrations.logging import ignore_logger_for_events
from sentry_sdk.traces import Span
from sentry_sdk.types import Event, Hint
from sentry_sdk.utils import event_from_exception

from trax import conf
from trax.contrib._outgoing import FLUSH_SECONDS, masked, storable_headers
from trax.trains import RunContext, UnseenFailure, current_run

__all__ = ["Middleware"]

_SEND_OPTIONS = ("before_send", "before_send_log", "before_send_metric", "before_send_span")
_options_lock = threading.Lock()


class Middleware:
    """Sends one event for each failed run, and continues the trace of whoever queued the job.

    Each attempt has a scope of its own, tagged with `trax.train`, `trax.run` and `trax.attempt`.
    Whatever is sent to Sentry while it runs has the job's secrets masked, and no frame has its
    local variables. List it first, so that it sees what the other middleware raises.
    """

    def __init__(self) -> None:
        for name in ("trax.runs", "django.tasks", "django_tasks"):
            ignore_logger_for_events(name)  # its lines would report each failure again

    def capture(self) -> dict[str, str]:
        """Return the headers of the current trace."""
        if not sentry_sdk.is_initialized():
            return {}
        return storable_headers(sentry_sdk.get_current_scope().iter_trace_propagation_headers())

    @contextmanager
    def around(self, run: RunContext, captured: dict[str, str]) -> Iterator[None]:
        """Give the attempt a scope and a span, and report the exception that fails it."""
        _clean_whatever_is_sent()
        attributes: dict[str, Any] = {
            "sentry.op": "queue.process",
            "sentry.origin": "auto.queue.trax",
            "messaging.system": "trax",
            "messaging.destination.name": run.train_name,
            "messaging.message.id": run.idempotency_key,
            "messaging.message.retry.count": run.attempt - 1,
        }
        with _scope_for(run, captured) as scope:
            scope.add_event_processor(partial(_clean_before_cutting, run))
            span = sentry_sdk.start_span(
                name=run.train_name, attributes=attributes, parent_span=None
            )
            try:
                with _ending(run, span), _reporting(run):
                    yield
            finally:
                if run.is_isolated:
                    sentry_sdk.flush(FLUSH_SECONDS)

    @contextmanager
    def around_junction(self, run: RunContext, name: str) -> Iterator[None]:
        """Give the junction a span."""
        with sentry_sdk.new_scope():  # an async train may be in several junctions at once
            span = sentry_sdk.start_span(name=name, attributes={"sentry.op": "trax.junction"})
            with _ending(run, span):
                yield

    def unseen_failure(self, failure: UnseenFailure, captured: dict[str, str]) -> None:
        """Report a failure that `around` could not, such as a crash or a lost host."""
        error = {"type": failure.exception, "value": failure.reason, "mechanism": _mechanism()}
        with _scope_for(failure, captured) as scope:
            if failure.junction:
                scope.set_tag("trax.junction", failure.junction)
            if failure.stack_trace:
                scope.set_extra("stack_trace", failure.stack_trace)
            # With no frames to go by, Sentry would group every train's crashes together.
            fingerprint = [failure.train_name, failure.exception, failure.junction]
            _send(
                failure,
                {"level": "error", "exception": {"values": [error]}, "fingerprint": fingerprint},
            )


@contextmanager
def _scope_for(
    run: RunContext | UnseenFailure, captured: dict[str, str]
) -> Iterator[sentry_sdk.Scope]:
    with sentry_sdk.isolation_scope() as scope:
        scope.clear_breadcrumbs()
        scope.set_transaction_name(run.train_name, source="task")
        tags = {"trax.train": run.train_name, "trax.run": run.id, "trax.attempt": run.attempt}
        scope.set_tags({name: str(value) for name, value in tags.items()})
        sentry_sdk.new_trace()
        if captured:
            sentry_sdk.continue_trace(captured)
        yield scope


@contextmanager
def _ending(run: RunContext, span: Span) -> Iterator[None]:
    """Not `with span`, which would take a postponement or a cancel for an error."""
    try:
        yield
    except BaseException as error:
        if run.is_failure(error):
            span.status = "error"
        raise
    finally:
        span.end()


@contextmanager
def _reporting(run: RunContext) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        if run.is_failure(error):
            _send(run, *event_from_exception(error, mechanism=_mechanism()))
        raise


def _mechanism() -> dict[str, Any]:
    return {"type": "trax", "handled": False}


def _send(run: RunContext | UnseenFailure, event: Event, hint: Hint | None = None) -> None:
    # A host may die between reporting a failure and storing it, and another then reports the run
    # as lost. Sentry keeps one event for each id.
    event["event_id"] = uuid.uuid5(uuid.NAMESPACE_OID, f"{run.idempotency_key}/{run.id}").hex
    sentry_sdk.capture_event(event, hint)
    if conf.executor() == "celery":  # a pool's process exits without running `atexit`
        sentry_sdk.flush(FLUSH_SECONDS)


def _clean_before_cutting(run: RunContext, event: Event, hint: Hint) -> Event:
    """Sentry cuts long values after the event processors, and half a secret cannot be found."""
    hint["trax_run"] = run  # a thread that the train starts has its scope, but no `current_run()`
    cleaned: Event = _clean(run, event)
    return cleaned


def _clean(run: RunContext, item: Any) -> Any:
    holders = [item]
    for name in ("exception", "threads"):
        if isinstance(section := item.get(name), dict):
            holders += section.get("values", [])
    for holder in holders:
        if isinstance(trace := holder.get("stacktrace"), dict):
            for frame in trace.get("frames", []):
                frame.pop("vars", None)
    return masked(run, item)


class _BeforeSend:
    """Cleans what a job sends, before the project's own callback is given it."""

    def __init__(self, own: Callable[[Any, Hint], Any] | None) -> None:
        self._own = own

    def __call__(self, item: Any, hint: Hint) -> Any:
        if run := hint.get("trax_run") or current_run():
            item = _clean(run, item)
        return self._own(item, hint) if self._own else item


def _clean_whatever_is_sent() -> None:
    """No scope can process logs, spans, or the stack that is attached to a message."""
    if not (client := sentry_sdk.get_client()).is_active():
        return
    with _options_lock:
        for name in _SEND_OPTIONS:
            if not isinstance(own := client.options.get(name), _BeforeSend):
                client.options[name] = _BeforeSend(own)
