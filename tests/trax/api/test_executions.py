"""Reading, cancelling and requeueing runs."""

from unittest.mock import ANY

import pytest

from runs.models import Run, Step
from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory, RunFactory
from tests.support.interfaces import all_fields
from tests.support.jobs import fresh, states, waiting
from tests.support.trains import Job, succeeds
from trax.testing import drain
from trax.trains import ConflictError, train

ANSWER = "{ success count id message }"


@pytest.fixture
def attempts(db):
    """Both runs of a job that passes two junctions, decides twice, queues a child, and fails."""

    @train(name="busy", max_retries=1)
    def busy(run, number: int):
        with run.junction("prepare"):
            run.decide("channel", lambda: "email")
            run.decide("channel", lambda: "post")
            run.enqueue(succeeds)
        with run.junction("save"):
            raise ConflictError("Someone was first.")

    busy.enqueue(7, ref="busy-7")
    return [run for run in drain() if run.train_name == "busy"]


def test_execution_detail_returns_every_field(api, attempts):
    first, run = attempts

    detail = api.query(f"executionDetail(id: {run.pk}) {all_fields('ExecutionDetail')}")

    assert detail.pop("stackTrace").endswith("ConflictError: Someone was first.\n")
    assert detail == {
        "id": run.pk,
        "externalId": run.entry.external_id,
        "name": "busy",
        "trainState": "FAILED",
        "startTime": run.started_at.isoformat(),
        "endTime": run.ended_at.isoformat(),
        "manifestId": None,
        "parentId": None,
        "hostName": "test",
        "queue": "default",
        "subjectKey": None,
        "progress": None,
        "cancellationRequested": False,
        "cancelRequestedBy": None,
        "currentlyRunningJunction": None,
        "failureClass": "CONFLICT",
        "failureJunction": "save",
        "failureReason": "Someone was first.",
        "failureException": "ConflictError",
        "input": "7",
        "output": None,
        "childCount": 1,
        "replayDecisionsOf": first.pk,
        "workQueueEntryId": run.entry_id,
        "deadLetterId": run.dead_letter.pk,
    }


def test_a_run_in_progress_names_its_innermost_junction(api):
    run = RunFactory()
    for position, state in enumerate(["IN_PROGRESS", "IN_PROGRESS", "COMPLETED"]):
        Step.objects.create(
            run=run, position=position, name=f"j{position}", state=state, started_at=run.started_at
        )

    [item] = api.query("executions { items { currentlyRunningJunction failureReason } }")["items"]

    assert item == {"currentlyRunningJunction": "j1", "failureReason": None}


def test_children_are_listed_under_their_parent(api, attempts):
    parent = attempts[0].pk

    page = api.query(f"executionChildren(parentId: {parent}) {{ items {{ name parentId }} }}")

    assert page["items"] == [{"name": succeeds.name, "parentId": parent}]


def test_steps_are_paged_in_order(api, attempts):
    def read(arguments):
        return api.query(
            f"junctionRuns(metadataId: {attempts[0].pk} {arguments}) {all_fields('JunctionStep')}"
        )

    [first], [second] = read("take: 1"), read("afterPosition: 0")

    assert (first["position"], first["name"], first["state"]) == (0, "prepare", "COMPLETED")
    assert (second["position"], second["name"], second["state"]) == (1, "save", "FAILED")
    assert first["durationMs"] > 0


def test_decisions_are_paged_in_order(api, attempts):
    def read(arguments):
        fields = f"{{ nextCursor items {all_fields('DecisionRecord')} }}"
        return api.query(f"decisions(metadataId: {attempts[1].pk}, {arguments}) {fields}")

    rest = read(f"afterId: {read('take: 1')['nextCursor']}")

    assert rest["items"] == [
        {
            "id": rest["nextCursor"],
            "metadataId": attempts[1].pk,
            "questionKey": "channel",
            "occurrence": 1,
            "answer": '"post"',
            "replayed": True,
            "decidedAt": ANY,
        }
    ]


