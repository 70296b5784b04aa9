"""Trax's side of the benchmarks that need no server."""

import json
import time

import django
from django.core.management import execute_from_command_line
from django.db import connection

from tests.benchmarks.programs.timing import main, timed

django.setup()

from manifests.inputs.stored import Input  # noqa: E402
from operations.bulk.kinds import filter_listings  # noqa: E402
from operations.db.paging import total_of  # noqa: E402
from operations.db.shortcuts import Prepared  # noqa: E402
from runs import queueing  # noqa: E402
from runs.models import Run  # noqa: E402
from trax.engine.node import JobNode  # noqa: E402
from trax.trains import train  # noqa: E402


@train(name="bench.nothing")
def nothing(run):
    pass


def jobs(count, at_once):
    for start in range(0, count, 1_000):
        queueing.enqueue(
            [
                queueing.new_entry(nothing.definition, Input())
                for _ in range(start, min(count, start + 1_000))
            ]
        )
    connection.cursor().execute("VACUUM ANALYZE")
    node = JobNode(at_once)
    last = Prepared(lambda: Run.objects.filter(pk=count, state="COMPLETED"))
    with timed():
        node.start()
        while not last():
            time.sleep(0.05)
        node.shut_down(timeout=30)
    assert Run.objects.filter(state="COMPLETED").count() == count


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
