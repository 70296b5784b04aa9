"""`--reload`, with real processes and real edits."""

import os
import signal
import sys

import pytest
from django.core.management import CommandError, call_command

from runs.models import Host, Run
from tests.support.factories import EntryFactory
from tests.support.processes import ROOT, until, wait_until_serving
from tests.support.unruly import ended_runs

TRAINS = """
import time
from trax.trains import train

@train(name="edited")
def edited(run):
    {}
"""


@pytest.fixture
def edit(trax):
    def write(body):
        (trax.folder / "edited.py").write_text(TRAINS.format(body))

    trax.env["TRAX_TRAINS"] = "edited"
    write("time.sleep(120)")
    return write


def start_a_job():
    entry = EntryFactory(train_name="edited", input="null")
    until(Run.objects.in_progress().filter(entry=entry).exists)


@pytest.mark.parametrize("subcommand", ["work", "serve"])
def test_an_edit_hands_a_running_job_to_the_new_code(trax, edit, subcommand):
    node = trax.serve("--reload") if subcommand == "serve" else trax.start("work", "--reload")
    start_a_job()

    edit("return 2")

    first, second = ended_runs("edited", 2)
    assert (first.failure_exception, second.output) == ("Interrupted", "2")
    assert (second.retries_used, second.job.was_lost) == (0, False)
    assert node.output.count("edited.py changed. Restarting.") == 1
    if subcommand == "serve":
        wait_until_serving(node)


def test_manage_py_outlives_broken_code_until_it_is_mended(trax, edit):
    node = trax.start(ROOT / "manage.py", "trax", "work", "--reload", program=sys.executable)
    until(Host.objects.exists)

    edit("return (")
    until(lambda: "Waiting for a change." in node.output)
    assert "SyntaxError" in node.output
    EntryFactory(train_name="edited", input="null")
    edit("return 3\nimport not_yet_written")
    until(lambda: node.output.count("Waiting for a change.") == 2)
    (trax.folder / "not_yet_written.py").touch()

    assert ended_runs("edited")[0].output == "3"


@pytest.mark.parametrize("subcommand", ["work", "serve"])
@pytest.mark.parametrize("how", ["Ctrl-C", "SIGTERM"])
def test_a_signal_hands_jobs_back_and_leaves_no_process(trax, edit, subcommand, how):
    node = trax.serve("--reload") if subcommand == "serve" else trax.start("work", "--reload")
    start_a_job()

    if how == "Ctrl-C":
        node.signal_all(signal.SIGINT)
    else:
        node.signal(signal.SIGTERM)

    assert node.wait() == 0
    assert Run.objects.get(train_name="edited").failure_exception == "Interrupted"
    with pytest.raises(ProcessLookupError):
        os.killpg(node.popen.pid, 0)


def test_reload_is_refused_with_drain(trax):
    assert "not allowed with argument --drain" in trax.run("work", "--reload", "--drain").stderr


def test_reload_is_refused_from_call_command(db):
    with pytest.raises(CommandError, match="only from the command line"):
        call_command("trax", "work", "--reload")