@pytest.mark.parametrize(
    ("field", "nothing"),
    [
        ("executionDetail(id: 404) { id }", None),
        ("manifestDetail(id: 404) { id }", None),
        ("deadLetters { deadLetter(id: 404) { id } }", None),
        ("manifestGroups { group(id: 404) { id } }", None),
        ("junctionRuns(metadataId: 404) { name }", []),
        ("decisions(metadataId: 404) { items { id } }", {"items": []}),
    ],
)
def test_reading_an_unknown_id_gives_nothing(api, field, nothing):
    assert api.query(field) == nothing


@pytest.mark.parametrize(
    ("before", "after"), [("PENDING", "CANCELLED"), ("IN_PROGRESS", "IN_PROGRESS")]
)
def test_a_cancel_ends_a_pending_run_but_only_flags_a_started_one(api, before, after):
    run = RunFactory(state=before)

    answer = api.mutate(f"cancelExecution(id: {run.pk}) {ANSWER}")

    assert (answer["success"], answer["count"], answer["id"]) == (True, 1, run.pk)
    assert (fresh(run).state, fresh(run).cancel_requested) == (after, True)


def test_a_cancel_of_an_ended_run_is_refused(api):
    run = RunFactory(state="COMPLETED")

    answer = api.mutate(f"cancelExecution(id: {run.pk}) {{ success message }}")

    assert answer == {"success": False, "message": "It had already ended (completed)."}
    assert not fresh(run).cancel_requested


def test_an_id_list_skips_repeated_ended_and_unknown_runs(api):
    active, done = RunFactory(), RunFactory(state="FAILED")

    answer = api.mutate(f"cancelExecutions(ids: [{active.pk}, {active.pk}, {done.pk}, 0]) {ANSWER}")

    assert (answer["success"], answer["count"]) == (True, 1)


@pytest.mark.parametrize("count", [0, 1_001])
def test_an_id_list_that_is_empty_or_too_long_is_refused_all_fields(api, count):
    run = RunFactory()
    ids = list(range(run.pk, run.pk + count))

    answer = api.mutate(f"cancelExecutions(ids: {ids}) {ANSWER}")

    assert (answer["success"], fresh(run).cancel_requested) == (False, False)
    assert "1,000" in answer["message"]


def requeue(api, run):
    return api.mutate(f"requeueExecution(id: {run.pk}) {ANSWER}")


def test_a_requeue_runs_the_same_job_again(api):
    succeeds.enqueue(Job(n=5), priority=3)
    [run] = drain()

    answer = requeue(api, run)

    [again] = drain()
    assert (answer["success"], answer["id"]) == (True, again.entry_id)
    assert (again.output, again.entry.priority) == ('{"n": 5}', 3)
    assert again.job == run.job


def test_a_requeue_keeps_the_runs_manifest_even_if_that_is_disabled(api):
    run = RunFactory(state="CANCELLED", manifest=ManifestFactory(is_enabled=False))

    requeue(api, run)

    assert [again.manifest for again in drain()] == [run.manifest]


@pytest.mark.parametrize("with_manifest", [True, False])
@pytest.mark.parametrize(
    "make_busy",
    [
        lambda job: EntryFactory(job=job),
        lambda job: RunFactory(manifest=job.manifest, job=job),
        lambda job: DeadLetterFactory(manifest=job.manifest, run__job=job),
    ],
    ids=["queued", "active", "awaiting"],
)
def test_a_requeue_is_refused_while_the_job_is_unfinished(api, with_manifest, make_busy):
    run = RunFactory(state="FAILED", manifest=ManifestFactory() if with_manifest else None)
    make_busy(run.job)
    before = waiting(), states()

    assert requeue(api, run)["success"] is False
    assert (waiting(), states()) == before


def test_a_requeue_of_an_unknown_run_is_refused(api):
    assert requeue(api, Run(pk=404))["message"] == "It no longer exists."
