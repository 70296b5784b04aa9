"""Trax's side of the benchmarks that time calls, and need no server or node of their own."""

import json
import time
from importlib import import_module
from pathlib import Path
from statistics import median

from tests.benchmarks.programs.database import analyze, sql, start_empty  # isort: split

from django.core.management import execute_from_command_line
from django.db import connection, transaction

from manifests.models import Manifest
from operations.bulk.kinds import filter_listings
from runs import queueing
from runs.models import Host, Run, WaitingEntry
from tests.benchmarks.programs import tasks
from tests.benchmarks.programs.timing import figures, main, timed
from tests.benchmarks.programs.trains import Invoice, clock, invoices, nothing, rated, typed, waits
from tests.support.jobs import claim
from tests.support.processes import until
from trax.core.db.paging import total_of
from trax.trains import get_job


def queue_invoices(count):
    typed.enqueue_many(invoices(count))
    analyze()


def queue_rated(count):
    rated.enqueue_many([0] * count)


def delays(count):
    """Milliseconds from just before each commit until the train runs, in another process."""
    sent = {}
    for _ in range(count):
        time.sleep(0.23)
        with transaction.atomic():
            job_id = clock.enqueue()
            sent[job_id] = time.time()
    time.sleep(1)
    began = dict(Run.objects.values_list("job", "output"))
    record_delays([float(began[pk]) - at for pk, at in sent.items()])


def signal_delays(count):
    """Milliseconds from just before each commit until the train goes on, in another process."""
    job_ids = waits.enqueue_many(["SIGNAL"] * count)
    until(lambda: WaitingEntry.objects.suspended().count() == count)
    analyze()
    sent = {}
    for job in map(get_job, job_ids):
        time.sleep(0.23)
        with transaction.atomic():
            job.signal("go")
            sent[job.id] = time.time()
    record_delays([get_job(pk).wait().result - at for pk, at in sent.items()])


def record_delays(seconds):
    figures.update(median=median(seconds) * 1_000, longest=max(seconds) * 1_000)


def claim_for_manifests():
    """The median of 25 claims, each rolled back."""
    billing = Manifest.objects.filter(group__name="billing").order_by("pk")
    billing.update(train_name=nothing.name)  # since only a train that is loaded can be claimed
    with transaction.atomic():
        queueing.queue_manifests(list(billing[:100]))
    analyze()
    times = []
    for _ in range(25):
        with transaction.atomic():
            began = time.perf_counter()
            assert len(claim({nothing.name}, 8, Host(name="bench"))) == 8
            times.append(time.perf_counter() - began)
            transaction.set_rollback(True)
    figures["seconds"] = median(times)


def enqueue_each(count, enqueue):
    """Each call commits, and the first is not timed."""
    start_empty()
    enqueue(0)
    with timed(count):
        for n in range(count):
            enqueue(n)
    assert WaitingEntry.objects.queued().count() == count + 1


def enqueue_train(count):
    enqueue_each(count, lambda n: typed.enqueue(Invoice(customer_id=n)))


def enqueue_task(count):
    enqueue_each(count, lambda n: tasks.send.enqueue(customer_id=n, currency="EUR"))


def enqueue_many(count):
    """Also times it on inputs that are already validated, and a COPY of the same rows."""
    input_type, tables = typed.definition.input_type, ("trax_job", "trax_waiting_entry")
    empty = f"TRUNCATE {', '.join(tables)} CASCADE"
    start_empty()
    with timed():
        typed.enqueue_many(invoices(count))
    assert WaitingEntry.objects.queued().count() == count
    sql(empty)
    stored = list(map(input_type.accept, invoices(count)))
    input_type.accept = lambda given: given
    began = time.perf_counter()
    typed.enqueue_many(stored)
    figures["validated"] = time.perf_counter() - began
    rows = {}
    for table in tables:
        with connection.cursor().copy(f"COPY {table} TO STDOUT") as copy:
            rows[table] = b"".join(copy)
    sql(empty)
    began = time.perf_counter()
    with transaction.atomic():
        for table in tables:
            with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                copy.write(rows[table])
    figures["copy"] = time.perf_counter() - began
    assert WaitingEntry.objects.queued().count() == count


def import_file(path):
    import_module("tests.support.trains")  # which has the train that the rows name
    with timed():
        execute_from_command_line(
            ["", "trax", "--skip-checks", "import", "manifests", path, "--yes", "--json"]
        )
    with Path(path).open() as file:
        assert Manifest.objects.count() == sum(1 for _ in file) - 1


def plans(examples):
    """For each filter, how PostgreSQL reads the first page, and the time of the page and count."""
    for name, field, value in json.loads(examples):
        listing = filter_listings()[name]
        chosen = listing.filter.for_list({field: value})
        began = time.perf_counter()
        rows = listing.model.objects.filter(chosen.matching())  # which may look ids up first
        # Django explains nothing where it knows that no row can match.
        plans = json.loads(
            rows.order_by("-pk").values("pk")[:25].explain(format="json", analyze=True) or "[]"
        )
        paged = time.perf_counter()
        total_of(rows, cap=chosen.searches_text)
        figures[f"{name}.{field}"] = (
            sorted(scans(plans[0]["Plan"])) if plans else ["a look-up that found no ids"],
            (paged - began) * 1_000,
            (time.perf_counter() - paged) * 1_000,
        )


def scans(node):
    own = (
        {node.get("Index Name") or f"all of {node['Relation Name']}"}
        if "Index Name" in node or node["Node Type"] == "Seq Scan"
        else set()
    )
    return own.union(*map(scans, node.get("Plans", ())))


if __name__ == "__main__":
    main(
        *(enqueue_train, enqueue_task, enqueue_many, queue_invoices, queue_rated),
        *(delays, signal_delays, claim_for_manifests, import_file, plans),
    )
