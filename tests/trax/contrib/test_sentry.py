import asyncio
import logging
import threading
from urllib.parse import quote

import django_tasks.signals
import pytest
import sentry_sdk
from pydantic import TypeAdapter
from sentry_sdk.integrations.dedupe import DedupeIntegration
from sentry_sdk.integrations.logging import LoggingIntegration
from sentry_sdk.integrations.threading import ThreadingIntegration

from runs.models import Run
from tests.support.jobs import LONG_AFTER, host, start_runs, states
from tests.support.middleware import SECRET, SENTRY, Envelopes, Login, shows_secret
from tests.support.processes import until
from tests.support.task_frameworks import tasks_setting
from trax.core.inputs.serialization import MASK
from trax.engine import worker
from trax.testing import drain
from trax.trains import RetryLater, train

logger = logging.getLogger("shop")


@pytest.fixture
def options():
    return {}


@pytest.fixture(autouse=True)
def sentry(settings, transactional_db, options):
    settings.TRAX_MIDDLEWARE = [SENTRY]
    transport = Envelopes()
    logs = LoggingIntegration(event_level=logging.ERROR)
    sentry_sdk.init(
        transport=transport,
        default_integrations=False,  # they would patch Django for the tests that follow
        integrations=[logs, DedupeIntegration(), ThreadingIntegration()],
        traces_sample_rate=1,
        attach_stacktrace=True,
        **options,
    )
    yield transport
    sentry_sdk.get_client().close()
    sentry_sdk.get_global_scope().set_client(None)


def error_of(event):
    return event["exception"]["values"][-1]


def divides(run):
    return 1 / 0


async def divides_later(run):
    await asyncio.sleep(0)
    return 1 / 0


def signs_in(password):
    raise ValueError(f"{password} is wrong.")


def test_a_failed_task_is_one_event_with_no_secret(sentry, settings):
    settings.TASKS = tasks_setting()
    django_tasks.task(signs_in).enqueue(SECRET)

    drain()

    assert [error_of(event)["value"] for event in sentry.events] == [f"{MASK} is wrong."]


@pytest.mark.parametrize("function", [divides, divides_later])
def test_each_failed_run_is_one_event_with_its_stack_and_no_locals(sentry, function):
    train(name="sums", max_retries=1)(function).enqueue()

    runs = drain()

    assert [event["tags"] for event in sentry.events] == [
        {"trax.train": "sums", "trax.run": str(run.pk), "trax.attempt": str(n)}
        for n, run in enumerate(runs, 1)
    ]
    frames = error_of(sentry.events[0])["stacktrace"]["frames"]
    assert frames[-1]["function"] == function.__name__
    assert not any("vars" in frame for frame in frames)


def test_an_error_that_the_train_logs_and_raises_is_one_event(sentry):
    @train(max_retries=0)
    def logs(run):
        try:
            divides(run)
        except ZeroDivisionError:
            logger.exception("It failed.")
            raise

    logs.enqueue()
    drain()

    assert len(sentry.events) == 1


def test_a_postponement_and_a_cancel_are_no_errors(sentry):
    @train
    def stops(run):
        if Run.objects.count() == 1:
            raise RetryLater(1)
        Run.objects.filter(pk=run.id).update(cancel_requested=True)
        run.check_cancelled()

    stops.enqueue()

    assert states(drain()) == ["POSTPONED", "CANCELLED"]
    sentry_sdk.flush()
    assert (sentry.events, [span["status"] for span in sentry.batched("span")]) == ([], ["ok"] * 2)


def test_a_job_does_not_inherit_the_scope_of_the_one_before(sentry):
    @train(max_retries=0)
    def tags(run, name: str):
        sentry_sdk.set_tag(name, "yes")
        sentry_sdk.add_breadcrumb(message=name)
        raise ValueError

    tags.enqueue_many(["first", "second"])
    drain()

    last = sentry.events[1]
    assert "first" not in last["tags"]
    assert [crumb["message"] for crumb in last["breadcrumbs"]["values"]] == ["second"]


