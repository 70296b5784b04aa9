"""What is read from an exception, whatever it holds."""

import json
import pickle

import pytest

from deadletters.grouping import cause_of
from deadletters.models import DeadLetter
from tests.support.trains import Job
from trax.core.inputs.stored import Input
from trax.engine.failures import MAX_MESSAGE, RunFailure
from trax.testing import drain
from trax.trains import train


def holding(message="No.", **attributes):
    error = RuntimeError(message)
    for name, value in attributes.items():
        setattr(error, name, value)
    return error


def chain(error):
    return RunFailure.of(error, "", Input()).chain


def cause(error):
    failure = RunFailure.of(error, "", Input())
    return cause_of("t", failure.exception, "", failure.reason, failure.stack_trace, failure.chain)


def test_a_status_that_only_a_wrapped_exception_holds_splits_the_dead_letters(db):
    @train(name="chains.wraps", max_retries=0)
    def wraps(run, job: Job):
        raise ValueError(f"Order {job.n} failed") from holding(status_code=(401, 503)[job.n % 2])

    for n in range(4):
        wraps.enqueue(Job(n=n))
    drain()

    first, second, third, fourth = DeadLetter.objects.order_by("reason").values_list("cause")
    assert first == third != second == fourth


def test_the_chain_has_no_secret_of_the_input():
    given = Input("{}", json.dumps([[["password"], "open-sesame"], [["pin"], 48213]]))
    inner = holding("Refused open-sesame", code=48213, stderr=b"open-sesame" + b"." * 1_995)

    failure = RunFailure.of(holding(__cause__=inner, reason="open-sesame"), "", given)

    assert [len(link.facts) for link in failure.chain] == [1, 2]
    assert b"same" not in pickle.dumps(failure)
    assert "48213" not in repr(failure)


def test_attributes_that_raise_are_passed_over():
    class Hostile(Exception):
        errno = property(lambda self: 5)

        def __getattr__(self, name):
            raise ZeroDivisionError

        def __str__(self):
            raise ZeroDivisionError

    [link] = chain(Hostile())

    assert (link.message, link.facts) == ("Hostile", ("5",))


def test_a_chain_that_is_circular_long_or_huge_is_bounded():
    circular = holding()
    circular.__cause__ = holding(__cause__=circular)
    long = holding()
    for _ in range(200):
        long = holding("x" * 10_000, __cause__=long, code="y" * 10_000)

    assert len(chain(circular)) == 2
    assert len(chain(long)) == 32
    assert {len(text) for link in chain(long) for text in (link.message, *link.facts)} == {
        MAX_MESSAGE
    }


def test_a_suppressed_context_does_not_count():
    assert cause(holding(__context__=OSError(), __suppress_context__=True)) == cause(holding())
    assert cause(holding(__context__=OSError())) != cause(holding())


def test_a_long_message_is_one_cause_wherever_it_is_cut():
    one, other = (holding(f"Order {n} failed. {'Call the desk. ' * 200}") for n in (7, 123456))

    assert cause(one) == cause(other)


@pytest.mark.parametrize("reasons", [("Stripe", "Twilio"), ("Declined", "Expired")])
def test_a_wrapper_keeps_the_words_that_are_not_its_subject(reasons):
    def wrapped(reason):
        try:
            raise RuntimeError(f"The answer was {reason}") from TimeoutError()
        except RuntimeError as error:
            return cause(error)

    assert len({wrapped(reason) for reason in reasons}) == 2
