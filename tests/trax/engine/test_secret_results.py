"""A result is shown masked, and Python gets it whole."""

import pytest
from pydantic import BaseModel, Secret, SecretStr

from tests.support.interfaces import command
from trax.core.inputs.serialization import MASK
from trax.engine.failures import MAX_RESULT_BYTES
from trax.testing import drain
from trax.trains import get_job, train

pytestmark = pytest.mark.django_db


class Login(BaseModel):
    password: SecretStr
    pin: Secret[int]


def job_that_returns(result):
    @train
    def sign_in(run, login: Login):
        return result

    job = get_job(sign_in.enqueue(Login(password="hunter22", pin=4821)))
    drain()
    return job.refresh()


@pytest.mark.parametrize(
    ("result", "shown"),
    [
        ({"user": "ada", "access_token": "abc"}, {"user": "ada", "access_token": MASK}),
        ("Used hunter22.", f"Used {MASK}."),
        ([4821, 48210, "4821", 4821.5], [MASK, 48210, MASK, f"{MASK}.5"]),
        ({"hunter22": {"token": "t", "n": 4821}}, {MASK: {"token": MASK, "n": MASK}}),
        ({"token": "issued-1", "url": "/?t=issued-1"}, {"token": MASK, "url": f"/?t={MASK}"}),
        ({"token": MASK}, {"token": MASK}),
    ],
)
def test_what_looks_secret_or_repeats_a_secret_is_masked(result, shown):
    job = job_that_returns(result)

    assert (job.result, job.masked_result) == (result, shown)
    assert command("job", job.id, "--json").json["result"] == shown


@pytest.mark.parametrize(
    ("result", "whole", "shown"),
    [
        (SecretStr("issued"), "issued", MASK),
        ((SecretStr(each) for each in "ab"), ["a", "b"], [MASK, MASK]),
        ({"all": iter([1, Secret[int](2)])}, {"all": [1, 2]}, {"all": [1, MASK]}),
        ({"auth": ["u", SecretStr("p")]}, {"auth": ["u", "p"]}, {"auth": MASK}),
    ],
)
def test_a_declared_secret_is_kept(result, whole, shown):
    job = job_that_returns(result)

    assert (job.result, job.masked_result) == (whole, shown)


@pytest.mark.parametrize("result", [None, {"n": 1}])
def test_a_result_with_no_secret_stores_nothing_apart(result):
    job = job_that_returns(result)

    assert (job.result, job.runs[0].output_secrets) == (result, None)


def test_a_secret_counts_towards_the_size_limit():
    assert "larger than" in job_that_returns(SecretStr("x" * MAX_RESULT_BYTES)).error
