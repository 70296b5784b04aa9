import sys

import pytest
from django.core import checks

from deadletters.models import DeadLetter
from tests.support.batches import HttpBatches, job
from tests.support.jobs import states, waiting
from tests.support.middleware import SENTRY, as_tenant, calls, paths, tenant
from tests.support.trains import succeeds
from trax.testing import drain
from trax.trains import Invalid, RetryLater, train

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _tenant(settings):
    settings.TRAX_MIDDLEWARE = paths("Tenant")
    calls.clear()


@pytest.mark.parametrize("how", ["enqueue", "enqueue_many", "http"])
def test_a_job_gets_what_was_captured_when_it_was_queued(api, how):
    tells = train(name="tells")(lambda run: tenant.get())
    with as_tenant("acme"):
        if how == "http":
            HttpBatches(api).queue([job("a", train="tells")])
        else:
            tells.enqueue() if how == "enqueue" else tells.enqueue_many([None])

    assert [run.output for run in drain()] == ['"acme"']


def test_it_is_kept_through_postponements_retries_and_requeues(api):
    seen = []

    @train(max_retries=1)
    def struggles(run):
        seen.append(tenant.get())
        raise RetryLater(5) if len(seen) == 1 else ValueError

    with as_tenant("acme"):
        struggles.enqueue()
    drain()
    with as_tenant("operator"):
        letter = DeadLetter.objects.get()
        api.mutate(f"deadLetters {{ requeueDeadLetter(id: {letter.pk}) {{ workQueueId }} }}")
    drain()

    assert seen == ["acme"] * 5


def test_a_debounced_call_replaces_it():
    @train(key=lambda n: "one", debounce=60)
    def tells(run, n: int):
        return tenant.get()

    for name in ("first", "second"):
        with as_tenant(name):
            tells.enqueue(1)

    assert [run.output for run in drain()] == ['"second"']


@pytest.mark.parametrize(
    ("value", "message"), [(object(), "plain JSON"), ("x" * 20_000, "16 KiB")], ids=["odd", "big"]
)
def test_what_cannot_be_stored_queues_nothing(value, message):
    with as_tenant(value), pytest.raises(Invalid, match=message):
        succeeds.enqueue()

    assert waiting() == []


def test_the_first_is_outermost(settings):
    settings.TRAX_MIDDLEWARE = paths("Outer", "Inner")

    @train
    def steps(run):
        with run.junction("step"):
            pass

    steps.enqueue()
    drain()

    assert calls == [
        *(f"{who} enters {what}" for what in ("job", "step") for who in ("Outer", "Inner")),
        *(f"{who} leaves {what}" for what in ("step", "job") for who in ("Inner", "Outer")),
    ]


def test_it_cannot_swallow_a_failure(settings):
    settings.TRAX_MIDDLEWARE = paths("Swallows")

    @train(max_retries=0)
    def fails(run):
        with run.junction("step"):
            raise KeyError

    fails.enqueue()

    assert [(run.state, run.failure_exception) for run in drain()] == [("FAILED", "KeyError")]


def test_an_error_in_around_fails_the_run_and_each_middleware_hears_once(
    settings, transactional_db, caplog
):
    settings.TRAX_MIDDLEWARE = paths("Outer", "Broken", "Inner")
    train(max_retries=0)(lambda run: calls.append("the train ran")).enqueue()

    assert [run.failure_reason for run in drain()] == ["No such tenant."]
    assert calls == ["Outer enters job", "Inner missed LookupError"]
    assert "could not be reported to tests.support.middleware.Broken" in caplog.text


def test_middleware_that_cannot_be_loaded_fails_runs_and_not_the_engine(settings, transactional_db):
    train(max_retries=1)(lambda run: None).enqueue()
    settings.TRAX_MIDDLEWARE = ["nowhere.Middleware"]

    assert states(drain()) == ["FAILED", "FAILED"]


def problems():
    return " ".join(each.msg for each in checks.run_checks(tags=["trax"]))


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (SENTRY, "must be a list of dotted paths"),
        ([dict], "must be a list of dotted paths"),
        (["nowhere.Middleware"], "cannot be imported: No module named 'nowhere'"),
        (["trax.contrib.sentry"], "TRAX_MIDDLEWARE has trax.contrib.sentry, which"),
        (paths("as_tenant"), "can be made with no arguments"),
        (paths("Empty"), "none of the methods capture, around"),
        (paths("Undecorated"), "around() needs @contextmanager"),
    ],
)
def test_the_check_explains_a_bad_setting(settings, value, message):
    settings.TRAX_MIDDLEWARE = value

    assert message in problems()


def test_the_check_names_a_missing_extra(settings, monkeypatch):
    settings.TRAX_MIDDLEWARE = [SENTRY]
    assert "TRAX_MIDDLEWARE" not in problems()
    monkeypatch.delitem(sys.modules, "trax.contrib.sentry")
    monkeypatch.setitem(sys.modules, "sentry_sdk", None)

    assert "Install trax[sentry]." in problems()
