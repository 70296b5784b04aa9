"""Secrets reach the train intact, and nowhere else."""

import json
from functools import partial

import pytest
from django.test import TestCase
from pydantic import BaseModel, Secret, SecretBytes, SecretStr

from deadletters.models import DeadLetter
from runs.models import QueueEntry, Run
from tests.support.jobs import manifest
from tests.trax.console.support import row_url
from trax.testing import drain
from trax.trains import train

pytestmark = pytest.mark.django_db

MASK = "**********"


class Login(BaseModel):
    user: str
    password: SecretStr


class Account(BaseModel):
    login: Login
    backups: list[Login] = []
    tokens: dict[str, SecretStr] = {}
    key: SecretBytes | None = None
    pin: Secret[int] | None = None


GIVEN = {
    "login": {"user": "ann", "password": "hush-1"},
    "backups": [{"user": "bob", "password": "hush-2"}],
    "tokens": {"mail": "hush-3"},
    "key": "hush-4",
    "pin": 987654321,
}
SHOWN = {
    "login": {"user": "ann", "password": MASK},
    "backups": [{"user": "bob", "password": MASK}],
    "tokens": {"mail": MASK},
    "key": MASK,
    "pin": MASK,
}


def detail(api, run):
    return api.query(f"executionDetail(id: {run.pk}) {{ input output }}")


@pytest.fixture
def received():
    """The inputs given to the train `signs_in`, which succeeds at its second attempt."""
    accounts = []

    @train(name="signs_in")
    def signs_in(run, account: Account):
        accounts.append(account)
        assert run.attempt == 2
        return {"account": account, "new": [SecretStr("hush-5")]}

    signs_in.enqueue(Account(**GIVEN))
    return accounts


def test_nested_secrets_reach_every_attempt(received):
    drain()

    assert received == [Account(**GIVEN)] * 2


def test_nested_secrets_are_masked_in_a_runs_input_and_result(api, received):
    _, run = drain()

    shown = {name: json.loads(text) for name, text in detail(api, run).items()}
    assert shown == {"input": SHOWN, "output": {"account": SHOWN, "new": [MASK]}}


def shown_input(api, job):
    return json.loads(api.query(f"manifestDetail(id: {job.pk}) {{ properties }}")["properties"])


def test_a_manifest_masks_its_secrets(api):
    @train
    def signs_in(run, account: Account):
        pass

    job = manifest(train=signs_in.name, input=GIVEN)

    assert shown_input(api, job) == SHOWN


def test_a_manifest_keeps_its_secrets_when_the_masks_are_sent_back(api):
    received = []

    @train
    def signs_in(run, account: Account):
        received.append(account)

    job = manifest(train=signs_in.name, input=GIVEN)
    manifest(train=signs_in.name, input=shown_input(api, job) | {"backups": []})
    api.mutate('triggerManifest(externalId: "job") { success }')
    drain()

    assert received == [Account(**GIVEN | {"backups": []})]


def everything_shown(caplog):
    runs = Run.objects.values_list("failure_reason", "stack_trace", "output", "entry__input")
    return f"{list(runs)} {list(DeadLetter.objects.values())} {caplog.text}"


@pytest.mark.parametrize("secret", ["hush-hush", "hush'\"\\hush", 'hush-é"hush', "hush-1\nhush-2"])
@pytest.mark.parametrize(
    "quote", [str, repr, ascii, json.dumps, partial(json.dumps, ensure_ascii=False)]
)
def test_a_secret_in_an_error_is_masked_everywhere(secret, quote, caplog):
    @train(max_retries=0)
    def leaks(run, login: Login):
        error = ValueError(f"Refused {quote(login.password.get_secret_value())}")
        raise RuntimeError(error) from ExceptionGroup("Both failed.", [error, KeyError()])

    leaks.enqueue(Login(user="ann", password=secret))
    with TestCase.captureOnCommitCallbacks(execute=True):
        [run] = drain()

    assert MASK in run.failure_reason
    assert "hush" not in everything_shown(caplog)


def test_the_parts_of_a_structured_secret_are_masked_in_an_error(caplog):
    @train(max_retries=0)
    def leaks(run, headers: Secret[dict[str, list[str]]]):
        raise ValueError(f"Refused {headers.get_secret_value()['keys'][0]}.")

    leaks.enqueue({"keys": ["hush-hush"]})

    assert [run.failure_reason for run in drain()] == [f"Refused {MASK}."]
    assert "hush" not in everything_shown(caplog)


def test_a_secret_in_a_junction_or_a_decision_is_masked_and_still_replayed(
    api, admin_client, caplog
):
    answers = []

    @train(max_retries=1)
    def leaks(run, account: Account):
        password = account.login.password.get_secret_value()
        with run.junction(f"call {password}"):
            answers.append(run.decide(f"url for {password}", lambda: [f"/?key={password}"]))
            answers.append(run.decide("pin", lambda: {"pin": account.pin.get_secret_value()}))
            raise ValueError

    leaks.enqueue(Account(**GIVEN))
    _, run = drain()

    shown = api.query(
        f"decisions(metadataId: {run.pk}) {{ items {{ questionKey answer replayed }} }}"
    )
    assert shown["items"] == [
        {"questionKey": f"url for {MASK}", "answer": f'["/?key={MASK}"]', "replayed": True},
        {"questionKey": "pin", "answer": f'{{"pin": "{MASK}"}}', "replayed": True},
    ]
    assert answers == [["/?key=hush-1"], {"pin": 987654321}] * 2
    assert run.failure_junction == f"call {MASK}"
    assert "hush" not in admin_client.get(row_url(run)).text + everything_shown(caplog)


def test_a_refused_input_is_not_repeated_in_the_refusal(api):
    @train(name="signs_in")
    def signs_in(run, account: Account):
        pass

    answer = api.mutate(
        'workQueue { queueTrain(input: {trainName: "signs_in", inputJson: $json}) { message } }',
        json=("String", json.dumps(GIVEN | {"pin": "hush-hush"})),
    )

    assert answer["message"].startswith("input.pin: ")
    assert "hush" not in answer["message"]
    assert not QueueEntry.objects.exists()
