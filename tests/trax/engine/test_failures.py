"""Whatever a train raises or returns, its run ends with a reason that can be stored."""

import asyncio

import pytest

from deadletters.models import DeadLetter
from tests.support.factories import EntryFactory
from tests.support.jobs import states
from tests.support.trains import succeeds
from trax.engine.failures import MAX_MESSAGE, MAX_RESULT_BYTES, MAX_TRACE
from trax.testing import drain
from trax.trains import ConflictError, PermanentError, TransientError, train

pytestmark = pytest.mark.django_db


def run_that_raises(error):
    @train(max_retries=0)
    def raises(run):
        raise error

    raises.enqueue()
    succeeds.enqueue()
    failed, after = drain()
    assert states([failed, after]) == ["FAILED", "COMPLETED"]
    return failed


class Throttled(TransientError):
    pass


@pytest.mark.parametrize(
    ("error", "failure_class"),
    [
        (ValueError, "UNCLASSIFIED"),
        (TransientError, "TRANSIENT"),
        (Throttled, "TRANSIENT"),
        (ConflictError, "CONFLICT"),
        (PermanentError, "PERMANENT"),
        (SystemExit, "UNCLASSIFIED"),
        (KeyboardInterrupt, "UNCLASSIFIED"),
        (GeneratorExit, "UNCLASSIFIED"),
        (asyncio.CancelledError, "UNCLASSIFIED"),
    ],
)
def test_an_error_is_stored_with_its_details(error, failure_class):
    run = run_that_raises(error("It broke."))

    assert (run.failure_class, run.failure_exception) == (failure_class, error.__name__)
    assert run.failure_reason == "It broke."
    assert run.stack_trace.splitlines()[1].endswith("in raises")


def test_nul_and_lone_surrogates_in_an_error_are_replaced():
    run = run_that_raises(ValueError("a\x00b\ud800c"))

    assert run.failure_reason == "a\ufffdb\ufffdc"
    assert run.dead_letter.reason == "ValueError: a\ufffdb\ufffdc"


def test_a_huge_error_message_is_truncated_but_keeps_its_frames():
    run = run_that_raises(ValueError("x" * 10_000_000))

    assert run.failure_reason == "x" * (MAX_MESSAGE - 1) + "…"
    assert len(run.stack_trace) <= MAX_TRACE
    assert "in raises" in run.stack_trace


def test_a_long_chain_of_causes_keeps_only_its_end():
    error = None
    for number in range(100):
        cause, error = error, ValueError(f"{'x' * 1_000} {number}")
        error.__cause__ = cause

    run = run_that_raises(error)

    assert len(run.stack_trace) == MAX_TRACE
    assert run.stack_trace.endswith(" 99\n")


def test_an_unprintable_error_is_named_by_its_type():
    class Unprintable(Exception):
        def __str__(self):
            raise RuntimeError

    assert run_that_raises(Unprintable()).dead_letter.reason == "Unprintable"


def test_a_junction_with_an_unstorable_name_is_cleaned():
    @train(max_retries=0)
    def odd(run):
        with run.junction("\x00" + "x" * 500):
            raise ValueError

    odd.enqueue()
    [run] = drain()

    assert run.failure_junction == run.steps.get().name == "\ufffd" + "x" * 198 + "…"


def circular():
    value = []
    value.append(value)
    return value


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (object, "JSON cannot hold its result"),
        (circular, "JSON cannot hold its result"),
        (lambda: float("nan"), "JSON cannot hold its result"),
        (lambda: b"\xff", "JSON cannot hold its result"),
        (lambda: "\ud800", "JSON cannot hold its result"),
        (lambda: "x" * MAX_RESULT_BYTES, "its result is larger than 8 MiB"),
    ],
)
def test_an_unstorable_result_is_dead_lettered_without_a_retry(make, reason):
    train(lambda run: make()).enqueue()

    [run] = drain()

    assert (run.state, run.failure_class) == ("FAILED", "PERMANENT")
    assert reason in DeadLetter.objects.get(run=run).reason


def test_a_result_with_nul_is_stored():
    train(lambda run: "a\x00b").enqueue()

    [run] = drain()

    assert run.output == '"a\\u0000b"'


def test_a_result_at_the_size_limit_is_stored():
    train(lambda run: "x" * (MAX_RESULT_BYTES - 2)).enqueue()

    [run] = drain()

    assert len(run.output) == MAX_RESULT_BYTES


def test_a_stored_input_that_no_longer_fits_is_dead_lettered_at_once():
    EntryFactory(input='{"n": "seven"}', max_retries=3)

    [run] = drain()

    assert "no longer fits the train. input.n:" in run.dead_letter.reason
