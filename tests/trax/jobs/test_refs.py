"""Sending a job's ref again."""

from contextlib import nullcontext
from typing import Literal

import pytest
from pydantic import create_model

from runs.models import QueueEntry
from tests.support import bulk
from tests.support.batches import GraphQLBatches, HttpBatches, job
from tests.support.interfaces import command
from tests.support.jobs import finish, start_runs, stored_train, waiting
from tests.support.trains import fails, succeeds, tags
from trax.testing import drain
from trax.trains import Refused, RetryLater, get_job, train

pytestmark = pytest.mark.django_db


def withdraw():
    return command("bulk", "withdraw", "--status", "queued", "--yes", "--json").json["id"]


def test_equal_sets_in_different_orders_are_the_same_job(recorder):
    numbers = recorder(list[set[int]]).train
    assert list({1, 9}) != list({9, 1})

    assert numbers.enqueue([{1, 9}], ref="a") == numbers.enqueue([{9, 1}], ref="a")


def test_a_set_of_text_is_the_same_job_from_another_process(trax):
    code = "from tests.support.trains import tags; print(tags.enqueue(set('abcdefgh'), ref='a'))"
    first = tags.enqueue(set("abcdefgh"), ref="a")

    again = trax.run("shell", "--no-imports", "-c", code, PYTHONHASHSEED=1)

    assert again.stdout.split() == [str(first)], again.stderr


def test_union_members_with_different_tags_are_different_jobs(recorder):
    charge, refund = (create_model(tag, kind=(Literal[tag], tag)) for tag in ("charge", "refund"))
    pays = recorder(charge | refund).train
    pays.enqueue(charge(), ref="a")

    with pytest.raises(Refused, match="other values"):
        pays.enqueue(refund(), ref="a")


def test_the_ref_of_a_withdrawn_job_is_refused():
    succeeds.enqueue(ref="a")
    withdraw()

    with pytest.raises(Refused, match="was withdrawn"):
        succeeds.enqueue(ref="a")


@pytest.mark.parametrize("batches", [HttpBatches, GraphQLBatches])
def test_a_withdrawn_ref_is_a_conflict_in_a_batch(api, batches):
    batches(api).queue([job("a")])
    withdraw()

    answer = batches(api).queue([job("a"), job("b")])

    assert answer.statuses == [409, 201]
    assert "was withdrawn" in answer.results[0]["error"]["title"]


def test_a_withdrawn_ref_fails_its_row_in_an_import(tmp_path):
    (file := tmp_path / "jobs.csv").write_text("ref,train\na,test.succeeds\n")
    command("import", "queue", file, "--yes")
    withdraw()

    [failure] = command("import", "queue", file, "--yes", "--json").json["failureReasons"]

    assert "was withdrawn" in failure["reason"]


def test_the_ref_of_a_job_whose_retry_was_withdrawn_is_refused():
    flaky = train(lambda run: 1 / 0)
    flaky.enqueue(ref="a")
    finish(*start_runs())
    withdraw()

    with pytest.raises(Refused, match="was withdrawn"):
        flaky.enqueue(ref="a")


def test_a_withdrawal_that_was_undone_leaves_the_ref_as_it_was():
    first = succeeds.enqueue(ref="a")
    command("bulk", "undo", withdraw(), "--yes")

    assert (succeeds.enqueue(ref="a"), len(waiting())) == (first, 1)


def test_a_dead_letter_whose_requeue_was_withdrawn_keeps_its_ref():
    first = fails.enqueue(ref="a")
    drain()
    command("bulk", "requeue", "--all", "--yes")
    withdraw()

    assert (fails.enqueue(ref="a"), QueueEntry.objects.count()) == (first, 2)


@pytest.mark.parametrize(("postponements", "state"), [(0, "DEAD_LETTERED"), (1, "CANCELLED")])
def test_a_requeue_that_ran_and_was_then_cancelled_leaves_its_ref_withdrawn(
    api, postponements, state
):
    errors = [RetryLater(60), ValueError()]

    def fails_then_postpones(run):
        raise errors.pop()

    declared = stored_train(fails_then_postpones, max_retries=0)
    job = get_job(declared.enqueue(ref="r"))
    finish(*start_runs())
    bulk.run(api, "REQUEUE", bulk.LETTERS)
    if postponements:
        finish(*start_runs())
    job.cancel()

    assert job.state == state
    with pytest.raises(Refused, match="withdrawn") if postponements else nullcontext():
        assert declared.enqueue(ref="r") == job.id
