"""Declaring a train, and queueing a job."""

from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated

import pytest
from django.core.exceptions import ImproperlyConfigured
from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer, SecretBytes

from tests.support.jobs import steps, waiting
from tests.support.trains import Job, succeeds
from trax.core.inputs.stored import MAX_INPUT_BYTES
from trax.testing import drain, queued
from trax.trains import Invalid, Refused, train

pytestmark = pytest.mark.django_db


def test_a_train_takes_its_functions_name_and_docstring():
    @train
    def tidy(run):
        """Tidies up."""

    assert (tidy.name, tidy.__doc__) == (f"{__name__}.tidy", "Tidies up.")


def test_a_train_has_default_retries_and_timeout():
    tidy = train(lambda run: None)

    assert (tidy.definition.options.max_retries, tidy.definition.options.timeout) == (3, 1_200)


def test_two_functions_cannot_share_a_name():
    with pytest.raises(ImproperlyConfigured, match="Two trains are named"):
        train(name=succeeds.name)(lambda run: None)


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        ("billing.send", "by keyword"),
        (lambda: None, "must take"),
        (lambda run, one, two: None, "must take"),
        (lambda run, *, job: None, "must take"),
        (lambda run: (yield), "not yield it"),
    ],
)
def test_a_function_of_the_wrong_shape_is_refused(function, advice):
    with pytest.raises(TypeError, match=advice):
        train(function)


@pytest.mark.parametrize("options", [{"max_retries": -1}, {"timeout": 0}, {"name": "a\nb"}])
def test_an_invalid_option_is_refused_by_name(options):
    with pytest.raises(Invalid) as refusal:
        train(**options)(lambda run: None)

    assert refusal.value.fields.keys() == options.keys()


def test_a_train_can_call_another_as_part_of_its_own_run():
    @train
    def inner(run, job: Job):
        with run.junction("inner"):
            return job.n

    train(lambda run: inner(run, Job(n=2))).enqueue()

    assert [(run.output, steps(run)) for run in drain()] == [("2", [("inner", "COMPLETED")])]


class Order(BaseModel):
    customer_id: int = Field(alias="customerId")
    total: Decimal
    at: datetime


@dataclass
class Point:
    x: int


ComplexPair = Annotated[
    complex,
    BeforeValidator(lambda value: str(complex(*value)) if isinstance(value, list) else value),
    PlainSerializer(lambda value: [value.real, value.imag], when_used="json"),
]


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        (Order, Order(customerId=2**53 + 1, total="0.10", at=datetime(2026, 1, 1, tzinfo=UTC))),
        ("Order", Order(customerId=1, total=1, at=datetime(2026, 1, 1, tzinfo=UTC))),
        (Point, Point(1)),
        (set[int], {1, 2}),
        (int, 0),
        (str, "a\x00é"),
        (ComplexPair, 1 + 2j),
    ],
)
def test_an_input_reaches_the_train_as_it_was_given(kind, given):
    @train
    def receives(run, value: kind):
        pass

    receives.enqueue(given)

    assert [job.input for job in queued()] == [given]


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"input": {"n": "seven"}}, "input.n"),
        ({"input": {"m": 7}}, "input.m"),
        ({"input": Job(padding="x" * MAX_INPUT_BYTES)}, "input"),
        ({"input": Job(padding="é" * (MAX_INPUT_BYTES // 2))}, "input"),
        ({"input": Job.model_construct(padding="\ud800")}, "input"),
        ({"priority": 101}, "priority"),
        ({"ref": ""}, "ref"),
        ({"run_at": datetime.fromisoformat("2026-01-01T00:00")}, "run_at"),
    ],
)
def test_an_invalid_job_is_refused_by_field(arguments, field):
    with pytest.raises(Invalid) as refusal:
        succeeds.enqueue(**arguments)

    assert (list(refusal.value.fields), waiting()) == ([field], [])


def test_a_secret_that_json_cannot_hold_is_refused():
    @train
    def signs(run, key: SecretBytes):
        pass

    with pytest.raises(Invalid, match="JSON cannot hold it"):
        signs.enqueue(b"\xff")


def test_a_train_that_takes_no_input_refuses_one():
    with pytest.raises(Invalid, match="takes no input"):
        train(lambda run: None).enqueue({"n": 1})


def test_a_ref_queues_a_job_once_even_after_it_has_run():
    first = succeeds.enqueue(Job(n=1), ref="once")
    drain()

    assert (succeeds.enqueue(Job(n=1), ref="once"), waiting()) == (first, [])


def test_a_ref_cannot_be_used_for_another_job():
    succeeds.enqueue(Job(n=1), ref="once")

    with pytest.raises(Refused, match="ref"):
        succeeds.enqueue(Job(n=2), ref="once")
