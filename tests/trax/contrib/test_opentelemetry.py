import asyncio

import pytest
from opentelemetry import baggage, context, trace
from opentelemetry.sdk.trace import SpanLimits, TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.trace import SpanKind, StatusCode

from tests.support.middleware import OTEL, SECRET, Login, paths, shows_secret
from trax.core.inputs.serialization import MASK
from trax.testing import drain
from trax.trains import RetryLater, train

tracer = trace.get_tracer("shop")


@pytest.fixture(scope="session")
def exporter():
    """A process can set its provider only once."""
    exporter = InMemorySpanExporter()
    provider = TracerProvider(span_limits=SpanLimits(max_attribute_length=200))
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    trace.set_tracer_provider(provider)
    return exporter


@pytest.fixture
def spans(exporter, settings, db):
    settings.TRAX_MIDDLEWARE = [OTEL]
    exporter.clear()
    return lambda name="": [it for it in exporter.get_finished_spans() if it.name.startswith(name)]


def test_attempts_junctions_and_child_jobs_continue_the_requests_trace(spans):
    child = train(name="child")(lambda run: None)

    @train(name="parent")
    async def parent(run):
        await asyncio.sleep(0)
        with run.junction(f"step {run.attempt}"):
            run.enqueue(child, priority=1 // (run.attempt - 1))

    with tracer.start_as_current_span("request") as request:
        parent.enqueue()
    drain()

    first, second = spans("process parent")
    [step], [later] = spans("step 2"), spans("process child")
    assert {span.context.trace_id for span in spans()} == {request.context.trace_id}
    assert [span.parent.span_id for span in (first, second, step, later)] == [
        span.context.span_id for span in (request, request, second, step)
    ]


def test_an_attempt_follows_the_messaging_conventions(spans):
    with tracer.start_as_current_span("request") as request:
        train(name="job")(lambda run: None).enqueue()
    [run] = drain()

    [span] = spans("process job")
    assert (span.kind, span.status.status_code) == (SpanKind.CONSUMER, StatusCode.UNSET)
    assert [link.context.span_id for link in span.links] == [request.context.span_id]
    assert dict(span.attributes) == {
        "messaging.system": "trax",
        "messaging.operation.name": "process",
        "messaging.operation.type": "process",
        "messaging.destination.name": "job",
        "messaging.message.id": run.job.idempotency_key,
        "trax.run.id": run.pk,
        "trax.run.attempt": 1,
    }


def test_baggage_reaches_the_job(spans):
    token = context.attach(baggage.set_baggage("plan", "gold"))
    train(lambda run: baggage.get_baggage("plan")).enqueue()
    context.detach(token)

    assert [run.output for run in drain()] == ['"gold"']


def test_a_failure_is_an_error_with_no_secret_in_any_span(spans):
    @train(max_retries=0)
    def leaks(run, login: Login):
        secret = login.token.get_secret_value()
        with run.junction("call"), tracer.start_as_current_span(secret, attributes={"q": secret}):
            trace.get_current_span().set_attribute("long", "x" * 180 + secret)
            raise ValueError(f"Bad {secret}") from KeyError(secret)

    leaks.enqueue(Login(token=SECRET))
    drain()

    assert [span.status.status_code for span in spans()] == [StatusCode.ERROR] * 3
    assert {span.events[0].attributes["exception.message"] for span in spans()} == {f"Bad {MASK}"}
    assert spans("process")[0].attributes["error.type"] == "ValueError"
    assert not any(shows_secret(span.to_json()) for span in spans())


def test_a_postponement_is_not_an_error(spans):
    waits = [RetryLater(1)]

    @train
    def postpones(run):
        with run.junction("call"):
            if waits:
                raise waits.pop()

    postpones.enqueue()
    drain()

    assert {(span.status.status_code, span.events) for span in spans()} == {(StatusCode.UNSET, ())}
    assert spans("process")[0].attributes["trax.outcome"] == "postponed"


def test_a_failure_that_it_did_not_see_still_has_a_span(spans, settings, transactional_db):
    settings.TRAX_MIDDLEWARE = paths("Broken", OTEL)
    with tracer.start_as_current_span("request") as request:
        train(max_retries=0)(lambda run: None).enqueue()
    drain()

    [span] = spans("process")
    assert (span.parent.span_id, span.status.description) == (
        request.context.span_id,
        "No such tenant.",
    )
