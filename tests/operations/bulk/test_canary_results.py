"""A canary claims only what it tested, and the console, the command and GraphQL say the same."""

import io
import re

import pytest
from django.utils import timezone

from deadletters.models import DeadLetter
from manifests.models import Train
from operations.models import BulkOperation
from runs.models import QueueEntry, Run
from tests.support import bulk
from tests.support.bulk import LETTERS
from tests.support.factories import DeadLetterFactory, ManifestFactory, UserFactory, many
from tests.support.interfaces import command, run_operations
from tests.support.jobs import change_waiting, finish, host, start_runs
from tests.trax.console.support import OPERATIONS, Console, text, url
from trax.cli.terminal import Terminal
from trax.testing import drain
from trax.trains import RetryLater, train


@train(name="canary.postpones_once", max_retries=0)
def postpones_once(run):
    if not Run.objects.filter(pk=run.id, postponements=1).exists():
        raise RetryLater(60)


@pytest.fixture
def console(db):
    return Console(UserFactory(username="ada", is_staff=True, is_superuser=True))


@pytest.fixture
def result(api, console):
    """Reads a canary's result, and checks that every interface gives it."""

    def read(operation):
        pk = operation["id"]
        found = api.query(f'bulkOperation(id: "{pk}") {{ canaryResult {{ message }} }}')
        message = found["canaryResult"]["message"]
        assert f"Canary: {message}" in command("bulk", "show", pk).out
        assert command("bulk", "show", pk, "--json").json["canaryResult"]["message"] == message
        assert message.replace(": ", " ").rstrip(".") in text(page(console, operation))
        return message

    return read


@pytest.fixture
def braked(api):
    """Two jobs have failed, and three that would succeed are held back."""
    many(DeadLetterFactory, 2, train_name="test.fails")
    many(DeadLetterFactory, 3)
    operation = bulk.begin(api, "REQUEUE", LETTERS, canary=2)
    drain()
    return operation


def page(console, operation):
    return console.get(url(OPERATIONS, "change", operation["id"]))


def status(operation):
    return BulkOperation.objects.get(pk=operation["id"]).status


def at_a_terminal(monkeypatch, answer):
    monkeypatch.setattr(Terminal, "is_interactive", True)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))


def test_ids_are_applied_until_the_canary_has_its_jobs(api, result):
    many(DeadLetterFactory, 9, status="ACKNOWLEDGED")
    DeadLetterFactory()
    many(DeadLetterFactory, 12, train_name="test.fails")

    operation = bulk.run(api, "REQUEUE", LETTERS, canary=10)
    assert (bulk.counts(operation), result(operation)) == ((10, 10, 9), "Trying: 10 jobs queued.")

    drain()
    assert result(operation) == "Braked: 9 of 10 jobs did not complete."


def test_dead_letters_that_fold_into_one_job_count_once(api):
    many(DeadLetterFactory, 3, manifest=ManifestFactory())
    many(DeadLetterFactory, 3)

    operation = bulk.run(api, "REQUEUE", LETTERS, canary=2)

    assert (operation["done"], operation["jobs"]["waiting"]) == (4, 2)


def test_a_job_that_left_the_operation_does_not_count_as_completed(api, result):
    many(DeadLetterFactory, 3)
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=2)
    change_waiting([QueueEntry.objects.latest("pk")], operation=None)

    drain()

    assert result(operation) == "Braked: 1 of 2 jobs did not complete."


def test_a_postponed_job_is_judged_by_its_next_attempt(api, result):
    many(DeadLetterFactory, 2, train_name=postpones_once.name, run__job__input="")
    host(trains=[postpones_once.name])
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=1)

    finish(*start_runs())
    BulkOperation.objects.update(due_at=timezone.now())
    assert bulk.advanced(api, operation)["message"].endswith("A job has asked to run later.")

    drain()
    assert result(operation) == "Passed: 1 of 1 job completed."


@pytest.mark.parametrize(
    ("train_name", "expected"),
    [
        ("test.succeeds", "Passed: 5 of 5 jobs completed."),
        ("test.fails", "Failed: 5 of 5 jobs did not complete."),
    ],
)
def test_an_operation_smaller_than_its_canary_gets_a_true_result(api, result, train_name, expected):
    many(DeadLetterFactory, 5, train_name=train_name)
    host(trains=[train_name])
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=10)
    assert result(operation) == "Undecided: 5 of 5 jobs still to end."

    drain()

    assert result(operation) == expected


def test_a_canary_that_queued_nothing_claims_nothing(api, result):
    many(DeadLetterFactory, 2, status="ACKNOWLEDGED")
    assert result(bulk.run(api, "REQUEUE", LETTERS, canary=1)) == "Undecided: it queued no job."


def test_a_stopped_canary_is_still_judged_by_its_jobs(api, result):
    many(DeadLetterFactory, 3, train_name="test.fails")
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=2)

    bulk.control(api, "stop", operation)
    drain()

    assert result(operation) == "Failed: 2 of 2 jobs did not complete."


def test_a_canary_that_was_stopped_short_does_not_pass(api, result):
    many(DeadLetterFactory, 5)
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=3, perSecond=0.001)

    bulk.control(api, "stop", operation)
    drain()

    assert result(operation) == "Undecided: 1 of 1 job completed, but it was to try 3."


