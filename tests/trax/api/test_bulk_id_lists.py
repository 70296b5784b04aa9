"""The mutations over a list of ids, which answer within the request."""

import pytest

from operations.models import BulkOperation
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    ManifestFactory,
    RunFactory,
    many,
)

ANSWER = "{ success count message }"
MUTATIONS = {
    f"cancelExecutions(ids: $ids) {ANSWER}": RunFactory,
    f"deadLetters {{ requeueDeadLetters(ids: $ids) {ANSWER} }}": DeadLetterFactory,
    f'deadLetters {{ acknowledgeDeadLetters(ids: $ids, note: "x") {ANSWER} }}': DeadLetterFactory,
    "triggerManifests(ids: $ids) { success count: queued message }": ManifestFactory,
    f"setManifestsEnabled(ids: $ids, enabled: false) {ANSWER}": ManifestFactory,
    f"workQueue {{ cancelWorkQueueEntries(ids: $ids) {ANSWER} }}": EntryFactory,
}
each_mutation = pytest.mark.parametrize(
    "mutation", MUTATIONS, ids=lambda mutation: mutation.partition("(")[0].split()[-1]
)


def send(api, mutation, ids):
    return api.mutate(mutation, ids=("[Long!]!", ids))


@each_mutation
def test_repeated_and_unknown_ids_are_skipped(api, mutation):
    first, second, other = many(MUTATIONS[mutation], 3)
    before = bulk.every_row()[type(other)][other.pk]

    answer = send(api, mutation, [second.pk, first.pk, second.pk, 2**63 - 1])

    assert (answer["success"], answer["count"]) == (True, 2)
    assert answer["message"].endswith("1 skipped: It no longer exists.")
    assert bulk.every_row()[type(other)][other.pk] == before
    assert not BulkOperation.objects.exists()


@each_mutation
def test_sending_it_again_changes_nothing(api, mutation):
    ids = [MUTATIONS[mutation]().pk]
    send(api, mutation, ids)
    before = bulk.every_row()

    answer = send(api, mutation, ids)

    assert (answer["count"], answer["message"]) == (0, "Nothing changed. 1 needed no change.")
    assert bulk.every_row() == before


@each_mutation
def test_it_takes_from_1_to_1000_ids(api, mutation):
    pk = MUTATIONS[mutation]().pk

    for size in (0, 1_001):
        assert send(api, mutation, list(range(pk, pk + size))) == {
            "success": False,
            "count": 0,
            "message": f"Give from 1 to 1,000 ids, not {size:,}.",
        }
    assert send(api, mutation, list(range(pk, pk + 1_000)))["count"] == 1


def test_an_acknowledgement_with_a_blank_note_is_refused(api):
    mutation = f'deadLetters {{ acknowledgeDeadLetters(ids: $ids, note: " ") {ANSWER} }}'
    answer = send(api, mutation, [DeadLetterFactory().pk])
    assert (answer["success"], "needs a note" in answer["message"]) == (False, True)


def test_the_dead_letters_of_one_manifest_share_one_entry(api):
    ids = [letter.pk for letter in many(DeadLetterFactory, 3, manifest=ManifestFactory())]

    answer = send(api, f"deadLetters {{ requeueDeadLetters(ids: $ids) {ANSWER} }}", ids)

    assert (answer["count"], QueueEntry.objects.queued().count()) == (3, 1)


def test_a_trigger_accounts_for_every_id(api):
    idle, queued, replaying = many(ManifestFactory, 3)
    EntryFactory(manifest=queued)
    RunFactory(manifest=replaying, replay_of=1)

    answer = send(
        api,
        """triggerManifests(ids: $ids, askAfresh: true) {
            matched queued alreadyQueued skipped tooLateToAskAfresh notes { id }
        }""",
        [idle.pk, queued.pk, replaying.pk, 0],
    )

    assert answer == {
        "matched": 3,
        "queued": 2,
        "alreadyQueued": 1,
        "skipped": 1,
        "tooLateToAskAfresh": 1,
        "notes": [{"id": 0}, {"id": queued.pk}],
    }


def requeue(api, letter):
    return api.mutate(
        f"deadLetters {{ requeueDeadLetter(id: {letter.pk}) {{ success workQueueId message }} }}"
    )


def test_a_requeue_of_one_dead_letter_returns_its_entry(api):
    assert requeue(api, DeadLetterFactory())["workQueueId"] == QueueEntry.objects.queued().get().pk


def test_a_refused_requeue_of_one_dead_letter_returns_the_reason(api):
    assert requeue(api, DeadLetterFactory(status="ACKNOWLEDGED")) == {
        "success": False,
        "workQueueId": None,
        "message": "It had already been acknowledged.",
    }
