"""An isolated job runs in a child process, where it can do no harm and can be killed."""

import resource
import signal

import pytest

from deadletters.chains import Link
from deadletters.grouping import cause_of, chosen_cause
from deadletters.models import DeadLetter
from runs.models import QueueEntry, Run
from tests.support.interfaces import command
from tests.support.jobs import states, steps
from tests.support.processes import http, until
from tests.support.trains import noted
from tests.support.unruly import ENVIRONMENT, ended_runs, is_running, queue


@pytest.fixture
def trax(trax):
    trax.env |= ENVIRONMENT
    return trax


def test_everything_on_run_works_in_a_child(trax, tmp_path):
    queue("isolated.uses_everything", tmp_path, max_retries=1)
    node = trax.start("work", "--processes", 1)

    first, second = ended_runs("isolated.uses_everything", 2)

    assert (first.failure_reason, first.failure_junction) == ("Once.", "second")
    assert "raise ValueError" in first.stack_trace
    assert steps(second) == [("first", "COMPLETED"), ("second", "COMPLETED")]
    assert (second.output, second.decisions.get().replayed) == ('{"answer": 1}', True)
    assert ended_runs("test.succeeds")[0].parent_id == first.pk
    [pid] = set(noted(tmp_path, "pids"))  # the child was reused
    assert pid != node.popen.pid


def test_a_chosen_cause_crosses_from_a_child(trax, tmp_path):
    name = queue("isolated.chooses_its_cause", tmp_path, max_retries=0).train_name
    trax.start("work", "--processes", 1)

    [run] = ended_runs(name)

    assert run.dead_letter.cause == chosen_cause(name, "gateway")


def test_what_an_exception_holds_crosses_from_a_child(trax, tmp_path):
    name = queue("isolated.holds_a_status", tmp_path, max_retries=0).train_name
    trax.start("work", "--processes", 1)

    [run] = ended_runs(name)

    chain = [Link("ValueError", "No answer.", facts=("503",))]
    assert run.dead_letter.cause == cause_of(name, "ValueError", "", "No answer.", "", chain)


def test_what_a_child_logged_outlives_its_crash(trax, tmp_path):
    name = queue("isolated.logs_and_crashes", tmp_path, max_retries=0).train_name
    trax.start("work", "--processes", 1)

    [run] = ended_runs(name)

    assert [line.message for line in run.log_lines.all()] == ["Last words."]


def test_a_crash_fails_only_its_own_run_and_says_how(trax, tmp_path):
    reasons = {
        "exits": "Its process exited with code 3.",
        "segfaults": "Its process was killed by SIGSEGV.",
        "is_killed": "Its process was killed by SIGKILL, as happens when memory runs out.",
    }
    queue("test.waits", tmp_path)
    queue("isolated.waits", tmp_path)
    for fault in reasons:
        queue(f"isolated.{fault}", tmp_path)
    server = trax.serve()

    crashed = {fault: ended_runs(f"isolated.{fault}")[0] for fault in reasons}
    (tmp_path / "go").touch()

    assert {fault: run.failure_reason for fault, run in crashed.items()} == reasons
    assert [steps(run) for run in crashed.values()] == [[("the fault", "FAILED")]] * 3
    assert states(ended_runs("test.waits") + ended_runs("isolated.waits")) == ["COMPLETED"] * 2
    assert http(f"{server.url}/healthz")[0] == 200


def test_a_job_past_its_timeout_is_killed_and_retried(trax, tmp_path):
    names = ["isolated.hangs_briefly", "isolated.holds_the_gil_briefly"]
    for name in names:
        queue(name, tmp_path, max_retries=1)
    trax.start("work", TRAX_HOST_TIMEOUT=45)

    runs = [run for name in names for run in ended_runs(name, 2)]

    assert {(run.failure_class, run.failure_junction, run.failure_reason) for run in runs} == {
        (
            "TRANSIENT",
            "the fault",
            "It ran past its timeout of 0.5 seconds. Its process was killed.",
        )
    }
    assert not any(map(is_running, noted(tmp_path, "pids")))


