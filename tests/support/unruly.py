"""Queues the trains of `unruly_trains` by name, and watches the processes that run them."""

from pathlib import Path

from runs.models import Run
from tests.support.factories import EntryFactory
from tests.support.processes import until
from tests.support.trains import Job

ENVIRONMENT = {
    "TRAX_TRAINS": "tests.support.unruly_trains",
    "TRAX_RETRY_DELAY": "0",
    "TRAX_HOST_TIMEOUT": "4",
}


def queue(name, folder, n=0, **fields):
    job = Job(n=n, folder=str(folder))
    return EntryFactory(train_name=name, input=job.model_dump_json(), **fields)


def ended_runs(name, count=1):
    runs = Run.objects.filter(train_name=name).exclude(ended_at=None).order_by("pk")
    until(lambda: runs.count() >= count)
    return list(runs)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
