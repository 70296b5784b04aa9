"""Queueing and withdrawing single jobs, and following a dead letter to its next run."""

import pytest

from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory
from tests.support.jobs import fresh, waiting
from trax.testing import drain

ANSWER = "{ success count id message }"


def queue(api, **given):
    field = f"workQueue {{ queueTrain(input: $given) {ANSWER} }}"
    return api.mutate(field, given=("QueueTrainInput!", {"trainName": "test.succeeds", **given}))


def entry(api, pk, fields):
    [item] = api.query(f"workQueue {{ workQueues(ids: [{pk}]) {{ items {{ {fields} }} }} }}")[
        "items"
    ]
    return item


def test_a_queued_train_runs_with_its_input(api):
    queue(api, inputJson='{"n": 9007199254740993}')

    [run] = drain()

    assert run.output == '{"n": 9007199254740993}'


def test_an_entry_links_to_its_run_once_dispatched(api):
    pk = queue(api)["id"]
    fields = "status scheduledAt dispatchedAt metadataId"
    assert list(entry(api, pk, fields).values()) == ["QUEUED", None, None, None]

    [run] = drain()

    dispatched = ["DISPATCHED", None, run.started_at.isoformat(), run.pk]
    assert list(entry(api, pk, fields).values()) == dispatched


def test_a_train_can_be_queued_for_later_with_a_priority(api):
    pk = queue(api, priority=7, scheduledAt="2100-01-01T01:00:00+01:00")["id"]

    assert entry(api, pk, "priority scheduledAt") == {
        "priority": 7,
        "scheduledAt": "2100-01-01T00:00:00+00:00",
    }


@pytest.mark.parametrize(
    ("given", "start"),
    [
        ({"trainName": "misspelt"}, "trainName: No such train is loaded."),
        ({"inputJson": "{"}, "inputJson: It is not valid JSON"),
        ({"inputJson": '{"n": NaN}'}, "inputJson: It is not valid JSON"),
        ({"inputJson": '{"n": "seven"}'}, "input.n: "),
        ({"inputJson": '{"m": 7}'}, "input.m: There is no such field."),
        ({"priority": -101}, "priority: "),
    ],
)
def test_an_invalid_job_is_refused_by_field(api, given, start):
    answer = queue(api, **given)

    assert (answer["success"], waiting()) == (False, [])
    assert answer["message"].startswith(start)


@pytest.mark.parametrize(
    ("before", "success", "count", "after"),
    [
        ("QUEUED", True, 1, "CANCELLED"),
        ("CANCELLED", True, 0, "CANCELLED"),
        ("DISPATCHED", False, 0, "DISPATCHED"),
    ],
)
def test_only_a_queued_entry_can_be_withdrawn(api, before, success, count, after):
    row = EntryFactory(status=before)

    answer = api.mutate(f"workQueue {{ cancelWorkQueueEntry(id: {row.pk}) {ANSWER} }}")

    assert (answer["success"], answer["count"], fresh(row).status) == (success, count, after)


def test_a_dead_letter_and_its_requeue_link_to_each_other(api):
    letter = DeadLetterFactory(manifest=ManifestFactory(external_id="job"))
    field = f"deadLetters {{ requeueDeadLetter(id: {letter.pk}) {{ workQueueId }} }}"
    pk = api.mutate(field)["workQueueId"]
    [run] = drain()

    fields = "status manifestName manifestExternalId executionId retryMetadataId"
    shown = api.query(f"deadLetters {{ deadLetter(id: {letter.pk}) {{ {fields} }} }}")

    assert list(shown.values()) == ["RETRIED", "test.succeeds", "job", letter.run_id, run.pk]
    assert entry(api, pk, "manifestId deadLetterId replayDecisionsOf") == {
        "manifestId": letter.manifest_id,
        "deadLetterId": letter.pk,
        "replayDecisionsOf": letter.run_id,
    }
