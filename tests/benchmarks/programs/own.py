"""Trax's side of the benchmarks that need no server."""

import json
import time
from statistics import median

import django
from django.core.management import execute_from_command_line
from django.db import connection, transaction
from django.utils import timezone

from tests.benchmarks.programs.timing import main, timed

django.setup()

from manifests.models import Manifest  # noqa: E402
from operations.bulk.kinds import filter_listings  # noqa: E402
from runs import queueing  # noqa: E402
from runs.models import Host, Run  # noqa: E402
from tests.benchmarks.programs import trains  # noqa: E402
from tests.benchmarks.programs.trains import Invoice, clock, isolated, nothing, typed  # noqa: E402
from tests.support.jobs import claim  # noqa: E402
from trax.core.db.paging import total_of  # noqa: E402
from trax.engine.node import JobNode  # noqa: E402


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.rowcount


def invoices(count):
    return (Invoice(customer_id=n) for n in range(count))


def queue(count, train="nothing"):
    if train == "typed":
        typed.enqueue_many(invoices(count))
    else:
        getattr(trains, train).enqueue_many([None] * count)
    sql("VACUUM ANALYZE")


def queue_rated(count):
    trains.rated.enqueue_many([0] * count)


def jobs(count, at_once, train="nothing"):
    queue(count, train)
    node = JobNode(at_once, [f"bench.{train}"])
    with timed():
        node.start()
        while not sql(f"SELECT FROM trax_run WHERE id = {count} AND state = 'COMPLETED'"):
            time.sleep(0.05)
    node.shut_down(timeout=30)
    assert Run.objects.filter(state="COMPLETED").count() == count


def jobs_behind(count, backlog, train):
    """No-op jobs, queued after a backlog of another train whose jobs take a tenth of a second."""
    getattr(trains, train).enqueue_many([0.1] * backlog)
    last = nothing.enqueue_many([None] * count)[-1]
    sql("VACUUM ANALYZE")
    node = JobNode(8, [nothing.name, f"bench.{train}"])
    with timed():
        node.start()
        while not sql(f"SELECT FROM trax_run WHERE entry_id = {last} AND state = 'COMPLETED'"):
            time.sleep(0.05)
    node.shut_down(timeout=30)


def isolated_jobs(count, at_once):
    """Timed once every child has started, as Celery's are."""
    node = JobNode(1, processes=at_once)
    node.start()
    isolated.enqueue_many([None] * 50 * at_once)
    while sql("SELECT FROM trax_run WHERE state = 'COMPLETED'") < 50 * at_once:
        time.sleep(0.2)
    last = isolated.enqueue_many([None] * count)[-1]
    with timed():
        while not sql(f"SELECT FROM trax_run WHERE entry_id = {last} AND state = 'COMPLETED'"):
            time.sleep(0.05)
    node.shut_down(timeout=30)


def delays(count):
    """Milliseconds from just before each commit until the train runs, in another process."""
    sent = {}
    for _ in range(count):
        time.sleep(0.23)
        with transaction.atomic():
            entry_id = clock.enqueue()
            sent[entry_id] = time.time()
    time.sleep(1)
    began = dict(Run.objects.values_list("entry", "output"))
    print(json.dumps([(float(began[pk]) - at) * 1_000 for pk, at in sent.items()]))


def claim_for_manifests():
    """The median of 25 claims, each rolled back."""
    manifests = list(Manifest.objects.filter(group__name="billing").order_by("pk")[:100])
    queueing.enqueue([queueing.entry_from(each, timezone.now()) for each in manifests])
    sql("VACUUM ANALYZE")
    times = []
    for _ in range(25):
        with transaction.atomic():
            began = time.perf_counter()
            assert len(claim({manifests[0].train_name}, 8, Host(name="bench"))) == 8
            times.append(time.perf_counter() - began)
            transaction.set_rollback(True)
    print(json.dumps({"seconds": median(times)}))


def enqueue_each(count):
    typed.enqueue(Invoice(customer_id=0))
    with timed():
        for invoice in invoices(count):
            typed.enqueue(invoice)


def enqueue_many(count):
    """Also times it on inputs that are already validated, and a COPY of the same rows."""
    input_type, figures = typed.definition.input_type, {}
    sql("SELECT 1")
    with timed(figures):
        typed.enqueue_many(invoices(count))
    sql("TRUNCATE trax_queue_entry CASCADE")
    stored = list(map(input_type.accept, invoices(count)))
    input_type.accept = lambda given: given
    began = time.perf_counter()
    typed.enqueue_many(stored)
    figures["validated"] = time.perf_counter() - began
    with connection.cursor().copy("COPY trax_queue_entry TO STDOUT") as copy:
        rows = b"".join(copy)
    sql("TRUNCATE trax_queue_entry CASCADE")
    began = time.perf_counter()
    with connection.cursor().copy("COPY trax_queue_entry FROM STDIN") as copy:
        copy.write(rows)
    print(json.dumps(figures | {"copy": time.perf_counter() - began}))


def import_file(path):
    with timed():
        execute_from_command_line(
            ["", "trax", "--skip-checks", "import", "manifests", path, "--yes", "--json"]
        )


def plans(examples):
    """For each filter, how PostgreSQL reads the first page, and the time of the page and count."""
    found = {}
    for name, field, value in json.loads(examples):
        listing = filter_listings()[name]
        rows = listing.model.objects.filter(listing.filter.for_list({field: value}).matching())
        [plan] = json.loads(
            rows.order_by("-pk").values("pk")[:25].explain(format="json", analyze=True)
        )
        began = time.perf_counter()
        total_of(rows, cap=listing.filter.for_list({field: value}).searches_text)
        found[f"{name}.{field}"] = (
            sorted(scans(plan["Plan"])),
            plan["Execution Time"],
            (time.perf_counter() - began) * 1_000,
        )
    print(json.dumps(found))


def scans(node):
    own = (
        {node.get("Index Name") or f"all of {node['Relation Name']}"}
        if "Index Name" in node or node["Node Type"] == "Seq Scan"
        else set()
    )
    return own.union(*map(scans, node.get("Plans", ())))


if __name__ == "__main__":
    main(globals())
