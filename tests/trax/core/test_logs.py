"""Log lines name the current run and operation, and users' text cannot forge one."""

import logging

import pytest

from tests.support.factories import DeadLetterFactory
from trax.core.logs import Formatter
from trax.testing import drain
from trax.trains import train

logger = logging.getLogger("shop")


@pytest.fixture
def logged(db, caplog, django_capture_on_commit_callbacks):
    """Drains the queue, and returns the runs and the lines that they logged."""

    def run(level="WARNING"):
        caplog.handler.setFormatter(Formatter("%(levelname)s %(message)s"))
        caplog.clear()
        caplog.set_level(level)
        with django_capture_on_commit_callbacks(execute=True):
            runs = drain()
        return runs, caplog.text.splitlines()

    return run


def test_a_failure_is_a_warning_until_the_last_attempt_logs_an_error(logged):
    train(name="divides", max_retries=1)(lambda run: 1 / 0).enqueue()

    (first, last), lines = logged()

    error = "ZeroDivisionError: division by zero"
    letter = f"dead_letter={last.dead_letter.pk}"
    assert lines == [
        f"WARNING run={first.pk} of divides failed, and will be tried again: {error}",
        f"ERROR {letter} run={last.pk} of divides failed for good: {error}",
    ]


def test_a_trains_log_line_names_its_run_and_operation(api, logged):
    @train
    async def speaks(run):
        logger.warning("Hello.")

    DeadLetterFactory(train_name=speaks.name, run__job__input="")
    arguments = "kind: REQUEUE, filter: {deadLetters: {}}, expectedCount: 1"
    api.mutate(f"startBulkOperation({arguments}) {{ success }}")

    [run], lines = logged()

    assert f"WARNING run={run.pk} operation={run.entry.operation_id} Hello." in lines


def test_a_line_about_another_run_still_names_its_own(logged):
    train(lambda run: logger.warning("See run=%s0", run.id)).enqueue()

    [run], lines = logged()

    assert lines == [f"WARNING run={run.pk} See run={run.pk}0"]


def test_newlines_in_a_message_cannot_forge_a_log_record(logged):
    @train
    def forges(run):
        try:
            raise ValueError("one\nERROR forged\x1b[2J")
        except ValueError as error:
            logger.exception("It said %s", error)

    forges.enqueue()

    [run], (first, *rest) = logged()

    assert first == f"ERROR run={run.pk} It said one\\nERROR forged\\x1b[2J"
    assert rest[-1] == "  ERROR forged\\x1b[2J"
    assert all(line.startswith("  ") for line in rest)


def test_a_completed_run_has_a_line_of_its_own(logged):
    train(name="rests")(lambda run: None).enqueue()

    [run], [line] = logged("INFO")

    assert line.startswith(f"INFO run={run.pk} of rests is COMPLETED after ")
