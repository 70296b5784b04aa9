import re
import signal

import pytest
from django.conf import global_settings
from django.contrib.auth import get_user_model

from deadletters.models import DeadLetter
from runs.models import Run
from tests.support.factories import EntryFactory, UserFactory
from tests.support.interfaces import command
from tests.support.postgres import free_port
from tests.support.processes import http, until


def printed(label, server):
    return re.search(rf"^{label}: +(\S+)$", server.output, re.MULTILINE)[1]


def jobs_after_requeue(train):
    letters = DeadLetter.objects.filter(train_name=train).values_list("pk", flat=True)
    requeue = command("bulk", "requeue", "--ids", *letters[:5], "--expect", 5, "--json")

    def ended():
        jobs = command("bulk", "show", requeue.json["id"], "--json").json["jobs"]
        return jobs if jobs["completed"] + jobs["failed"] == 5 else None

    return until(ended, every=0.2)


def test_the_demo_works_end_to_end(trax, settings):
    """It stages an incident that an operator can recover from, and keeps it across a restart."""
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    server = trax.serve(command="demo", TRAX_TRAINS="")

    query = {"query": "{ operations { deadLetters { causes { cause trainName count } } } }"}
    _, answer = http(f"{server.url}/graphql", query, printed("API key", server))
    causes = answer["data"]["operations"]["deadLetters"]["causes"]
    assert len(causes) >= 3
    assert sum(cause["count"] for cause in causes) > 2_000
    assert f"bulk requeue --cause {causes[0]['cause']}" in server.output
    assert printed("Console", server) == f"{server.url}/admin/"
    assert get_user_model().objects.get().check_password(printed("Password", server))
    until(Run.objects.in_progress().filter(train_name="reports.export").exists)

    assert jobs_after_requeue(causes[0]["trainName"])["completed"] == 5
    assert jobs_after_requeue(causes[1]["trainName"])["failed"] == 5

    server.signal(signal.SIGTERM)
    assert server.wait() == 0
    letters = list(DeadLetter.objects.order_by("pk").values_list("pk", "status"))
    trax.serve(command="demo", TRAX_TRAINS="")
    assert list(DeadLetter.objects.order_by("pk").values_list("pk", "status")) == letters


@pytest.mark.parametrize("factory", [UserFactory, EntryFactory])
def test_it_refuses_a_database_with_anyone_elses_users_or_jobs(trax, factory):
    factory()

    ended = trax.run("demo", "--bind", f"127.0.0.1:{free_port()}")

    assert (ended.returncode, "holds more than the demo" in ended.stderr) == (1, True)
    assert "Traceback" not in ended.stderr
    assert not get_user_model().objects.filter(is_superuser=True).exists()
