"""Operations in real processes that die, are replaced, or race each other."""

import signal
from collections import Counter

from deadletters.models import DeadLetter
from operations.models import BulkOperation
from runs.models import QueueEntry, Run
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS
from tests.support.factories import DeadLetterFactory, ManifestFactory, many
from tests.support.processes import until


def entries_per_manifest():
    """How many manifests have each number of entries."""
    queued = QueueEntry.objects.exclude(operation=None).values_list("manifest", flat=True)
    return Counter(Counter(queued).values())


def test_another_process_finishes_a_killed_operation(api, trax):
    """After a SIGKILL in the middle of a batch, each id is still applied exactly once."""
    many(ManifestFactory, 2_001)

    killed = trax.run("bulk", "trigger", "--all", "--yes", TRAX_TRAINS="tests.support.dying")

    operation = BulkOperation.objects.get()
    assert killed.returncode == -signal.SIGKILL
    assert (operation.status, operation.done) == ("RUNNING", 1_000)
    assert entries_per_manifest() == {1: 1_000}

    assert trax.run("bulk", "follow", operation.pk).returncode == 0

    assert bulk.counts(bulk.read(api, {"id": str(operation.pk)})) == (2_001, 2_001, 0)
    assert entries_per_manifest() == {1: 2_001}


def test_an_operation_survives_a_gunicorn_reload(api, trax):
    """The new worker takes over from the old one, and applies each id exactly once."""
    server = trax.serve("--no-jobs")
    many(ManifestFactory, 5_000)
    operation = bulk.begin(api, "TRIGGER", MANIFESTS, perSecond=50)
    until(lambda: bulk.read(api, operation)["done"])

    server.signal(signal.SIGHUP)
    until(lambda: server.output.count("Booting worker") == 2 and "Worker exiting" in server.output)
    bulk.accepted(bulk.control(api, "pause", operation))
    bulk.accepted(bulk.control(api, "resume", operation, perSecond=1_000_000))
    until(lambda: bulk.read(api, operation)["status"] == "FINISHED", every=0.2)

    assert bulk.counts(bulk.read(api, operation)) == (5_000, 5_000, 0)
    assert entries_per_manifest() == {1: 5_000}


def test_competing_requeues_run_each_job_once(api, trax, settings):
    """Two nodes requeue the same dead letters at the same time."""
    many(DeadLetterFactory, 50)
    for manifest in many(ManifestFactory, 50):
        DeadLetterFactory(manifest=manifest)
    operations = []
    for settings.TRAX_NODE in ("north", "south"):
        operations.append(bulk.begin(api, "REQUEUE", LETTERS, perSecond=50))

    nodes = [trax.start("work", "--drain", TRAX_NODE=name) for name in ("north", "south")]

    assert [node.wait() for node in nodes] == [0, 0]
    first, second = (bulk.read(api, operation) for operation in operations)
    assert (first["done"], second["done"], first["changed"] + second["changed"]) == (100, 100, 100)
    completed = Run.objects.filter(state="COMPLETED", train_name="test.succeeds")
    assert sorted(completed.values_list("job")) == sorted(
        DeadLetter.objects.values_list("run__job")
    )
