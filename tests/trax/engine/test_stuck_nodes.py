"""A node carries on past what is stuck if it can, and says so or exits if it cannot."""

import re
import signal
from contextlib import suppress
from datetime import timedelta
from urllib.request import Request, urlopen

import pytest
from django.db import connection
from django.utils import timezone

from deadletters.models import DeadLetter
from manifests.models import Manifest
from runs.models import Host, QueueEntry, Run
from tests.support.jobs import fresh, manifest, states
from tests.support.postgres import another_session, free_port
from tests.support.processes import database_url, http, until
from tests.support.trains import noted, succeeds
from tests.support.unruly import ENVIRONMENT, ended_runs, queue
from trax.engine.worker import MAX_HUNG_THREADS

REFUSE_HEARTBEATS = {
    "sqlite": "CREATE TRIGGER refuse UPDATE ON trax_host BEGIN SELECT RAISE(FAIL, 'full'); END",
    "postgresql": "ALTER TABLE trax_host ADD CONSTRAINT refuse CHECK (false) NOT VALID",
}
ALLOW_HEARTBEATS = {
    "sqlite": "DROP TRIGGER refuse",
    "postgresql": "ALTER TABLE trax_host DROP CONSTRAINT refuse",
}


@pytest.fixture
def trax(trax):
    trax.env |= ENVIRONMENT
    return trax


def start_with_probe(trax, command, **env):
    """Returns a function that lists the node's problems, or gives None while it has no answer."""
    if command == "serve":
        url = trax.serve(**env).url
    else:
        trax.start("work", "--health-bind", bind := f"127.0.0.1:{free_port()}", **env)
        url = f"http://{bind}"

    def problems():
        with suppress(OSError):
            status, answer = http(f"{url}/healthz")
            assert status == (503 if "problems" in answer else 200)
            return answer.get("problems", [])

    until(lambda: problems() == [] and Host.objects.exists())
    return problems


@pytest.mark.parametrize("command", ["serve", "work"])
def test_the_probe_names_a_loop_for_as_long_as_its_writes_fail(trax, command):
    problems = start_with_probe(trax, command)

    connection.cursor().execute(REFUSE_HEARTBEATS[connection.vendor])
    try:
        until(lambda: "The heartbeat has made no progress for" in str(problems()))
    finally:
        connection.cursor().execute(ALLOW_HEARTBEATS[connection.vendor])

    assert until(lambda: problems() == [])


def test_the_probe_answers_head(trax):
    node = trax.start("work", "--health-bind", bind := f"127.0.0.1:{free_port()}")
    until(lambda: "Working with" in node.output)

    with urlopen(Request(f"http://{bind}/healthz", method="HEAD"), timeout=60) as response:
        assert response.status == 200


@pytest.mark.parametrize("bind", ["8001", "127.0.0.1:http", "127.0.0.1:70000"])
def test_a_probe_address_that_cannot_be_read_is_refused(trax, bind):
    assert "as HOST:PORT" in trax.run("work", "--health-bind", bind).stderr


def test_jobs_go_on_while_a_receiver_hangs_and_the_probe_says_so(trax, tmp_path):
    problems = start_with_probe(trax, "work", HUNG_RECEIVER=1)
    queue("test.fails", tmp_path)
    until(DeadLetter.objects.exists)

    queue("test.succeeds", tmp_path)

    assert states(ended_runs("test.succeeds")) == ["COMPLETED"]
    assert until(lambda: "The signal sender has made no progress" in str(problems()))


@pytest.mark.postgresql
@pytest.mark.parametrize("table", ["trax_manifest", "trax_run"])
def test_a_locked_row_holds_up_only_the_end_that_needs_it(trax, tmp_path, table):
    own = manifest(train="test.waits", input={"folder": str(tmp_path)}, run_at=timezone.now())
    node = trax.start("work", "--threads", 1)
    until(lambda: noted(tmp_path, "started"))
    run = Run.objects.get(manifest=own)

    with another_session(database_url()) as other:
        pk = own.pk if table == "trax_manifest" else run.pk
        other.execute(f"SELECT FROM {table} WHERE id = %s FOR UPDATE", [pk])
        (tmp_path / "go").touch()
        for name in ("test.fails", "test.succeeds", "test.succeeds"):
            queue(name, tmp_path)
        ended_runs("test.succeeds", 2)
        assert (fresh(run).state, DeadLetter.objects.count()) == ("IN_PROGRESS", 1)

    assert states(ended_runs("test.waits")) == ["COMPLETED"]
    assert "try the database again" not in node.output


