"""`trax train`."""

import pytest

from manifests.models import Train
from operations.models import AuditEntry
from tests.support.factories import EntryFactory
from tests.support.interfaces import command
from tests.support.jobs import start_runs

pytestmark = pytest.mark.django_db


def test_a_pause_holds_queued_and_future_jobs_until_the_resume():
    EntryFactory()
    paused = command("train", "pause", "test.succeeds")
    EntryFactory()
    assert (paused.out, start_runs()) == ("test.succeeds is paused, with no limit.\n", [])

    command("train", "resume", "test.succeeds")

    assert len(start_runs()) == 2


def test_a_limit_holds_until_it_is_lifted():
    EntryFactory.create_batch(5)
    limited = command("train", "limit", "test.succeeds", 2)
    assert limited.out == "test.succeeds is not paused, with at most 2 at once.\n"
    assert len(start_runs()) == 2

    command("train", "limit", "test.succeeds", "none")

    assert len(start_runs()) == 3


def test_a_train_that_only_other_nodes_know_can_be_paused():
    Train.objects.create(name="elsewhere")

    command("train", "pause", "elsewhere")

    assert Train.objects.get(name="elsewhere").is_paused


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["pause", "misspelt"], 1, "No train is named misspelt."),
        (["limit", "test.succeeds", 0], 1, "It must be from 1 to 1,000,000."),
        (["limit", "test.succeeds", "many"], 2, "argument N"),
    ],
)
def test_a_mistake_is_explained(arguments, code, message):
    output = command("train", *arguments)

    assert output.code == code
    assert message in output.err


def test_it_is_audited_even_when_refused():
    command("train", "pause", "test.succeeds")
    command("train", "pause", "misspelt")

    assert AuditEntry.objects.filter(actor__startswith="cli:").count() == 2