def test_the_console_asks_before_it_overrides(console, braked):
    asked = console.submit(url(OPERATIONS, "resume", braked["id"]))

    assert "Try another canary Override, and release 3" in text(asked)
    assert status(braked) == "PAUSED"


def test_an_override_keeps_the_name_of_who_did_it(console, braked, result):
    console.submit(url(OPERATIONS, "brake", braked["id"]), override=1, canary=2)
    drain()

    assert status(braked) == "FINISHED"
    assert result(braked) == (
        f"Braked, overridden by ada (user:{console.user.pk}): 2 of 2 jobs did not complete."
    )


def test_a_blank_canary_does_not_override(console, braked):
    console.submit(url(OPERATIONS, "brake", braked["id"]), canary="")
    assert status(braked) == "PAUSED"


@pytest.mark.parametrize(("answer", "expected"), [("n", "PAUSED"), ("y", "FINISHED")])
def test_the_command_asks_before_it_overrides(monkeypatch, braked, answer, expected):
    at_a_terminal(monkeypatch, answer)

    output = command("bulk", "resume", braked["id"])

    assert "add --canary 2" in output.err
    assert "Override the brake, and release 3?" in output.err
    assert status(braked) == expected


def test_a_script_overrides_under_its_name(braked, result):
    assert command("bulk", "resume", braked["id"]).code == 0
    assert result(braked).startswith("Braked, overridden by cli:")


def test_graphql_can_resume_without_overriding(api, braked):
    resume = f'resumeBulkOperation(id: "{braked["id"]}", overrideBrake: false) {{ refusal }}'
    assert (api.mutate(resume)["refusal"], status(braked)) == ("WRONG_STATE", "PAUSED")


@pytest.mark.parametrize("interface", ["console", "command", "graphql"])
def test_another_canary_is_judged_on_its_own_jobs(api, console, braked, result, interface):
    if interface == "console":
        console.submit(url(OPERATIONS, "brake", braked["id"]), canary=1)
    elif interface == "command":
        command("bulk", "resume", braked["id"], "--canary", 1, "--detach")
    else:
        bulk.control(api, "resume", braked, canary=1)
    assert bulk.advanced(api, braked)["done"] == 3

    drain()

    assert status(braked) == "FINISHED"
    assert result(braked) == "Passed: 1 of 1 job completed, after an earlier canary braked."


def test_another_canary_needs_a_brake_and_a_valid_size(api, braked):
    assert bulk.control(api, "resume", braked, canary=0)["refusal"] == "INVALID"
    bulk.control(api, "resume", braked)
    bulk.control(api, "pause", braked)
    assert bulk.control(api, "resume", braked, canary=1)["refusal"] == "WRONG_STATE"


def test_a_brake_moves_no_control(api, console):
    def buttons():
        form = page(console, operation).text.partition('id="controls')[2].partition("</form>")[0]
        found = re.findall(r"<button[^>]*?( disabled)?>([^<]*)", form)
        return [name for _, name in found], [name for disabled, name in found if not disabled]

    many(DeadLetterFactory, 2, train_name="test.fails")
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=1)
    places, enabled = buttons()
    assert enabled == ["Pause", "Stop"]

    drain()

    assert buttons() == (places, ["Resume", "Stop"])


def test_a_job_that_waits_for_a_retry_is_retrying_and_keeps_the_page_live(api, console):
    DeadLetterFactory(train_name="test.fails", run__job__max_retries=1)
    pk = (operation := bulk.begin(api, "REQUEUE", LETTERS))["id"]
    run_operations()

    finish(*start_runs())

    shown = page(console, operation)
    assert not DeadLetter.objects.awaiting().exists()
    assert "0 failed again 1 retrying" in text(shown)
    assert "hx-get" in shown.text
    assert "0 failed again, 1 retrying" in command("bulk", "show", pk).out
    assert (
        api.query(f'bulkOperation(id: "{pk}") {{ jobs {{ retrying }} }}')["jobs"]["retrying"] == 1
    )


def test_jobs_that_were_withdrawn_before_they_ran_decide_nothing(api, result):
    Train.objects.update_or_create(name="test.succeeds", defaults={"is_paused": True})
    many(DeadLetterFactory, 20)
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=5)
    bulk.control(api, "stop", operation)
    paused = "The train test.succeeds is paused."
    assert result(operation) == f"Undecided: 5 of 5 jobs still to end. {paused}"

    bulk.undo(api, operation)

    expected = "Undecided: 5 of 5 jobs did not complete (5 withdrawn or cancelled)."
    assert result(operation) == expected


@pytest.mark.parametrize(
    ("online", "reason"),
    [
        ({"trains": ["other"]}, "No online host knows the train test.succeeds."),
        (
            {"trains": ["test.succeeds"], "queues": ["mail"]},
            "No online host runs its train from the queue default.",
        ),
    ],
)
def test_a_waiting_canary_says_why_no_host_takes_its_jobs(api, console, online, reason):
    host(**online)
    many(DeadLetterFactory, 3)

    operation = bulk.run(api, "REQUEUE", LETTERS, canary=1)

    assert operation["message"].endswith(reason)
    assert reason in text(page(console, operation))
    assert reason in command("bulk", "show", operation["id"]).out
