from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from deadletters.models import DeadLetter
from operations.bulk import runner
from operations.models import BulkOperation
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS, RUNS
from tests.support.factories import (
    DeadLetterFactory,
    ManifestFactory,
    RunFactory,
    UserFactory,
    many,
)
from tests.support.faults import just_before
from tests.support.interfaces import Api, command, run_operations

AWAITING = {"deadLetters": {"status": "AWAITING_INTERVENTION"}}


def acknowledge(api, letter):
    api.mutate(f'deadLetters {{ acknowledgeDeadLetter(id: {letter.pk}, note: "x") {{ success }} }}')


def test_a_plan_changes_nothing(api):
    many(DeadLetterFactory, 2)
    before = bulk.every_row()

    plan = bulk.advanced(api, bulk.plan(api, "REQUEUE", LETTERS))

    assert (plan["status"], plan["message"]) == ("PLANNED", "2 of 2 would change.")
    assert bulk.every_row() == before


def test_a_plan_is_not_listed_among_the_operations(api):
    DeadLetterFactory()

    bulk.plan(api, "REQUEUE", LETTERS)

    assert api.query("bulkOperations { id }") == []


def test_a_plan_that_matches_nothing_is_refused(api):
    answer = bulk.ask(api, "planBulkOperation", kind="CANCEL", filter=RUNS)

    assert (answer["refusal"], answer["matched"]) == ("NOTHING_MATCHED", 0)
    assert not BulkOperation.objects.exists()


def test_a_plan_is_refused_without_the_note_that_it_will_need(api):
    DeadLetterFactory()
    answer = bulk.ask(api, "planBulkOperation", kind="ACKNOWLEDGE", filter=LETTERS)
    assert answer["refusal"] == "INVALID"


def test_a_plan_tells_how_many_rows_would_change_if_it_ran_now(api):
    first, _, _ = many(DeadLetterFactory, 3)
    DeadLetterFactory(status="ACKNOWLEDGED")
    plan = bulk.plan(api, "REQUEUE", LETTERS)
    assert (plan["total"], plan["actionable"]) == (4, 3)

    acknowledge(api, first)

    assert bulk.read(api, plan)["actionable"] == 2


def test_a_row_added_after_planning_is_untouched(api):
    """Even though the filter matches as many rows as it did before."""
    resolved, *_ = many(DeadLetterFactory, 5)
    plan = bulk.plan(api, "REQUEUE", AWAITING)
    acknowledge(api, resolved)
    newcomer = DeadLetterFactory()

    operation = bulk.carry_out(api, plan)

    assert bulk.counts(operation) == (4, 4, 1)
    assert list(DeadLetter.objects.awaiting()) == [newcomer]


def test_rows_changed_before_their_batch_fail_with_their_own_reasons(api):
    acknowledged, deleted, *_ = many(DeadLetterFactory, 10)
    running = bulk.begin(api, "REQUEUE", AWAITING)
    acknowledge(api, acknowledged)
    DeadLetter.objects.filter(pk=deleted.pk).delete()

    operation = bulk.advanced(api, running)

    assert bulk.counts(operation) == (8, 8, 2)
    assert bulk.failures(operation) == {
        acknowledged.pk: "It had already been acknowledged.",
        deleted.pk: "It no longer exists.",
    }


def test_a_row_that_left_the_filter_after_planning_is_still_attempted(api):
    run = RunFactory(state="PENDING")
    plan = bulk.plan(api, "CANCEL", {"executions": {"trainState": "PENDING"}})
    run.state = "IN_PROGRESS"
    run.save()

    bulk.carry_out(api, plan)

    run.refresh_from_db()
    assert run.cancel_requested


def test_confirming_twice_starts_it_once(api):
    ManifestFactory()
    plan = bulk.plan(api, "TRIGGER", MANIFESTS)

    first, second = (bulk.accepted(bulk.control(api, "confirm", plan)) for _ in range(2))
    run_operations()
    third = bulk.carry_out(api, plan)

    assert plan["startedAt"] < first["startedAt"] == second["startedAt"] == third["startedAt"]
    assert (third["status"], QueueEntry.objects.count()) == ("FINISHED", 1)


@pytest.mark.parametrize(("minutes", "refusal"), [(14, None), (16, "EXPIRED")])
def test_a_plan_lasts_a_quarter_of_an_hour(api, time_machine, minutes, refusal):
    RunFactory()
    plan = bulk.plan(api, "CANCEL", RUNS)
    time_machine.move_to(timezone.now() + timedelta(minutes=minutes))

    assert bulk.control(api, "confirm", plan)["refusal"] == refusal
    assert ("expired" in bulk.read(api, plan)["message"]) == bool(refusal)


@pytest.fixture
def cancel_plan(api):
    RunFactory()
    return bulk.plan(api, "CANCEL", RUNS)


@pytest.mark.parametrize("user", [{"role": "Operators"}, {"is_superuser": True}], ids=str)
def test_a_plan_is_hidden_from_other_users(cancel_plan, user):
    other = Api(UserFactory(**user))

    assert bulk.read(other, cancel_plan) is None
    assert bulk.control(other, "confirm", cancel_plan)["refusal"] == "NOT_FOUND"


def test_the_command_cannot_confirm_a_users_plan(cancel_plan):
    assert command("bulk", "confirm", cancel_plan["id"]).code == 1


def test_a_user_can_confirm_their_plan_with_another_key(api, cancel_plan):
    same_user = Api(api.user)

    assert bulk.carry_out(same_user, cancel_plan)["actor"] == f"apikey:{same_user.key_name}"


def test_a_plan_that_was_only_partly_stored_can_never_be_confirmed(api):
    def die():
        raise SystemExit(9)

    RunFactory()
    with just_before('UPDATE "trax_bulk_operation"', die):
        command("bulk", "cancel", "--all", "--dry-run")
    draft = BulkOperation.objects.get()

    confirmation = command("bulk", "confirm", draft.pk, "--json")

    assert (confirmation.code, confirmation.json["refusal"]) == (1, "NOT_FOUND")
    assert command("bulk", "list", "--json").json == {"operations": []}


@pytest.mark.parametrize("with_a_manifest", [False, True])
def test_a_batch_is_large_only_if_one_statement_can_change_it(api, with_a_manifest):
    many(DeadLetterFactory, 501)
    if with_a_manifest:
        DeadLetterFactory(manifest=ManifestFactory())
    operation = bulk.begin(api, "REQUEUE", LETTERS)

    runner.advance()

    is_large = connection.vendor == "postgresql" and not with_a_manifest
    assert bulk.read(api, operation)["done"] == (501 if is_large else 500)
