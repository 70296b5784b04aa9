"""`trax work`."""

from datetime import timedelta

from django.db import connection
from django.utils import timezone

from runs.models import Host, Run
from tests.support.factories import EntryFactory
from tests.support.interfaces import command
from tests.support.jobs import waiting

SHOP = """
from datetime import UTC, datetime
from trax.trains import schedule, train

@train(name="shop.report")
def report(run):
    assert run.attempt == 2

schedule("first", report, run_at=datetime(2020, 1, 1, tzinfo=UTC))
schedule("second", report, depends_on="first")
"""


def test_drain_runs_the_due_jobs_of_the_named_trains(trax, tmp_path):
    """It syncs the schedules first, and leaves other trains and later jobs queued."""
    (tmp_path / "shop.py").write_text(SHOP)
    other_train = EntryFactory(train_name="test.fails")
    not_due = EntryFactory(run_at=timezone.now() + timedelta(hours=1))

    done = trax.run(
        *("work", "--drain", "--trains", "shop.report, test.succeeds"),
        TRAX_TRAINS="shop,tests.support.trains",
        TRAX_RETRY_DELAY=0,
    )

    assert done.returncode == 0, done.stderr
    runs = Run.objects.order_by("pk")
    assert list(runs.values_list("manifest__external_id", "state")) == [
        ("first", "FAILED"),
        ("first", "COMPLETED"),
        ("second", "FAILED"),
        ("second", "COMPLETED"),
    ]
    assert (waiting(), Host.objects.count()) == ([other_train, not_due], 0)
    assert f"Working with 8 threads on {connection.display_name} " in done.stderr
    assert f"WARNING trax.runs run={runs[0].pk} of shop.report failed" in done.stderr


def test_an_unknown_train_is_refused_with_the_known_ones(db):
    output = command("work", "--trains", "test.succeeds,misspelt")

    assert output.code == 1
    assert "No train is named 'misspelt'. Known: " in output.err


def test_no_threads_is_a_usage_error(db):
    assert command("work", "--threads", 0).code == 2
