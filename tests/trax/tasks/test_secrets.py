"""The secrets in a task's arguments and its result."""

from datetime import timedelta

import django_tasks
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from tests.support import bulk
from tests.support.factories import UserFactory
from tests.support.interfaces import Api
from trax.core.inputs.serialization import MASK
from trax.testing import drain
from trax.trains import get_job

GIVEN = {"pin": 4821, "max_tokens": 1000, "key": "a/b.jpg"}


def unlock(pin, max_tokens, key):
    raise ValueError(f"10000 rows of {key} refused {pin}.")


def refresh(password, pin=0):
    return {"access_token": "issued", "said": f"Hello, {password}.", "echo": pin}


@pytest.mark.parametrize(
    ("secrets", "hidden", "error"),
    [
        (None, ["pin"], "10000 rows of a/b.jpg refused 4821."),
        ([], [], "10000 rows of a/b.jpg refused 4821."),
        (["pin", "max_tokens"], ["pin", "max_tokens"], f"10000 rows of a/b.jpg refused {MASK}."),
        (["key"], ["key"], f"10000 rows of {MASK} refused 4821."),
    ],
)
def test_secret_arguments_are_guessed_unless_they_are_named(declare, secrets, hidden, error):
    result = declare(unlock, secrets=secrets).enqueue(**GIVEN)
    drain()

    job = get_job(ref=result.id)
    assert job.input == GIVEN | dict.fromkeys(hidden, MASK)
    assert job.error == f"ValueError: {error}"
    assert result.task.get_result(result.id).kwargs == GIVEN


@pytest.mark.parametrize("secrets", [["pim"], "pin"])
def test_secrets_must_be_a_list_of_arguments(declare, secrets):
    with pytest.raises(ImproperlyConfigured, match=r"invalid option\. secrets"):
        declare(unlock, secrets=secrets).enqueue(**GIVEN)


def test_an_argument_called_key_can_be_the_key(declare):
    result = declare(unlock, key=lambda given: given["key"]).enqueue(**GIVEN)

    assert get_job(ref=result.id).key == "a/b.jpg"


def test_a_result_is_masked_but_its_return_value_is_whole(declare):
    result = declare(refresh).enqueue("hunter22", 4821)
    drain()
    result.refresh()

    assert result.return_value == refresh("hunter22", 4821)
    assert get_job(ref=result.id).masked_result == refresh(MASK, MASK) | {"access_token": MASK}


@pytest.mark.parametrize(("before", "after"), [([], ["pin"]), (["pin"], [])])
def test_a_job_can_be_edited_after_its_secrets_were_declared_anew(declare, before, after):
    result = declare(unlock, secrets=before).enqueue(**GIVEN)
    task = declare(unlock, secrets=after)

    bulk.run(Api(UserFactory(is_superuser=True)), "EDIT", bulk.QUEUE, set=["max_tokens=5"])

    assert task.get_result(result.id).kwargs == GIVEN | {"max_tokens": 5}
    assert get_job(ref=result.id).input["pin"] == (MASK if before else 4821)


@pytest.mark.parametrize("options", [{}, {"priority": 5}, {"key": len, "debounce": 60}])
@pytest.mark.parametrize("hours", [None, -1, 1])
def test_a_new_result_equals_the_one_that_is_read_back(declare, options, hours):
    run_after = hours and timezone.now() + timedelta(hours=hours)
    task = declare(refresh, **options).using(run_after=run_after)

    result = task.enqueue("hunter22", pin=1)

    assert result == task.get_result(result.id)


def test_the_decorator_names_the_secrets(db):
    result = django_tasks.task(secrets=["key"])(unlock).enqueue(**GIVEN)

    assert get_job(ref=result.id).input == GIVEN | {"key": MASK}