def test_a_job_that_never_stops_reporting_is_still_killed(trax, tmp_path):
    queue("isolated.chatters", tmp_path)
    trax.start("work")

    assert ended_runs("isolated.chatters")[0].failure_reason.endswith("Its process was killed.")


def test_a_memory_limit_binds_only_the_job_that_set_it(trax, tmp_path):
    queue("isolated.limits_its_memory", tmp_path, n=2**31)
    queue("isolated.limits_its_memory", tmp_path)
    trax.start("work", "--processes", 1)

    limited, following = ended_runs("isolated.limits_its_memory", 2)

    assert limited.failure_exception == "MemoryError"
    assert int(following.output) == resource.getrlimit(resource.RLIMIT_AS)[0]


def test_a_cancel_stops_a_child_or_else_kills_it(trax, tmp_path):
    for name in ("isolated.waits", "isolated.holds_the_gil"):
        queue(name, tmp_path, max_retries=3)
    trax.start("work")
    until(lambda: noted(tmp_path, "pids") and noted(tmp_path, "started"))

    command("bulk", "cancel", "--train-state", "in_progress", "--yes")

    [stopped], [killed] = ended_runs("isolated.waits"), ended_runs("isolated.holds_the_gil")
    assert (states([stopped, killed]), steps(stopped)) == (
        ["CANCELLED"] * 2,
        [("wait", "CANCELLED")],
    )
    assert not any(map(is_running, noted(tmp_path, "pids")))


def test_isolated_jobs_wait_in_the_queue_and_leave_the_threads_free(trax, tmp_path):
    for n in range(4):
        queue("isolated.waits", tmp_path, n)
    trax.start("work", "--threads", 1, "--processes", 2)
    until(lambda: len(noted(tmp_path, "started")) == 2)

    queue("test.succeeds", tmp_path)

    assert states(ended_runs("test.succeeds")) == ["COMPLETED"]
    assert QueueEntry.objects.queued().filter(train_name="isolated.waits").count() == 2


@pytest.mark.parametrize("signum", [signal.SIGKILL, signal.SIGTERM])
def test_a_child_and_what_it_started_die_with_their_node(trax, tmp_path, signum):
    queue("isolated.starts_a_program", tmp_path)
    node = trax.start("work", "--shutdown-timeout", 0)
    until(lambda: len(noted(tmp_path, "pids")) == 2)

    node.signal(signum)

    assert until(lambda: not any(map(is_running, noted(tmp_path, "pids"))))


def test_what_a_child_started_dies_when_it_crashes(trax, tmp_path):
    queue("isolated.starts_a_program", tmp_path, n=3)
    trax.start("work")

    ended_runs("isolated.starts_a_program")

    assert until(lambda: not any(map(is_running, noted(tmp_path, "pids"))))


def test_a_job_that_took_its_node_down_is_found_and_spares_its_neighbours(trax, tmp_path):
    for n in range(6):
        queue("test.waits", tmp_path, n, max_retries=1)
    queue("threaded.exits_once_told", tmp_path, max_retries=1)
    node = trax.start("work")
    until(lambda: len(noted(tmp_path, "started")) == 6)
    (tmp_path / "exit").touch()
    assert node.wait() == 3
    (tmp_path / "go").touch()

    node = trax.start("work", "--processes", 2)

    until(lambda: sorted(noted(tmp_path, "completed")) == list(range(6)))
    ended_runs("threaded.exits_once_told", 2)
    assert DeadLetter.objects.get().reason == "Crashed: Its process exited with code 3."

    command("bulk", "requeue", "--status", "awaiting_intervention", "--yes")

    assert ended_runs("threaded.exits_once_told", 3)[-1].failure_exception == "Crashed"
    assert (node.popen.poll(), Run.objects.filter(failure_exception="HostLost").count()) == (
        None,
        7,
    )
