"""Traces jobs with OpenTelemetry. It needs the `opentelemetry` extra, and a tracer provider.

TRAX_MIDDLEWARE = ["trax.contrib.opentelemetry.Middleware"]
"""

import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from opentelemetry import context, propagate, trace
from opentelemetry.context import Context
from opentelemetry.sdk.trace import Span as RecordingSpan
from opentelemetry.sdk.trace import SpanProcessor, TracerProvider
from opentelemetry.trace import Link, Span, SpanKind, Status, StatusCode

from trax.contrib._outgoing import FLUSH_SECONDS, masked, masked_text, storable_headers
from trax.engine.failures import postponement_in
from trax.trains import RunContext, UnseenFailure, current_run

__all__ = ["Middleware"]

_WRITERS = ("add_event", "set_attribute", "set_attributes", "set_status", "update_name")


class Middleware:
    """Makes a consumer span for each attempt, with a child span for each junction.

    Each attempt continues the trace of whoever queued the job. It uses the global tracer provider
    and propagator. The job's secrets are masked in every span that starts while it runs.
    """

    def __init__(self) -> None:
        self._tracer = trace.get_tracer("trax")
        self._masked_provider: TracerProvider | None = None
        self._lock = threading.Lock()

    def capture(self) -> dict[str, str]:
        """Return the headers of the current trace, with its baggage."""
        headers: dict[str, str] = {}
        propagate.inject(headers)
        return storable_headers(headers.items())

    @contextmanager
    def around(self, run: RunContext, captured: dict[str, str]) -> Iterator[None]:
        """Give the attempt a consumer span."""
        provider = self._provider_that_masks()
        sender = propagate.extract(captured)
        token = context.attach(sender)
        try:
            with _current(run, self._start_attempt(run, sender)):
                yield
        finally:
            context.detach(token)
            if provider and run.is_isolated:
                provider.force_flush(FLUSH_SECONDS * 1_000)

    @contextmanager
    def around_junction(self, run: RunContext, name: str) -> Iterator[None]:
        """Give the junction a span."""
        with _current(run, self._tracer.start_span(masked_text(run, name))):
            yield

    def unseen_failure(self, failure: UnseenFailure, captured: dict[str, str]) -> None:
        """Make the span of an attempt that could not end its own, as after a crash."""
        started = int(failure.started_at.timestamp() * 1e9)
        span = self._start_attempt(failure, propagate.extract(captured), started)
        _fail(span, failure.exception, failure.reason, failure.stack_trace)
        span.end()

    def _start_attempt(
        self, run: RunContext | UnseenFailure, sender: Context, start_time: int | None = None
    ) -> Span:
        creation = trace.get_current_span(sender).get_span_context()
        return self._tracer.start_span(
            f"process {run.train_name}",
            sender,
            SpanKind.CONSUMER,
            attributes={
                "messaging.system": "trax",
                "messaging.operation.name": "process",
                "messaging.operation.type": "process",
                "messaging.destination.name": run.train_name,
                "messaging.message.id": run.idempotency_key,
                "trax.run.id": run.id,
                "trax.run.attempt": run.attempt,
            },
            links=[Link(creation)] if creation.is_valid else None,
            start_time=start_time,
        )

    def _provider_that_masks(self) -> TracerProvider | None:
        """It is looked up for each job, since a project may set it after this was made."""
        if not isinstance(provider := trace.get_tracer_provider(), TracerProvider):
            return None
        with self._lock:
            if provider is not self._masked_provider:
                provider.add_span_processor(_Masking())
                self._masked_provider = provider
        return provider


@contextmanager
def _current(run: RunContext, span: Span) -> Iterator[None]:
    with trace.use_span(
        span, end_on_exit=True, record_exception=False, set_status_on_exception=False
    ):
        try:
            yield
        except BaseException as error:
            if run.is_failure(error):
                stack_trace = "".join(traceback.format_exception(error))
                texts = (masked_text(run, text) for text in (_message(error), stack_trace))
                _fail(span, _type_name(error), *texts)
            else:
                span.set_attribute(
                    "trax.outcome", "postponed" if postponement_in(error) else "stopped"
                )
            raise


def _fail(span: Span, kind: str, message: str, stack_trace: str) -> None:
    details = {"type": kind, "message": message, "stacktrace": stack_trace}
    span.add_event("exception", {f"exception.{key}": it for key, it in details.items() if it})
    span.set_attribute("error.type", kind)
    span.set_status(StatusCode.ERROR, message)


def _type_name(error: BaseException) -> str:
    return f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")


def _message(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return type(error).__name__


class _Masking(SpanProcessor):
    """Masks what is written to a job's spans. By a span's end it is cut short, and read-only."""

    def on_start(self, span: RecordingSpan, parent_context: Context | None = None) -> None:
        if run := current_run():
            for name in _WRITERS:
                setattr(span, name, partial(_write_masked, run, getattr(span, name)))
            span.update_name(span.name)
            span.set_attributes(span.attributes or {})


def _write_masked(run: RunContext, write: Callable[..., None], /, *args: Any, **named: Any) -> None:
    def clean(value: Any) -> Any:
        if isinstance(value, Status):
            return Status(value.status_code, masked(run, value.description))
        return masked(run, value)

    write(*map(clean, args), **{name: clean(value) for name, value in named.items()})
