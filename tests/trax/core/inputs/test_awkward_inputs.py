"""Inputs whose stored form could differ from what the caller meant."""

from uuid import UUID, uuid4

import pytest
from django.utils import timezone
from pydantic import BaseModel, Field, SecretStr, field_serializer

from runs.models import QueueEntry
from trax import testing
from trax.trains import Invalid, train

pytestmark = pytest.mark.django_db


class Tagged(BaseModel):
    n: int
    tag: UUID = Field(default_factory=uuid4)


def test_a_random_default_does_not_make_a_repeated_ref_conflict():
    @train
    def tags(run, given: Tagged):
        pass

    assert tags.enqueue(Tagged(n=1), ref="a") == tags.enqueue(Tagged(n=1), ref="a")


def test_a_retry_finds_the_child_that_its_first_attempt_queued():
    child = train(name="child")(lambda run: None)

    @train
    def parent(run):
        run.enqueue(child, ref="only-one", run_at=timezone.now())
        if run.attempt == 1:
            raise TimeoutError

    parent.enqueue()

    assert sorted(run.state for run in testing.drain()) == ["COMPLETED", "COMPLETED", "FAILED"]


def test_an_optional_input_can_be_left_out():
    @train
    def optional(run, given: Tagged | None = None):
        return given is None

    assert testing.run(optional) is True


def test_a_secret_is_masked_whatever_its_serializer_does():
    class Login(BaseModel):
        token: SecretStr

        @field_serializer("token")
        def reveal(self, token):
            return token.get_secret_value()

    @train
    def echoes(run, login: Login):
        assert login.token.get_secret_value() == "hunter22"
        return [login]

    echoes.enqueue(Login(token="hunter22"))

    [run] = testing.drain()
    assert (run.entry.input, run.output) == ('{"token": "**********"}', '[{"token": "**********"}]')


def test_an_input_that_could_not_be_read_back_is_refused():
    class Partial(BaseModel):
        token: str = Field(exclude=True)

    @train
    def needs(run, given: Partial):
        pass

    with pytest.raises(Invalid, match=r"input\.token"):
        needs.enqueue(Partial(token="x"))
    assert not QueueEntry.objects.exists()


def test_a_train_without_a_run_parameter_is_refused_when_declared():
    def forgetful(given: Tagged):
        pass

    with pytest.raises(TypeError, match="RunContext first"):
        train(forgetful)