def test_the_trace_continues_from_the_request(sentry):
    @train(name="steps", max_retries=0)
    def steps(run):
        with run.junction("charge"):
            raise ValueError

    with sentry_sdk.start_span(name="request") as request:
        steps.enqueue()
    drain()
    sentry_sdk.flush()

    spans = {span["name"]: span for span in sentry.batched("span")}
    assert sentry.events[0]["contexts"]["trace"]["trace_id"] == request.trace_id
    assert spans["steps"]["parent_span_id"] == request.span_id
    assert spans["charge"]["parent_span_id"] == spans["steps"]["span_id"]
    assert spans["steps"]["status"] == "error"


def chained(secret):
    raise ValueError("outer") from KeyError(secret)


def grouped(secret):
    raise ExceptionGroup("several", [ValueError(secret), KeyError(secret)])


def noted(secret):
    error = ValueError()
    error.add_note(secret)
    raise error


def in_a_breadcrumb(secret):
    sentry_sdk.add_breadcrumb(message=secret, data={"url": f"/?t={quote(secret, safe='')}"})
    raise ValueError


def in_a_span(secret):
    with sentry_sdk.start_span(name=f"GET {secret}", attributes={"query": secret}):
        pass


def in_a_thread(secret):
    thread = threading.Thread(target=sentry_sdk.capture_message, args=[secret])
    thread.start()
    thread.join()


LEAKS = {
    **{
        it.__name__: it for it in (chained, grouped, noted, in_a_breadcrumb, in_a_span, in_a_thread)
    },
    "validator": lambda secret: TypeAdapter(int).validate_python(secret),
    "log": lambda secret: logger.error("With %s", secret, extra={"error": KeyError(secret)}),
    "message": lambda secret: sentry_sdk.capture_message(f"{'x' * 180}{secret}"),
}


@pytest.mark.parametrize("options", [{"max_value_length": 200}])
@pytest.mark.parametrize("leak", LEAKS)
def test_secrets_are_masked(sentry, leak):
    @train(max_retries=0)
    def leaks(run, login: Login):
        LEAKS[leak](login.token.get_secret_value())

    leaks.enqueue(Login(token=SECRET))
    drain()
    sentry_sdk.flush()

    assert MASK in sentry.text
    assert not shows_secret(sentry.text)


@pytest.mark.parametrize("options", [{"before_send": lambda event, hint: event | {"dist": "own"}}])
def test_the_projects_own_callback_still_runs(sentry):
    train(max_retries=0)(divides).enqueue()
    drain()

    assert [event["dist"] for event in sentry.events] == ["own"]


def test_a_lost_host_is_one_event_in_the_trace_that_queued_it(sentry, nodes, settings):
    settings.TRAX_HOST_TIMEOUT = 1
    with sentry_sdk.start_span(name="request") as request:
        train(max_retries=0)(divides).enqueue()
    start_runs(on=host("gone", silent_for=LONG_AFTER))

    nodes.start()

    [event] = until(lambda: sentry.events)
    assert error_of(event)["type"] == "HostLost"
    assert event["contexts"]["trace"]["trace_id"] == request.trace_id


def test_an_abandoned_thread_is_one_event_though_it_raises_later(sentry, nodes, monkeypatch):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0)
    released, threads = threading.Event(), []

    @train(timeout=0.1)
    def hangs(run):
        threads.append(threading.current_thread())
        released.wait(60)
        raise ValueError

    hangs.enqueue()
    node = nodes.start()
    until(Run.objects.filter(is_overdue=True).exists)
    nodes.shut_down(node, timeout=0)
    released.set()
    threads[0].join(60)

    assert [error_of(it)["type"] for it in sentry.events if "exception" in it] == ["TimedOut"]
