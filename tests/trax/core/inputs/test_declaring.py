"""A function that cannot be a train is refused at start, with what to write instead."""

import pytest
from django.contrib.auth.models import Group
from django.core import checks
from django.core.exceptions import ImproperlyConfigured

from trax.trains import train


def test_an_ordinary_function_is_refused_when_declared():
    def add(x, y=2):
        return x + y

    with pytest.raises(TypeError, match=r"not `x`.*Write `def add\(run: RunContext, input"):
        train(add)


@pytest.mark.parametrize(
    ("annotation", "advice"),
    [(Group, "primary key"), (list[Group], "primary key"), ("Nowhere", "not defined")],
)
def test_check_names_an_input_type_that_cannot_work(annotation, advice):
    @train(name="ship")
    def ship(run, order: annotation):
        pass

    [error] = checks.run_checks(tags=["trax"])

    assert (error.id, "The train ship" in error.msg, advice in error.msg) == (
        "trax.E012",
        True,
        True,
    )


def test_queueing_a_django_model_advises_passing_its_primary_key():
    @train
    def ship(run, group: Group):
        pass

    with pytest.raises(ImproperlyConfigured, match="primary key"):
        ship.enqueue(Group())