def test_a_node_with_too_many_hung_jobs_drains_and_exits(trax, tmp_path):
    queue("threaded.blocks_its_loop", tmp_path)  # whose thread Python would wait for at exit
    for _ in range(60):
        queue("threaded.hangs", tmp_path)

    node = trax.start("work", "--threads", 5, NO_GRACE=1)

    assert node.wait() == 1
    assert "hang past their timeouts" in node.output
    assert MAX_HUNG_THREADS <= DeadLetter.objects.count() <= MAX_HUNG_THREADS + 5
    assert DeadLetter.objects.count() + QueueEntry.objects.queued().count() == 61
    assert not Run.objects.active().exists()


def test_serve_replaces_a_worker_with_too_many_hung_jobs(trax, tmp_path):
    for _ in range(MAX_HUNG_THREADS):
        queue("threaded.hangs", tmp_path)
    server = trax.serve("--threads", MAX_HUNG_THREADS, NO_GRACE=1)
    ended_runs("threaded.hangs", MAX_HUNG_THREADS)
    [pid] = set(noted(tmp_path, "pids"))
    until(lambda: "hang past their timeouts" in server.output)

    queue("threaded.hangs", tmp_path)

    assert until(lambda: noted(tmp_path, "pids")[-1] != pid)


@pytest.mark.postgresql
def test_due_times_follow_the_databases_clock(trax, tmp_path):
    manifest(interval_seconds=1)
    later = queue("test.fails", tmp_path, run_at=timezone.now() + timedelta(minutes=5))

    trax.start("work", FAST_CLOCK=1)

    runs = ended_runs("test.succeeds", 2)
    times = [Manifest.objects.get(external_id="job").next_run_at, runs[-1].ended_at]
    assert max(times) < timezone.now() + timedelta(minutes=1)
    assert fresh(later).status == "QUEUED"


@pytest.mark.postgresql
def test_a_job_queued_by_a_fast_clock_is_due_at_once(db, time_machine):
    soon = timezone.now() + timedelta(minutes=1)
    time_machine.move_to(soon + timedelta(minutes=10))

    assert QueueEntry.objects.get(pk=succeeds.enqueue()).run_at < soon


@pytest.mark.postgresql
@pytest.mark.psycopg3
@pytest.mark.parametrize("command", ["serve", "work"])
def test_a_pool_that_is_too_small_is_refused_with_a_size_that_works(trax, tmp_path, command):
    def with_pool(pool):
        (tmp_path / "pooled.py").write_text(
            "from trax.settings import *\n"
            f"DATABASES['default'].update(CONN_MAX_AGE=0, OPTIONS={{'pool': {pool}}})"
        )
        return {"DJANGO_SETTINGS_MODULE": "pooled", "PYTHONDONTWRITEBYTECODE": 1}

    refused = trax.run(command, **with_pool(True))
    assert (refused.returncode, "the database's pool allows 4." in refused.stderr) == (1, True)

    advice = refused.stderr.partition('"pool": ')[2].partition(" in its")[0]
    start_with_probe(trax, command, **with_pool(advice))
    queue("isolated.uses_everything", tmp_path)

    assert states(ended_runs("test.succeeds")) == ["COMPLETED"]


@pytest.mark.parametrize("command", ["serve", "work"])
def test_a_process_that_a_train_starts_can_be_terminated(trax, tmp_path, command):
    start_with_probe(trax, command)

    queue("threaded.terminates_a_process", tmp_path)

    assert ended_runs("threaded.terminates_a_process")[0].output == str(-signal.SIGTERM)


@pytest.mark.postgresql
@pytest.mark.slow
def test_a_node_does_not_exit_while_a_table_is_locked(trax, tmp_path):
    queue("test.waits", tmp_path)
    node = trax.start("work", TRAX_HOST_TIMEOUT=3)
    until(lambda: noted(tmp_path, "started"))

    with another_session(database_url()) as migration:
        migration.execute("LOCK trax_run IN SHARE MODE")
        (tmp_path / "go").touch()
        stalls = Host.objects.values_list("problems", flat=True)
        until(
            lambda: re.search(r"for ([7-9]|\d\d) seconds", str(stalls.all())) or node.popen.poll()
        )

    assert node.popen.poll() is None
    assert states(ended_runs("test.waits")) == ["COMPLETED"]
