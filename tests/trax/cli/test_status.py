"""`trax status`."""

import pytest

from manifests.models import Train
from tests.support.factories import DeadLetterFactory, EntryFactory, RunFactory
from tests.support.interfaces import command
from tests.support.jobs import host

pytestmark = pytest.mark.django_db


@pytest.fixture
def incident(api):
    """Returns the run that is in progress."""
    DeadLetterFactory.create_batch(2, cause="aaaaaaaaaaaa", reason="[bold]No answer.\x1b[2J")
    DeadLetterFactory(cause="bbbbbbbbbbbb")
    EntryFactory(priority=1)
    EntryFactory(priority=2)
    EntryFactory(train_name="removed")
    Train.objects.create(name="test.succeeds", is_paused=True)
    arguments = 'kind: ACKNOWLEDGE, filter: {deadLetters: {}}, expectedCount: 3, note: "Seen."'
    api.mutate(f"startBulkOperation({arguments}) {{ success }}")
    return RunFactory(host=host("web-1", trains=["test.succeeds"]), host_name="web-1")


def test_an_empty_system_is_healthy_in_two_lines():
    assert command("status").out.splitlines() == [
        "Healthy. Nothing needs attention.",
        "0 queued, 0 in progress, 0 failed in the last hour.",
    ]


def test_the_first_line_names_the_problems(incident):
    lines = command("status").out.splitlines()

    assert lines[0].startswith("Degraded. 3 dead letters")
    assert lines[0].endswith("no online host knows: removed.")


def test_every_section_is_shown(incident):
    lines = command("status").out.splitlines()

    assert {"Causes", "Queue", "Oldest runs", "Hosts", "Operations"} <= set(lines)


def test_an_errors_text_is_never_read_as_markup_or_control_codes(incident):
    lines = command("status").out.splitlines()

    assert "[bold]No answer.\\x1b[2J" in next(line for line in lines if "aaaaaaaaaaaa" in line)


def picked(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def test_json_has_every_section(incident):
    status = command("status", "--json").json

    assert picked([status["health"]], "status", "missingTrains") == [("Degraded", ["removed"])]
    assert picked(status["causes"], "cause", "count") == [("a" * 12, 2), ("b" * 12, 1)]
    assert picked(status["queue"], "trainName", "queued", "paused") == [
        ("test.succeeds", 2, True),
        ("removed", 1, False),
    ]
    assert picked(status["oldestRuns"], "id", "hostName") == [(incident.pk, "web-1")]
    assert picked(status["hosts"], "name", "isOnline", "running") == [("web-1", True, 1)]
    assert picked(status["operations"], "kind", "status") == [("ACKNOWLEDGE", "RUNNING")]
