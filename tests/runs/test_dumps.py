"""A project that backs up or moves its data with `dumpdata` and `loaddata`."""

import pytest
from django.core.management import call_command

from runs.models import QueueEntry
from tests.support.factories import EntryFactory, RunFactory
from trax.trains import train


@pytest.mark.django_db(transaction=True)
def test_jobs_are_restored_and_no_id_is_given_out_again(tmp_path):
    failed = RunFactory(state="FAILED")
    RunFactory(job=failed.job, state="FAILED")
    last = EntryFactory(job=failed.job)
    before, path = list(QueueEntry.objects.order_by("pk").values()), tmp_path / "jobs.json"
    call_command("dumpdata", "runs", output=path, verbosity=0)
    call_command("flush", interactive=False, verbosity=0)

    call_command("loaddata", path, verbosity=0)

    def without_times(rows):  # a dump keeps only milliseconds
        return [{name: it for name, it in row.items() if name[-3:] != "_at"} for row in rows]

    assert without_times(QueueEntry.objects.order_by("pk").values()) == without_times(before)
    assert train(name="it")(lambda run: None).enqueue() > last.pk
