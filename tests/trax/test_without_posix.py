"""What works on Windows, as far as a Python without POSIX's names and modules can show."""

import os
import subprocess
import sys

import pytest

from tests.support.processes import ROOT, TIMEOUT

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

QUEUE_AND_BROWSE = """
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from tests.support.trains import Job, succeeds
from trax.testing import drain

succeeds.enqueue(Job(folder="."))
browser = Client(headers={"host": "localhost"})
browser.force_login(User.objects.create_superuser("ada"))
queue = browser.get(reverse("admin:runs_queueentry_changelist"))
overview = browser.get(reverse("admin:trax_overview_changelist"))
print(overview.status_code, "test.succeeds" in queue.text, [run.state for run in drain()])
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    return lambda *arguments: subprocess.run(
        [sys.executable, "-m", "tests.support.without_posix", *arguments],
        cwd=folder,
        env={"PATH": os.defpath, "PYTHONPATH": str(ROOT), "TRAX_TRAINS": "tests.support.trains"},
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )


def test_the_project_passes_its_checks(run):
    checked = run("check")

    assert "no issues" in checked.stdout, checked.stderr


def test_the_project_queues_serves_the_console_and_drains_in_a_test(run):
    used = run("shell", "-v0", "-c", QUEUE_AND_BROWSE)

    assert used.stdout == "200 True ['COMPLETED']\n", used.stderr


def test_a_command_queues_for_a_user_with_no_name(run):
    queued = run("enqueue", "test.succeeds", '{"folder": "."}')

    assert queued.returncode == 0, queued.stderr


@pytest.mark.parametrize("command", ["work", "serve", "demo"])
def test_a_command_that_starts_a_node_says_where_nodes_run(run, command):
    refused = run(command)

    assert refused.returncode == 1
    assert refused.stderr.startswith("CommandError: This command starts a node")
    assert "Run it on Linux" in refused.stderr
